package seabattle;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.TlsChannelCredentials;
import io.grpc.stub.MetadataUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import seabattle.v1.Hello;

/** Where to connect, and as whom: the SEABATTLE_ variables. */
record Config(String addr, ChannelCredentials credentials, Metadata headers, Hello hello) {
  private static final String TLS = "tls://";
  private static final int PING_SECONDS = 30;

  /** Throws IllegalArgumentException if the variables are unusable. */
  static Config fromEnvironment() {
    String addr = env("ADDR", "127.0.0.1:7070");
    require(addr.matches("(tls://)?[^/\\s]+:\\d+"),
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
    var credentials = addr.startsWith(TLS) ? secure(env("CA", "")) : InsecureChannelCredentials.create();
    return new Config(addr, credentials, headers, hello);
  }

  ManagedChannel dial() {
    return Grpc.newChannelBuilder("dns:///" + addr.replace(TLS, ""), credentials)
        .keepAliveTime(PING_SECONDS, SECONDS)
        .keepAliveTimeout(PING_SECONDS, SECONDS)
        .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
        .disableRetry()
        .directExecutor()
        .build();
  }

  private static ChannelCredentials secure(String rootsFile) {
    if (rootsFile.isEmpty()) {
      return TlsChannelCredentials.create();
    }
    try {
      byte[] pem = Files.readAllBytes(Path.of(rootsFile));
      int first = new String(pem, StandardCharsets.ISO_8859_1).indexOf("-----BEGIN CERTIFICATE-----");
      require(first >= 0, "SEABATTLE_CA: " + rootsFile + " holds no PEM certificate");
      return TlsChannelCredentials.newBuilder().trustManager(new ByteArrayInputStream(pem, first, pem.length)).build();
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
