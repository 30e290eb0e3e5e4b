package seabattle;

import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.SSLParameters;

/**
 * Puts TLS under a gRPC channel. gRPC's own TLS asks Netty to negotiate HTTP/2, which Debian's Netty
 * cannot, so here the JDK does it and gRPC sees the decrypted connection.
 */
final class Tls {
  private final SslContext context;
  private final EventLoopGroup loop = new NioEventLoopGroup(1, new DefaultThreadFactory("tls", true));

  /** Trusts the certificates of a PEM file, or the system's if the name is empty. */
  Tls(String rootsFile) throws IOException {
    var builder = SslContextBuilder.forClient();
    if (!rootsFile.isEmpty()) {
      byte[] pem = Files.readAllBytes(Path.of(rootsFile));
      int first = new String(pem, StandardCharsets.ISO_8859_1).indexOf("-----BEGIN CERTIFICATE-----");
      if (first < 0) {
        throw new IllegalArgumentException("SEABATTLE_CA: " + rootsFile + " holds no PEM certificate");
      }
      builder.trustManager(new ByteArrayInputStream(pem, first, pem.length - first));
    }
    context = builder.build();
  }

  void secure(NettyChannelBuilder channel, String host, int port) {
    channel.eventLoopGroup(loop).channelFactory(() -> socket(host, port));
  }

  private Channel socket(String host, int port) {
    var socket = new NioSocketChannel();
    SslHandler handler = context.newHandler(socket.alloc(), host, port);
    SSLParameters parameters = handler.engine().getSSLParameters();
    parameters.setApplicationProtocols(new String[] {"h2"});
    parameters.setEndpointIdentificationAlgorithm("HTTPS"); // the certificate must name the host
    handler.engine().setSSLParameters(parameters);
    socket.pipeline().addFirst(handler);
    return socket;
  }
}
