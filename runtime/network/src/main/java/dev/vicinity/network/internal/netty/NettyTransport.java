package dev.vicinity.network.internal.netty;

import dev.vicinity.network.internal.wire.HostAndPort;
import dev.vicinity.network.transport.Transport;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Packets as frames of a TCP stream, each after its length. */
public final class NettyTransport implements Transport {
    private static final int CONNECT_MILLISECONDS = 5000;
    private static final int WAITING_CONNECTIONS = 1024;

    private final EventLoopGroup threads = new MultiThreadIoEventLoopGroup(
            Math.max(1, Runtime.getRuntime().availableProcessors() / 4),
            new DefaultThreadFactory("vicinity-network", true),
            NioIoHandler.newFactory());
    private final ChannelGroup channels = new DefaultChannelGroup(threads.next());
    private final @Nullable SslContext tls;

    /** Does the sums of strangers' handshakes, so that those hold up no player's packets. Its thread ends when it is idle. */
    private final Executor handshakes = new ThreadPoolExecutor(
            0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), new DefaultThreadFactory("vicinity-tls", true));

    public NettyTransport() {
        this.tls = null;
    }

    public NettyTransport(Tls tls) {
        this.tls = tls.context();
    }

    @Override
    public int listen(String host, int port, Function<Connection, Receiver> accept) {
        ChannelFuture bound = new ServerBootstrap()
                .group(threads)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_BACKLOG, WAITING_CONNECTIONS)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channels.add(channel);
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc(), handshakes));
                        }
                        InetSocketAddress from = (InetSocketAddress) channel.remoteAddress();
                        NettyConnection connection =
                                new NettyConnection(new HostAndPort(from.getHostString(), from.getPort()).toString());
                        connection.begin(channel, accept.apply(connection));
                    }
                })
                .bind(host, port)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IllegalStateException(
                    "cannot listen on " + new HostAndPort(host, port) + ": " + NettyConnection.describe(bound.cause()));
        }
        return ((InetSocketAddress) bound.channel().localAddress()).getPort();
    }

    @Override
    public Connection connect(String host, int port, Receiver receiver) {
        NettyConnection connection = new NettyConnection(new HostAndPort(host, port).toString());
        var unused = new Bootstrap()
                .group(threads)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, CONNECT_MILLISECONDS)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channels.add(channel);
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc(), host, port));
                        }
                        connection.begin(channel, receiver);
                    }
                })
                .connect(host, port)
                .addListener(made -> {
                    if (!made.isSuccess()) {
                        connection.failToConnect(receiver, made.cause());
                    }
                });
        return connection;
    }

    @Override
    public void close() {
        channels.newCloseFuture().awaitUninterruptibly(NettyConnection.LINGER_MILLISECONDS);
        threads.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
