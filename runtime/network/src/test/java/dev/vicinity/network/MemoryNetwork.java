package dev.vicinity.network;

import dev.vicinity.network.transport.Transport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/** Transports that are joined in memory, on one thread. Nothing arrives until {@link #deliver}. */
public final class MemoryNetwork {
    private final DoubleSupplier clock;
    private final Map<Integer, Function<Transport.Connection, Transport.Receiver>> listeners = new HashMap<>();
    private final List<End> ends = new ArrayList<>();
    private DoubleSupplier delay = () -> 0;
    private int lastPort = 40_000;

    /** No bytes stand for the close. */
    @SuppressWarnings("ArrayRecordComponent") // Packets are never compared.
    private record Packet(double due, byte[] bytes) {}

    public MemoryNetwork(DoubleSupplier clock) {
        this.clock = clock;
    }

    /** Seconds that each later packet takes. A connection still keeps its order. */
    public void delay(DoubleSupplier seconds) {
        delay = seconds;
    }

    /** The ends that are open, in the order in which they were made. */
    public List<End> ends() {
        return List.copyOf(ends);
    }

    public void deliver() {
        ends().forEach(End::deliver);
    }

    public Host host() {
        return new Host();
    }

    /** The transport of one process. */
    public final class Host implements Transport {
        private final List<Integer> ports = new ArrayList<>();

        @Override
        public int listen(String host, int port, Function<Connection, Receiver> accept) {
            int chosen = port != 0 ? port : ++lastPort;
            if (listeners.putIfAbsent(chosen, connection -> accept.apply(((End) connection).on(this))) != null) {
                throw new IllegalStateException("port " + chosen + " is in use");
            }
            ports.add(chosen);
            return chosen;
        }

        @Override
        public Connection connect(String host, int port, Receiver receiver) {
            End near = new End(host + ":" + port).on(this);
            near.receiver = receiver;
            End far = new End("memory:" + ++lastPort);
            near.other = far;
            far.other = near;
            var accept = listeners.get(port);
            if (accept == null) {
                far.close();
            } else {
                far.receiver = accept.apply(far);
            }
            return near;
        }

        public List<End> ends() {
            return ends.stream().filter(end -> end.host == this).toList();
        }

        /** As when its process dies: what it has sent and has not arrived is lost. */
        public void kill() {
            ends().forEach(End::cut);
            close();
        }

        @Override
        public void close() {
            ports.forEach(listeners::remove);
            ports.clear();
            ends().forEach(End::close);
        }
    }

    /** One end of a connection. */
    public final class End implements Transport.Connection {
        private final String address;
        private final Queue<Packet> incoming = new ArrayDeque<>();
        private Host host;
        private End other;
        private Transport.Receiver receiver;
        private long incomingBytes;
        private int limit = Integer.MAX_VALUE;
        private boolean isClosing;
        private boolean isReading = true;

        private End(String address) {
            this.address = address;
        }

        private End on(Host owner) {
            host = owner;
            ends.add(this);
            return this;
        }

        @Override
        public void send(byte[] packet) {
            if (!isClosing && !other.isClosing) {
                other.incoming.add(new Packet(clock.getAsDouble() + delay.getAsDouble(), packet.clone()));
                other.incomingBytes += packet.length;
            }
        }

        @Override
        public long unsentBytes() {
            return other.isReading ? 0 : other.incomingBytes;
        }

        @Override
        public void limitPackets(int bytes) {
            limit = bytes;
        }

        @Override
        public void close() {
            if (!isClosing) {
                isClosing = true;
                incoming.clear();
                incoming.add(new Packet(0, null));
                other.incoming.add(new Packet(clock.getAsDouble() + delay.getAsDouble(), null));
            }
        }

        @Override
        public String address() {
            return address;
        }

        /** While it does not read, what the other end sends counts as unsent. */
        public void setReading(boolean reading) {
            isReading = reading;
        }

        /** Loses what is on its way in both directions, and closes both ends. */
        public void cut() {
            other.close();
            close();
        }

        private void deliver() {
            while ((isReading || isClosing)
                    && !incoming.isEmpty()
                    && incoming.peek().due() <= clock.getAsDouble()) {
                byte[] bytes = incoming.remove().bytes();
                if (bytes == null || bytes.length > limit) {
                    close();
                    incoming.clear();
                    ends.remove(this);
                    receiver.closed(bytes == null ? Transport.CLOSED : "a packet was over " + limit + " bytes");
                } else {
                    incomingBytes -= bytes.length;
                    receiver.received(bytes);
                }
            }
        }
    }
}
