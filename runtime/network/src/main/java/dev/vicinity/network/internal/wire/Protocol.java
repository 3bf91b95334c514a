package dev.vicinity.network.internal.wire;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;

/** The protocol's version, and the limits that a server holds its peers to. Times are in seconds. */
public final class Protocol {
    public static final int VERSION = 1;

    public static final int NAME_CHARACTERS = 64;
    public static final int TOKEN_CHARACTERS = 4096;
    public static final int HELLO_BYTES = 20 << 10;
    public static final int MESSAGE_BYTES = 64 << 10;
    public static final int CLIENT_PACKET_BYTES = 2 * MESSAGE_BYTES;
    public static final int SERVER_PACKET_BYTES = 256 << 20;

    public static final int BYTES_A_SECOND = 256 << 10;
    public static final int BYTES_AT_ONCE = 2 << 20;
    public static final int MESSAGES_A_SECOND = 500;
    public static final int MESSAGES_AT_ONCE = 5000;

    public static final double HANDSHAKE = 10;
    public static final double SILENCE = 30;

    /** Each side sends something this often. */
    public static final double HEARTBEAT = 0.5;

    public static final int EYES = 4;
    public static final double SIGHT_METRES = 1024;
    public static final int AREAS = 1024;
    public static final int SQUARES_OF_AN_AREA = 1 << 20;
    public static final int CELLS_IN_VIEW = 1 << 16;

    /** A server's entities have ids from here on, and a client's own lie below. */
    public static final long FIRST_SERVER_ID = 1L << 32;

    private Protocol() {}

    /** Refuses what could not be shown or stored as the name of a player or a server. */
    public static String checkName(String name) {
        boolean isPlain = name.codePoints()
                .noneMatch(point -> Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE);
        if (name.isEmpty() || name.length() > NAME_CHARACTERS || !isPlain) {
            throw new InputException(
                    "a name must have 1 to " + NAME_CHARACTERS + " characters, and no control character");
        }
        return name;
    }

    /** Refuses a game's message that a server would. */
    public static void checkMessage(String name, Table content) {
        int bytes = Codec.encode(new ToClient.Message(name, content)).length;
        if (bytes > MESSAGE_BYTES) {
            throw new InputException(
                    "a message may have at most " + MESSAGE_BYTES + " bytes, and this one has " + bytes);
        }
    }
}
