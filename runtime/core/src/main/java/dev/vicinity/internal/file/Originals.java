package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.LogEntry;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a save's world had in one cell, as far as the save replaces it. A restore over a patch tells the player's changes by it.
 *
 * @param groups as they were baked
 * @param settled those of them that were put on the ground, as they then stood
 * @param hadProxy whether the cell had an authored proxy
 * @param suppressed whether it was to have none at all
 */
public record Originals(List<LogEntry> groups, List<LogEntry> settled, boolean hadProxy, boolean suppressed) {
    public static final Originals NONE = new Originals(List.of(), List.of(), false, false);

    public static Originals decode(byte[] bytes) {
        if (bytes.length == 0) {
            return NONE;
        }
        List<LogEntry> entries = LogEntry.split(Arrays.copyOfRange(bytes, 1, bytes.length));
        int groups = 0;
        while (groups < entries.size()
                && (groups == 0
                        || entries.get(groups).rootId()
                                > entries.get(groups - 1).rootId())) {
            groups++;
        }
        return new Originals(
                entries.subList(0, groups),
                entries.subList(groups, entries.size()),
                (bytes[0] & 1) != 0,
                (bytes[0] & 2) != 0);
    }

    /** Both lists go by their roots' ids, so the second starts where those stop rising. */
    public byte[] encode() {
        if (equals(NONE)) {
            return new byte[0];
        }
        ByteWriter out = new ByteWriter();
        out.unsigned((hadProxy ? 1 : 0) | (suppressed ? 2 : 0));
        Stream.concat(groups.stream(), settled.stream()).forEach(entry -> entry.writeTo(out));
        return out.toArray();
    }
}
