package dev.vicinity.internal.space;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.AbstractList;

/** Squares in the order of a file, page by page, at eight bytes each. */
public final class FileOrder extends AbstractList<CellKey> {
    private static final int SIDE_BITS = Integer.numberOfTrailingZeros(Span.PAGE_SIDE);
    private static final int LAST = Span.PAGE_SIDE - 1;
    private static final int PAGE_BITS = Integer.SIZE - SIDE_BITS;
    private static final long HALF = 1L << (PAGE_BITS - 1);

    private final LongArrayList ranks;
    private boolean sorted = true;

    public FileOrder(int expected) {
        ranks = new LongArrayList(expected);
    }

    /** A number that sorts as the square does. */
    static long rank(CellKey key) {
        return firstRank(key.x() >> SIDE_BITS, key.z() >> SIDE_BITS)
                | ((key.x() & LAST) << SIDE_BITS)
                | (key.z() & LAST);
    }

    static long firstRank(long pageX, long pageZ) {
        return ((pageX << PAGE_BITS) | (pageZ + HALF)) << (2 * SIDE_BITS);
    }

    static CellKey square(long rank) {
        long page = rank >> (2 * SIDE_BITS);
        long pageZ = (page & (2 * HALF - 1)) - HALF;
        return new CellKey((int) (((page >> PAGE_BITS) << SIDE_BITS) | ((rank >> SIDE_BITS) & LAST)), (int)
                ((pageZ << SIDE_BITS) | (rank & LAST)));
    }

    /** A square that is included twice counts once. */
    public void include(CellKey key) {
        ranks.add(rank(key));
        sorted = false;
    }

    @Override
    public CellKey get(int index) {
        return square(inOrder().getLong(index));
    }

    @Override
    public int size() {
        return inOrder().size();
    }

    private LongArrayList inOrder() {
        if (!sorted) {
            long[] all = ranks.elements();
            LongArrays.unstableSort(all, 0, ranks.size());
            int distinct = 0;
            for (int i = 0; i < ranks.size(); i++) {
                if (i == 0 || all[i] != all[distinct - 1]) {
                    all[distinct++] = all[i];
                }
            }
            ranks.size(distinct);
            sorted = true;
        }
        return ranks;
    }
}
