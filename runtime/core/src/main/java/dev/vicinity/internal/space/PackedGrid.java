package dev.vicinity.internal.space;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Up to 255 bytes for each square. A square costs about twelve bytes more, however the squares are spread. */
public final class PackedGrid {
    private static final int MOST_IN_A_RUN = 64;
    private static final int MOST_BYTES = 0xFF;

    /** Squares that follow each other in {@link FileOrder}, and their values, each after its length. It never changes. */
    private static final class Run {
        final long[] ranks;
        final byte[] values;

        Run(long[] ranks, byte[] values) {
            this.ranks = ranks;
            this.values = values;
        }

        int offset(int place) {
            int offset = 0;
            for (int i = 0; i < place; i++) {
                offset += 1 + (values[offset] & MOST_BYTES);
            }
            return offset;
        }

        Run slice(int from, int to) {
            return new Run(Arrays.copyOfRange(ranks, from, to), Arrays.copyOfRange(values, offset(from), offset(to)));
        }

        Run with(int place, long rank, byte[] value) {
            long[] moreRanks = Arrays.copyOf(ranks, ranks.length + 1);
            System.arraycopy(ranks, place, moreRanks, place + 1, ranks.length - place);
            moreRanks[place] = rank;
            int at = offset(place);
            byte[] more = Arrays.copyOf(values, values.length + 1 + value.length);
            System.arraycopy(values, at, more, at + 1 + value.length, values.length - at);
            more[at] = (byte) value.length;
            System.arraycopy(value, 0, more, at + 1, value.length);
            return new Run(moreRanks, more);
        }

        Run without(int place) {
            long[] fewerRanks = Arrays.copyOf(ranks, ranks.length - 1);
            System.arraycopy(ranks, place + 1, fewerRanks, place, fewerRanks.length - place);
            int at = offset(place);
            int end = at + 1 + (values[at] & MOST_BYTES);
            byte[] fewer = Arrays.copyOf(values, values.length - (end - at));
            System.arraycopy(values, end, fewer, at, values.length - end);
            return new Run(fewerRanks, fewer);
        }
    }

    /** By the lowest rank that each may hold. The first is always there. */
    private final TreeMap<Long, Run> runs = new TreeMap<>(Map.of(Long.MIN_VALUE, new Run(new long[0], new byte[0])));

    private int size;

    public int size() {
        return size;
    }

    public byte @Nullable [] get(CellKey key) {
        if (size == 0) {
            return null;
        }
        long rank = FileOrder.rank(key);
        Run run = runOf(rank).getValue();
        int place = Arrays.binarySearch(run.ranks, rank);
        if (place < 0) {
            return null;
        }
        int at = run.offset(place);
        return Arrays.copyOfRange(run.values, at + 1, at + 1 + (run.values[at] & MOST_BYTES));
    }

    /** Fills an empty square. */
    public void put(CellKey key, byte[] value) {
        if (value.length > MOST_BYTES) {
            throw new IllegalArgumentException("a value of " + value.length + " bytes cannot be packed");
        }
        long rank = FileOrder.rank(key);
        Map.Entry<Long, Run> entry = runOf(rank);
        Run run = entry.getValue().with(-1 - Arrays.binarySearch(entry.getValue().ranks, rank), rank, value);
        if (run.ranks.length > MOST_IN_A_RUN) {
            Run upper = run.slice(MOST_IN_A_RUN / 2, run.ranks.length);
            run = run.slice(0, MOST_IN_A_RUN / 2);
            runs.put(upper.ranks[0], upper);
        }
        runs.put(entry.getKey(), run);
        size++;
    }

    /** Empties a filled square. */
    public void remove(CellKey key) {
        long rank = FileOrder.rank(key);
        Map.Entry<Long, Run> entry = runOf(rank);
        Run run = entry.getValue().without(Arrays.binarySearch(entry.getValue().ranks, rank));
        if (run.ranks.length == 0 && entry.getKey() != Long.MIN_VALUE) {
            runs.remove(entry.getKey());
        } else {
            runs.put(entry.getKey(), run);
        }
        size--;
    }

    /** Visits the filled squares of the pages in a span, in {@link FileOrder}. The visitor may empty its square. */
    public void within(Span span, Consumer<CellKey> visitor) {
        long from = FileOrder.firstRank(span.minX(), span.minZ());
        for (Map.Entry<Long, Run> entry = runOf(from); entry != null; ) {
            for (long rank : entry.getValue().ranks) {
                CellKey key = FileOrder.square(rank);
                CellKey page = Span.pageOf(key);
                if (rank < from) {
                    continue;
                }
                if (span.contains(page)) {
                    visitor.accept(key);
                } else if (page.x() > span.maxX() || (page.x() == span.maxX() && page.z() > span.maxZ())) {
                    return;
                } else {
                    from = FileOrder.firstRank(page.z() < span.minZ() ? page.x() : page.x() + 1L, span.minZ());
                }
            }
            Map.Entry<Long, Run> ahead = runOf(from);
            entry = ahead.getKey() > entry.getKey() ? ahead : runs.higherEntry(entry.getKey());
        }
    }

    private Map.Entry<Long, Run> runOf(long rank) {
        return requireNonNull(runs.floorEntry(rank));
    }
}
