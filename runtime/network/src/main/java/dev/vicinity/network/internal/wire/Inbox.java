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
    private volatile long mostBytes;
    private volatile boolean hasOverflowed;

    public Inbox(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    public void setLimit(long bytes) {
        mostBytes = bytes;
    }

    @Override
    public void received(byte[] packet) {
        if (held.getAndAdd((long) packet.length + BYTES_OF_AN_EMPTY_PACKET) + packet.length > mostBytes) {
            closed("over " + mostBytes + " bytes were waiting to be read");
            hasOverflowed = true;
        } else if (end.get() == null) {
            packets.add(packet);
        }
    }

    @Override
    public void closed(String reason) {
        end.compareAndSet(null, reason);
    }

    public byte @Nullable [] poll() {
        byte[] packet = hasOverflowed ? null : packets.poll();
        if (packet != null) {
            held.addAndGet(-(long) packet.length - BYTES_OF_AN_EMPTY_PACKET);
        }
        return packet;
    }

    /** Why nothing more will come; null until then, and while any packet is left. */
    public @Nullable String end() {
        String reason = end.get();
        return isEmpty() ? reason : null;
    }

    public boolean isEmpty() {
        return hasOverflowed || packets.isEmpty();
    }

    /** Whether more came than it may hold. It then gives out nothing more. */
    public boolean hasOverflowed() {
        return hasOverflowed;
    }
}
