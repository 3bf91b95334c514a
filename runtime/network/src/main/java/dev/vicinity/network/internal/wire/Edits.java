package dev.vicinity.network.internal.wire;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.text.Blob;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The bytes in which one entry differs from the one before it: runs of so many kept, so many skipped, and some new. */
public final class Edits {
    /** Keeping fewer equal bytes would cost more than to send them. */
    private static final int LEAST_KEPT = 4;

    private Edits() {}

    public static Blob between(LogEntry before, LogEntry after) {
        byte[] from = before.toArray();
        byte[] to = after.toArray();
        ByteWriter out = new ByteWriter();
        if (from.length == to.length) {
            writeRuns(from, to, out);
        } else {
            int start = Arrays.mismatch(from, to);
            int tail = 0;
            while (tail < Math.min(from.length, to.length) - start
                    && from[from.length - 1 - tail] == to[to.length - 1 - tail]) {
                tail++;
            }
            write(out, start, from.length - tail - start, to, start, to.length - tail);
        }
        return new Blob(out.toArray());
    }

    public static LogEntry apply(@Nullable LogEntry before, Blob edits) {
        if (before == null) {
            throw new DamagedDataException("a change is to a group that was never sent");
        }
        byte[] from = before.toArray();
        ByteReader in = new ByteReader(edits.bytes(), 0, edits.length());
        ByteWriter out = new ByteWriter(from.length + edits.length());
        int at = 0;
        while (in.hasMore()) {
            long kept = in.unsigned();
            long skipped = in.unsigned();
            if (kept < 0 || kept > from.length - at || skipped < 0 || skipped > from.length - at - kept) {
                throw new DamagedDataException("a change runs past its group's end");
            }
            out.bytes(from, at, (int) kept);
            at += (int) (kept + skipped);
            byte[] fresh = in.counted();
            out.bytes(fresh, 0, fresh.length);
        }
        out.bytes(from, at, from.length - at);
        LogEntry after = Codec.entry(out.toArray());
        if (after.rootId() != before.rootId() || after.isTombstone()) {
            throw new DamagedDataException("a change makes another group");
        }
        return after;
    }

    private static void writeRuns(byte[] from, byte[] to, ByteWriter out) {
        int done = 0;
        for (int kept = mismatch(from, to, 0); kept >= 0; kept = mismatch(from, to, done)) {
            int start = done + kept;
            int end = start + 1;
            for (int gap = mismatch(from, to, end); gap >= 0 && gap < LEAST_KEPT; gap = mismatch(from, to, end)) {
                end += gap + 1;
            }
            write(out, kept, end - start, to, start, end);
            done = end;
        }
    }

    private static int mismatch(byte[] from, byte[] to, int start) {
        return Arrays.mismatch(from, start, from.length, to, start, to.length);
    }

    private static void write(ByteWriter out, int kept, int skipped, byte[] fresh, int start, int end) {
        out.unsigned(kept);
        out.unsigned(skipped);
        out.unsigned(end - start);
        out.bytes(fresh, start, end - start);
    }
}
