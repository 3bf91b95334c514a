package dev.vicinity.network.internal.wire;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;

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
    public static final int BYTES_AT_ONCE = 4 << 20;
    public static final int MESSAGES_A_SECOND = 2000;
    public static final int MESSAGES_AT_ONCE = 20_000;

    /** Of a peer's messages that have been read, and wait to be heard. */
    public static final int WAITING_BYTES = 2 << 20;

    /** A peer that is further behind than this must gain ground in every so many seconds, and never lose more than the third number. */
    public static final int BACKLOG_BYTES = 8 << 20;

    public static final double BACKLOG_SECONDS = 10;
    public static final int BACKLOG_GROWTH = 64 << 20;

    /** Connections that have not been admitted. With more, those that have waited longest make room. */
    public static final int STRANGERS = 1024;

    /** Further greetings wait their turn. */
    public static final int JOINS_A_SECOND = 200;

    /** Of names that the server has not seen before, since it keeps an avatar for each. Both are for every 256 seats, or fewer. */
    public static final int NEW_PLAYERS_A_SECOND = 2;

    public static final int NEW_PLAYERS_AT_ONCE = 2000;

    public static final double HANDSHAKE = 10;
    public static final double SILENCE = 30;

    /** Each side sends something this often. */
    public static final double HEARTBEAT = 0.5;

    public static final int EYES = 4;
    public static final double SIGHT_METRES = 1024;
    public static final int SIGHT_CELLS = 64;
    public static final int JUMPS_A_SECOND = 8;
    public static final int AREAS = 1024;

    public static final int CELLS_IN_VIEW = 1 << 16;

    /** Gone through to find those, where areas overlap. */
    public static final int CELLS_OF_A_LOOK = 1 << 19;

    public static final int CELLS_A_SECOND = 1 << 17;

    /** Among several servers. Further areas of a view are passed over, and further claims for a player wait. */
    public static final int SHARDS_IN_VIEW = 4096;

    public static final int SHARDS_A_SECOND = 32;
    public static final int SHARDS_AT_ONCE = 1024;

    /** A server's entities have ids from here on, and a client's own lie below. */
    public static final long FIRST_SERVER_ID = 1L << 32;

    private Protocol() {}

    /** Refuses what could not be shown or stored as the name of a player or a server. */
    public static String checkName(String name) {
        boolean isPlain = name.codePoints()
                .noneMatch(point -> Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE);
        if (name.isEmpty() || name.codePointCount(0, name.length()) > NAME_CHARACTERS || !isPlain) {
            throw new InputException(
                    "a name must have 1 to " + NAME_CHARACTERS + " characters, and no control character");
        }
        return name;
    }

    /** A stranger's text with nothing that a terminal would act on. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(point -> {
            switch (Character.getType(point)) {
                case Character.CONTROL, Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                    shown.append("\\u{").append(Integer.toHexString(point)).append('}');
                default -> shown.appendCodePoint(point);
            }
        });
        return shown.toString();
    }

    /** Refuses a game's message that is too large or too deep. */
    public static void checkMessage(String name, Table content) {
        int bytes = Codec.encode(new ToClient.Message(name, (Table) Values.of(content))).length;
        if (bytes > MESSAGE_BYTES) {
            throw new InputException(
                    "a message may have at most " + MESSAGE_BYTES + " bytes, and this one has " + bytes);
        }
    }
}
