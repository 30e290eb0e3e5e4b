SOURCES := $(wildcard *.java)
JAVACFLAGS := -Xlint:all,-path,-classfile

include seabattle/kit.mk
