package dev.vicinity.network.internal.wire;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.List;

/** A connection's first packet. It begins with a mark and the protocol's version, which every release reads alike. */
public final class Greeting {
    /** "Vicinity" as a number. */
    private static final long MARK = 0x566963696E697479L;

    private Greeting() {}

    public static byte[] encode(int version, ToServer.Hello hello) {
        ByteWriter out = new ByteWriter();
        out.unsigned(MARK);
        out.unsigned(version);
        byte[] message = Codec.encode(hello);
        out.bytes(message, 0, message.length);
        return out.toArray();
    }

    /** Refuses another version, naming both. */
    public static ToServer.Hello decode(byte[] packet) {
        ByteReader in = new ByteReader(packet, 0, packet.length);
        if (in.unsigned() != MARK) {
            throw new DamagedDataException("it is no greeting of Vicinity's");
        }
        long version = in.unsigned();
        if (version != Protocol.VERSION) {
            throw new InputException("the client speaks version " + version
                    + " of the protocol, and the server version " + Protocol.VERSION);
        }
        List<ToServer> messages = new ArrayList<>();
        Codec.decode(in, ToServer.KINDS, messages::add);
        if (messages.size() != 1 || !(messages.get(0) instanceof ToServer.Hello hello)) {
            throw new DamagedDataException("the first message is no greeting");
        }
        return hello;
    }
}
