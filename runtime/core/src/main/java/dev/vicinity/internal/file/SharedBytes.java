package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.text.Blob;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What captured spatials share, by name. A spatial's bytes hold those names as plain text, so a file finds the parts that it needs
 * in the blocks that it is given, however those are encoded.
 *
 * @param always the parts that a file gets though none of its blocks names them
 */
public record SharedBytes(Map<String, Blob> parts, Set<String> always) {
    public static final SharedBytes NONE = new SharedBytes(Map.of(), Set.of());

    /** Starts the name of an empty part that stands for a class of the game's. The rest is the class's name. */
    public static final String CLASS = "class ";

    private static final String PREFIX = "@shared:";
    private static final int DIGITS = 24;
    private static final byte[] MARK = PREFIX.getBytes(StandardCharsets.US_ASCII);

    /** A part keeps the name of its first content. {@code twin} tells apart parts that began alike. */
    public static String nameOf(Blob content, int twin) {
        String digest = HexFormat.of().formatHex(ContentHash.sha256().digest(content.bytes()));
        return PREFIX + digest.substring(0, DIGITS - 8) + HexFormat.of().toHexDigits(twin);
    }

    public static SortedMap<String, Blob> of(ContentSource file) {
        byte[] block = file.section(Section.SHARED);
        SortedMap<String, Blob> parts = new TreeMap<>();
        ByteReader in = new ByteReader(block, 0, block.length);
        while (in.hasMore()) {
            parts.put(new String(in.counted(), StandardCharsets.UTF_8), new Blob(in.counted()));
        }

        return parts;
    }

    /** Adds the names of the parts that a block refers to. */
    void findIn(byte[] block, Collection<String> found) {
        int length = MARK.length + DIGITS;
        for (int i = 0; !parts.isEmpty() && i + length <= block.length; i++) {
            if (block[i] == MARK[0] && Arrays.equals(block, i, i + MARK.length, MARK, 0, MARK.length)) {
                found.add(new String(block, i, length, StandardCharsets.US_ASCII));
            }
        }
    }

    /** Whether a group may refer to a part. */
    public static boolean areNamedIn(LogEntry group) {
        return group.mentions(MARK);
    }

    /** The parts that a group refers to, and those that they do. */
    public Map<String, Blob> neededBy(LogEntry group) {
        Deque<String> due = new ArrayDeque<>();
        findIn(group.toArray(), due);
        return withTheirParts(due);
    }

    /** The block that holds these parts, and those that they refer to. */
    byte[] encode(Set<String> found) {
        Deque<String> due = new ArrayDeque<>(found);
        due.addAll(always);
        ByteWriter out = new ByteWriter();
        withTheirParts(due).forEach((name, part) -> {
            put(out, name.getBytes(StandardCharsets.UTF_8));
            put(out, part.bytes());
        });
        return out.toArray();
    }

    private SortedMap<String, Blob> withTheirParts(Deque<String> due) {
        SortedMap<String, Blob> needed = new TreeMap<>();
        while (!due.isEmpty()) {
            String name = due.pop();
            Blob part = parts.get(name);
            if (part != null && needed.put(name, part) == null) {
                findIn(part.bytes(), due);
            }
        }
        return needed;
    }

    private static void put(ByteWriter out, byte[] bytes) {
        out.unsigned(bytes.length);
        out.bytes(bytes, 0, bytes.length);
    }
}
