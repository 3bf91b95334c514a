package dev.vicinity.network.transport;

import java.util.function.Function;

/** Carries packets between two processes: each whole, once and in order, until their connection closes. No method waits for the other side. */
public interface Transport extends AutoCloseable {
    /** The reason for a connection that either side has closed in order. */
    String CLOSED = "the connection was closed";

    /** One end of a connection. */
    interface Connection {
        /** The array is not changed afterwards. A packet for a connection that has closed is dropped. */
        void send(byte[] packet);

        /** How many bytes that were sent have yet to leave this process. */
        long unsentBytes();

        /** From now on a larger packet closes the connection, before it is read into memory. */
        void limitPackets(int bytes);

        /** Closes it once what was sent has left, or soon if that cannot leave. */
        void close();

        /** Where the other end is, for messages. */
        String address();
    }

    /** Hears of one connection, on any one thread at a time. */
    interface Receiver {
        /** The array is the receiver's own. */
        void received(byte[] packet);

        /** The last call, which also comes if the connection could not be made. */
        void closed(String reason);
    }

    /**
     * Accepts connections until the transport is closed. The function runs on any thread, before any packet is read.
     *
     * @param port 0 for any that is free
     * @return the port that it listens on
     * @throws IllegalStateException if it cannot listen there
     */
    int listen(String host, int port, Function<Connection, Receiver> accept);

    /** Packets that are sent before the connection is made wait for that. */
    Connection connect(String host, int port, Receiver receiver);

    /** Closes all its connections, and may wait a moment for what was sent. */
    @Override
    void close();
}
