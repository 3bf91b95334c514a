package dev.vicinity.internal.codec;

import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;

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

    private LogEntry(byte[] bytes, int offset, int size, int bodyLength, long[] ids) {
        this.bytes = bytes;
        this.offset = offset;
        this.size = size;
        this.bodyLength = bodyLength;
        this.ids = ids;
    }

    public static LogEntry tombstone(long rootId) {
        return of(new long[] {rootId}, new ByteWriter());
    }

    /** Splits a log into its entries, oldest first. */
    public static List<LogEntry> split(byte[] log) {
        List<LogEntry> entries = new ArrayList<>();
        ByteReader in = new ByteReader(log, 0, log.length);
        while (in.hasMore()) {
            int start = in.position();
            long[] ids = new long[in.count()];
            if (ids.length == 0) {
                throw new DamagedDataException("a group has no root");
            }
            for (int i = 0; i < ids.length; i++) {
                ids[i] = i == 0 ? in.unsigned() : ids[i - 1] + in.signed();
            }
            int bodyLength = in.count();
            in.skip(bodyLength);
            entries.add(new LogEntry(log, start, in.position() - start, bodyLength, ids));
        }
        return entries;
    }

    static LogEntry of(long[] ids, ByteWriter body) {
        ByteWriter out = new ByteWriter();
        out.unsigned(ids.length);
        out.unsigned(ids[0]);
        for (int i = 1; i < ids.length; i++) {
            out.signed(ids[i] - ids[i - 1]);
        }
        out.section(body);
        return new LogEntry(out.toArray(), 0, out.size(), body.size(), ids);
    }

    public long rootId() {
        return ids[0];
    }

    /** The ids of the group's entities, each parent before its children. Not a copy. */
    public long[] ids() {
        return ids;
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

    ByteReader body() {
        return new ByteReader(bytes, offset + size - bodyLength, bodyLength);
    }
}
