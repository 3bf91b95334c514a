package dev.vicinity.internal.store;

import dev.vicinity.internal.space.CellKey;
import java.nio.ByteBuffer;

/**
 * A run of consecutive ids on a shelf, whose cells are one row of the working file. Ids are handed out in order, so a
 * large add writes a row for every 128 of them. The index is only a hint, so an id that has left needs no mark.
 */
record IdBlock(int shelf, long number) {
    private static final int IDS = 128;

    /** The cell of an id that was never written: a corner, in which a search ends at once. */
    private static final long NOWHERE = CellKey.pack(Integer.MIN_VALUE, Integer.MIN_VALUE);

    static IdBlock of(int shelf, long id) {
        return new IdBlock(shelf, id / IDS);
    }

    static ByteBuffer blank() {
        ByteBuffer cells = ByteBuffer.allocate(IDS * Long.BYTES);
        while (cells.hasRemaining()) {
            cells.putLong(NOWHERE);
        }
        return cells;
    }

    static int offset(long id) {
        return (int) (id % IDS) * Long.BYTES;
    }
}
