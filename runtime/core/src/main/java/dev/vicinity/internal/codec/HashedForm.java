package dev.vicinity.internal.codec;

import dev.vicinity.record.Limits;
import java.util.List;

/**
 * Content as the content hash sees it: encoded as in version 1, where bytes were a Latin-1 string. The two differ only in their
 * tag. This form never changes, however files come to store the content.
 */
public final class HashedForm {
    private HashedForm() {}

    public static byte[] ofEntries(List<LogEntry> groups) {
        byte[] log = LogEntry.join(groups);
        int end = 0;
        for (LogEntry group : groups) {
            end += group.size();
            retagRecord(new ByteReader(log, end - group.bodyLength(), group.bodyLength()), 1);
        }
        return log;
    }

    public static byte[] ofRecords(byte[] records) {
        ByteReader in = new ByteReader(records.clone(), 0, records.length);
        while (in.hasMore()) {
            retagRecord(in, 1);
        }
        return in.bytes;
    }

    private static void retagRecord(ByteReader in, int level) {
        if (level > Limits.NESTING) {
            throw new DamagedDataException("entities are nested too deep");
        }
        TransformCodec.read(in);
        retagValue(in, 1);
        int length = in.count();
        if (length > 0) {
            retagTable(new ByteReader(in.bytes, in.skip(length), length), 1);
        }
        in.skip(in.count());
        for (int children = in.count(); children > 0; children--) {
            retagRecord(in, level + 1);
        }
    }

    private static void retagTable(ByteReader in, int level) {
        if (level > ValueCodec.DEEPEST) {
            throw new DamagedDataException("tables are nested too deep");
        }
        for (int pairs = in.count(); pairs > 0; pairs--) {
            retagValue(in, level);
            retagValue(in, level);
        }
    }

    private static void retagValue(ByteReader in, int level) {
        switch (in.peek()) {
            case ValueCodec.BYTES, ValueCodec.LATIN_1 -> {
                in.bytes[in.skip(1)] = ValueCodec.LATIN_1;
                in.skip(in.count());
            }
            case ValueCodec.TABLE -> {
                in.skip(1);
                retagTable(in, level + 1);
            }
            default -> ValueCodec.read(in, level, null);
        }
    }
}
