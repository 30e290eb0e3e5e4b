package seabattle;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import seabattle.v1.Hello;

/** Where to connect, and as whom: the SEABATTLE_ variables. */
record Config(String addr, Optional<Tls> tls, Metadata headers, Hello hello) {
  private static final String TLS = "tls://";
  private static final int PING_SECONDS = 30;

  /** Throws IllegalArgumentException if the variables are unusable. */
  static Config fromEnvironment() {
    String addr = env("ADDR", "127.0.0.1:7070");
    require(addr.matches("(tls://)?[^/\\s]+:\\d{1,5}"),
        "SEABATTLE_ADDR is \"" + addr + "\", but must be host:port or tls://host:port");
    String tables = env("TABLES", "1");
    require(tables.matches("\\d{1,9}"),
        "SEABATTLE_TABLES is \"" + tables + "\", but must be a number of games to play at once");
    String token = env("TOKEN", "");
    require(token.matches("[ -~]*"), "SEABATTLE_TOKEN holds a line break or a character outside ASCII: copy it again");
    var headers = new Metadata();
    if (!token.isEmpty()) {
      headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
    }
    Hello hello = Hello.newBuilder()
        .setName(Objects.toString(Path.of("").toAbsolutePath().getFileName(), "bot"))
        // kit.mk sets the property to a hash of the bot's sources.
        .setVersion(env("VERSION", System.getProperty("seabattle.version", "")))
        .setLadder(env("LADDER", ""))
        .setTables(Integer.parseInt(tables))
        .build();
    Optional<Tls> tls = addr.startsWith(TLS) ? Optional.of(trust(env("CA", ""))) : Optional.empty();
    return new Config(addr, tls, headers, hello);
  }

  ManagedChannel dial() {
    int colon = addr.lastIndexOf(':');
    String host = addr.substring(0, colon).replace(TLS, "").replaceAll("[\\[\\]]", "");
    int port = Integer.parseInt(addr.substring(colon + 1));
    var channel = NettyChannelBuilder.forAddress(host, port).usePlaintext();
    tls.ifPresent(layer -> layer.secure(channel, host, port));
    return channel
        .keepAliveTime(PING_SECONDS, SECONDS)
        .keepAliveTimeout(PING_SECONDS, SECONDS)
        .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
        .disableRetry()
        .directExecutor()
        .build();
  }

  private static Tls trust(String rootsFile) {
    try {
      return new Tls(rootsFile);
    } catch (IOException e) {
      throw new IllegalArgumentException("SEABATTLE_CA: cannot read " + rootsFile, e);
    }
  }

  private static String env(String name, String otherwise) {
    String value = System.getenv("SEABATTLE_" + name);
    return value == null || value.isBlank() ? otherwise : value.strip();
  }

  private static void require(boolean usable, String message) {
    if (!usable) {
      throw new IllegalArgumentException(message);
    }
  }
}
