# Compiles SOURCES with JAVACFLAGS, and the kit only once. It writes build/java.args, the options to run with.

PACKAGES := default-jdk-headless make protobuf-compiler protobuf-compiler-grpc-java-plugin libgrpc-java \
  libprotobuf-java libguava-java libnetty-java libperfmark-java libgeronimo-annotation-1.3-spec-java
LIBRARIES := $(addprefix grpc-,api context core netty protobuf protobuf-lite stub) \
  $(addprefix netty-,buffer codec codec-http codec-http2 common handler handler-proxy resolver transport) \
  geronimo-annotation-1.3-spec guava jctools-core perfmark-api protobuf
JARS ?= $(LIBRARIES:%=/usr/share/java/%.jar)

MISSING := $(strip $(foreach tool,javac protoc grpc_java_plugin,$(if $(shell command -v $(tool)),,$(tool))) \
  $(notdir $(filter-out $(wildcard $(JARS)),$(JARS))))
ifneq ($(MISSING),)
  $(error the Java kit cannot find $(firstword $(MISSING)); install it with: sudo apt install $(PACKAGES))
endif

SPACE := $() $()
CLASSPATH := $(subst $(SPACE),:,build/bot build/kit $(JARS))
JAVAC := javac -encoding UTF-8 -proc:none -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -cp $(CLASSPATH)
KIT := $(sort $(wildcard seabattle/*.java))
PROTOS := seabattle/v1/game.proto seabattle/v1/referee.proto

.DELETE_ON_ERROR:
.DEFAULT_GOAL := build/java.args

build/java.args: $(SOURCES) Makefile build/kit.done
	rm -rf build/bot
	$(JAVAC) $(JAVACFLAGS) -d build/bot $(SOURCES)
	printf -- '-cp %s\n-Dseabattle.version=%.12s\n' $(CLASSPATH) \
	  "$$(cat $(sort $(SOURCES)) $(KIT) | { sha256sum || shasum -a 256; } 2>/dev/null)" >$@

# The hidden option allows sun.misc.Signal, which is the only way to hear Ctrl-C twice.
build/kit.done: $(KIT) $(PROTOS)
	rm -rf build/kit build/stubs
	mkdir -p build/stubs
	protoc -I. --java_out=build/stubs --grpc_out=build/stubs --plugin=protoc-gen-grpc="$$(command -v grpc_java_plugin)" $(PROTOS)
	$(JAVAC) -XDignore.symbol.file $(KIT_JAVACFLAGS) -d build/kit build/stubs/seabattle/v1/*.java $(KIT)
	touch $@
