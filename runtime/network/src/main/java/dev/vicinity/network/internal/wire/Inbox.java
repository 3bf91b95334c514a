package dev.vicinity.network.internal.wire;

import dev.vicinity.network.transport.Transport;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Holds what a connection has received until the frame thread takes it. */
public final class Inbox implements Transport.Receiver {
    private static final int BYTES_OF_AN_EMPTY_PACKET = 48;

    private final Queue<byte[]> packets = new ConcurrentLinkedQueue<>();
    private final AtomicLong held = new AtomicLong();
    private final AtomicReference<@Nullable String> end = new AtomicReference<>();
    private final long mostBytes;

    public Inbox(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    @Override
    public void received(byte[] packet) {
        if (held.addAndGet((long) packet.length + BYTES_OF_AN_EMPTY_PACKET) > mostBytes) {
            closed("more was sent than can be read");
        } else if (end.get() == null) {
            packets.add(packet);
        }
    }

    @Override
    public void closed(String reason) {
        end.compareAndSet(null, reason);
    }

    public byte @Nullable [] poll() {
        byte[] packet = packets.poll();
        if (packet != null) {
            held.addAndGet(-(long) packet.length - BYTES_OF_AN_EMPTY_PACKET);
        }
        return packet;
    }

    /** Why nothing more will come; null until then, and while any packet is left. */
    public @Nullable String end() {
        String reason = end.get();
        return packets.isEmpty() ? reason : null;
    }
}
