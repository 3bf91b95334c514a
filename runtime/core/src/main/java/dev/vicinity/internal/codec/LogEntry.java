package dev.vicinity.internal.codec;

import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a cell's log: its entities' ids, then the encoded group. Without the group it is a tombstone. An entry
 * refers to nothing outside itself, so it moves between cells and stores as plain bytes.
 */
public final class LogEntry {
    private final byte[] bytes;
    private final int offset;
    private final int size;
    private final int bodyLength;
    private final long[] ids;
    private final boolean refers;

    private LogEntry(byte[] bytes, int offset, int size, int bodyLength, long[] ids, boolean refers) {
        this.refers = refers;
        this.bytes = bytes;
        this.offset = offset;
        this.size = size;
        this.bodyLength = bodyLength;
        this.ids = ids;
    }

    public static LogEntry tombstone(long rootId) {
        return of(new long[] {rootId}, false, new ByteWriter());
    }

    /** Splits a log into its entries, oldest first. */
    public static List<LogEntry> split(byte[] log) {
        List<LogEntry> entries = new ArrayList<>();
        ByteReader in = new ByteReader(log, 0, log.length);
        while (in.hasMore()) {
            int start = in.position();
            long flaggedCount = in.unsigned();
            long[] ids = new long[in.checked(flaggedCount >>> 1)];
            if (ids.length == 0) {
                throw new DamagedDataException("a group has no root");
            }
            for (int i = 0; i < ids.length; i++) {
                ids[i] = i == 0 ? in.unsigned() : ids[i - 1] + in.signed();
                if (ids[i] < 1 || ids[i] > ValueCodec.HIGHEST_ID) {
                    throw new DamagedDataException("no entity can have the id " + ids[i]);
                }
            }
            int bodyLength = in.count();
            in.skip(bodyLength);
            entries.add(new LogEntry(log, start, in.position() - start, bodyLength, ids, (flaggedCount & 1) == 1));
        }
        return entries;
    }

    static LogEntry of(long[] ids, boolean refers, ByteWriter body) {
        ByteWriter out = new ByteWriter(body.size() + 16);
        out.unsigned(2L * ids.length + (refers ? 1 : 0));
        out.unsigned(ids[0]);
        for (int i = 1; i < ids.length; i++) {
            out.signed(ids[i] - ids[i - 1]);
        }
        out.section(body);
        return new LogEntry(out.toArray(), 0, out.size(), body.size(), ids, refers);
    }

    public long rootId() {
        return ids[0];
    }

    /** The ids of the group's entities, each parent before its children. Not a copy. */
    public long[] ids() {
        return ids;
    }

    /** Whether an attribute or a field in it holds an entity. */
    public boolean refersToEntities() {
        return refers;
    }

    /** The same group with other ids for its entities, and with the entities that it refers to mapped. */
    public LogEntry renumbered(long[] newIds, LongUnaryOperator references) {
        if (refers) {
            return new RecordWriter().group(newIds, References.map(new RecordReader().group(this), references));
        }
        if (Arrays.equals(ids, newIds)) {
            return this;
        }
        ByteWriter body = new ByteWriter();
        body.bytes(bytes, offset + size - bodyLength, bodyLength);
        return of(newIds, false, body);
    }

    /** The same group with its root at another place. */
    public LogEntry placed(Transform place) {
        int rest = endOfTransform();
        ByteWriter body = new ByteWriter(bodyLength + 64);
        TransformCodec.write(body, place, false);
        body.bytes(bytes, rest, offset + size - rest);
        return of(ids, refers, body);
    }

    public boolean hasSameBytes(@Nullable LogEntry other) {
        return other != null
                && Arrays.equals(bytes, offset, offset + size, other.bytes, other.offset, other.offset + other.size);
    }

    /** Whether two groups differ at most in where their roots are. Neither may be a tombstone. */
    public boolean isSameButForPlace(LogEntry other) {
        return Arrays.equals(ids, other.ids)
                && Arrays.equals(
                        bytes,
                        endOfTransform(),
                        offset + size,
                        other.bytes,
                        other.endOfTransform(),
                        other.offset + other.size);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(bytes, offset, offset + size);
    }

    public static byte[] join(Collection<LogEntry> entries) {
        ByteWriter log = new ByteWriter();
        entries.forEach(entry -> entry.writeTo(log));
        return log.toArray();
    }

    /** Whether its encoded group has these bytes anywhere, which is far quicker to tell than to decode it. */
    public boolean mentions(byte[] text) {
        byte first = text[0];
        int last = text.length - 1;
        for (int at = offset + size - bodyLength, end = offset + size - last; at < end; at++) {
            if (bytes[at] == first
                    && bytes[at + last] == text[last]
                    && Arrays.equals(bytes, at, at + text.length, text, 0, text.length)) {
                return true;
            }
        }
        return false;
    }

    public boolean isTombstone() {
        return bodyLength == 0;
    }

    public int size() {
        return size;
    }

    public Transform rootTransform() {
        return TransformCodec.read(body());
    }

    public void writeTo(ByteWriter out) {
        out.bytes(bytes, offset, size);
    }

    int bodyLength() {
        return bodyLength;
    }

    ByteReader body() {
        return new ByteReader(bytes, offset + size - bodyLength, bodyLength);
    }

    private int endOfTransform() {
        ByteReader in = body();
        TransformCodec.pass(in);
        return in.position();
    }
}
