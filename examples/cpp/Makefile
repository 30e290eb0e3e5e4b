SOURCES := $(wildcard *.cc *.cpp)
CXXFLAGS := -O2 -Wall -Wextra

include seabattle/kit.mk
