package dev.vicinity.network.internal.netty;

import static java.util.Objects.requireNonNull;

import dev.vicinity.network.transport.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.NotSslRecordException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One channel. It reads the frames itself, since their limit rises once the handshake is over. */
final class NettyConnection extends ByteToMessageDecoder implements Transport.Connection {
    static final long LINGER_MILLISECONDS = 1000;

    /** A large packet goes in pieces, so that its progress shows. */
    private static final int PIECE_BYTES = 256 << 10;

    private final String address;
    private final AtomicLong unsent = new AtomicLong();
    private final AtomicBoolean told = new AtomicBoolean();

    /** What is to be done once the channel is connected; null from then on. */
    private @Nullable List<Runnable> waiting = new ArrayList<>();

    private volatile @Nullable Channel channel;
    private volatile Transport.@Nullable Receiver receiver;
    private volatile int limit = Integer.MAX_VALUE;
    private volatile boolean isClosing;
    private boolean hasReadAPacket;

    NettyConnection(String address) {
        this.address = address;
    }

    static String describe(Throwable error) {
        Throwable cause = error;
        boolean isOfCertificate = false;
        while (cause.getCause() != null) {
            cause = cause.getCause();
            isOfCertificate |= cause instanceof CertificateException;
        }
        if (isOfCertificate) {
            return "the server's certificate " + Tls.describeRefusal(cause);
        }
        if (cause instanceof NotSslRecordException) {
            return "the other side does not speak TLS";
        }
        return cause instanceof java.nio.channels.UnresolvedAddressException
                        || cause instanceof java.net.UnknownHostException
                ? "no host has that name"
                : Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    }

    void begin(Channel made, Transport.Receiver hearer) {
        channel = made;
        receiver = hearer;
        made.pipeline().addLast(this);
    }

    void failToConnect(Transport.Receiver hearer, Throwable cause) {
        receiver = hearer;
        end(describe(cause));
    }

    @Override
    public void send(byte[] packet) {
        if (isClosing) {
            return;
        }
        unsent.addAndGet(packet.length);
        whenConnected(() -> {
            int at = 0;
            do {
                int size = Math.min(PIECE_BYTES, packet.length - at);
                ByteBuf piece = Unpooled.wrappedBuffer(packet, at, size);
                var unused = requireNonNull(channel)
                        .writeAndFlush(at > 0 ? piece : Unpooled.wrappedBuffer(Unpooled.copyInt(packet.length), piece))
                        .addListener(written -> unsent.addAndGet(-size));
                at += size;
            } while (at < packet.length);
        });
    }

    @Override
    public long unsentBytes() {
        return unsent.get();
    }

    @Override
    public void limitPackets(int bytes) {
        limit = bytes;
    }

    /** It goes on reading until the other side closes too. To close with bytes unread would reset the connection, and lose the last ones sent. */
    @Override
    public void close() {
        isClosing = true;
        whenConnected(() -> {
            Channel open = requireNonNull(channel);
            if (open.isActive()) {
                var unusedFlush = open.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(written -> {
                    var unused = ((DuplexChannel) open).shutdownOutput();
                });
                closeSoon(open);
            }
        });
    }

    @Override
    public String address() {
        return address;
    }

    @Override
    public synchronized void channelActive(ChannelHandlerContext context) {
        requireNonNull(waiting).forEach(Runnable::run);
        waiting = null;
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        end(Transport.CLOSED);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        end(describe(cause));
        var unused = context.close();
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        if (told.get() || isClosing) {
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= Integer.BYTES) {
            long length = in.getUnsignedInt(in.readerIndex());
            if (length > limit) {
                end(
                        isTls(length)
                                ? "the other side speaks TLS"
                                : (hasReadAPacket ? "" : "the other side does not speak Vicinity's protocol: ")
                                        + "a packet of " + length + " bytes is over the limit of " + limit);
                in.skipBytes(in.readableBytes());

                // The receiver may have a last word, before it closes the connection itself.
                closeSoon(context.channel());
            } else if (in.readableBytes() - Integer.BYTES >= length) {
                byte[] packet = new byte[(int) length];
                in.skipBytes(Integer.BYTES).readBytes(packet);
                hasReadAPacket = true;
                requireNonNull(receiver).received(packet);
            }
        }
    }

    /** Whether four bytes begin a TLS alert or handshake. */
    private static boolean isTls(long firstBytes) {
        return firstBytes >> 16 == 0x1503 || firstBytes >> 16 == 0x1603;
    }

    private static void closeSoon(Channel open) {
        Runnable close = () -> {
            var unused = open.close();
        };
        var unusedTimer = open.eventLoop().schedule(close, LINGER_MILLISECONDS, TimeUnit.MILLISECONDS);
    }

    private synchronized void whenConnected(Runnable work) {
        if (waiting == null) {
            work.run();
        } else if (!told.get()) {
            waiting.add(work);
        }
    }

    private void end(String reason) {
        if (told.compareAndSet(false, true)) {
            requireNonNull(receiver).closed(reason);
        }
    }
}
