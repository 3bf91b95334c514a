package dev.vicinity.internal.entity;

import dev.vicinity.internal.codec.Columns;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A few hundred rows, which are what the indexes of ids and names list, and are quickly searched through. */
final class RowChunk {
    static final int ROWS = 256;

    /** Chunks under 64-bit keys. Most keys have one chunk, which then takes no set. */
    static final class Multimap {
        private final Long2ObjectOpenHashMap<Object> byKey = new Long2ObjectOpenHashMap<>();

        void add(long key, RowChunk chunk) {
            Object others = byKey.putIfAbsent(key, chunk);
            if (others instanceof RowChunk other && other != chunk) {
                byKey.put(key, new ObjectOpenHashSet<>(List.of(other, chunk)));
            } else if (others instanceof Set<?>) {
                asSet(others).add(chunk);
            }
        }

        void remove(long key, RowChunk chunk) {
            Object listed = byKey.get(key);
            if (listed == chunk || (listed instanceof Set<?> set && set.remove(chunk) && set.isEmpty())) {
                byKey.remove(key);
            }
        }

        Collection<RowChunk> get(long key) {
            Object listed = byKey.get(key);
            return listed == null ? List.of() : listed instanceof RowChunk one ? List.of(one) : asSet(listed);
        }

        void removeAll(long key) {
            byKey.remove(key);
        }

        boolean isEmpty() {
            return byKey.isEmpty();
        }

        @SuppressWarnings("unchecked") // The only sets in the map are of chunks.
        private static Set<RowChunk> asSet(Object listed) {
            return (Set<RowChunk>) listed;
        }
    }

    final Rows rows;
    final int first;
    final int end;

    /** True unless a group has gained a descendant since a later group was made. */
    private final boolean idsAscend;

    /** Whether the index of ids lists it. */
    boolean hasIdsListed;

    /** Null unless the index of names lists it: then its entries there for the names that were searched for. */
    @Nullable
    List<RowNames.Lowest> names;

    private RowChunk(Rows rows, int first) {
        this.rows = rows;
        this.first = first;
        this.end = Math.min(first + ROWS, rows.columns.rows());
        Columns columns = rows.columns;
        this.idsAscend = columns.hasConsecutiveIds()
                || IntStream.range(first + 1, end).allMatch(row -> columns.id(row - 1) < columns.id(row));
    }

    static RowChunk[] of(Rows rows) {
        if (rows.chunks == null) {
            RowChunk[] chunks = new RowChunk[(rows.columns.rows() + ROWS - 1) / ROWS];
            Arrays.setAll(chunks, i -> new RowChunk(rows, i * ROWS));
            rows.chunks = chunks;
        }
        return rows.chunks;
    }

    /** The standing row with an id, or -1. */
    int rowOf(long id) {
        Columns columns = rows.columns;
        if (columns.hasConsecutiveIds()) {
            long row = id - columns.id(0);
            return row >= first && row < end && rows.stands((int) row) ? (int) row : -1;
        }
        int from = first;
        int to = end;
        while (idsAscend && to - from > 1) {
            int middle = (from + to) >>> 1;
            if (columns.id(middle) <= id) {
                from = middle;
            } else {
                to = middle;
            }
        }
        for (int row = from; row < to; row++) {
            if (columns.id(row) == id && rows.stands(row)) {
                return row;
            }
        }
        return -1;
    }

    /** Visits the key of each row, but for one that repeats the key before it. */
    void forEachKey(IntToLongFunction keyOfRow, LongConsumer visitor) {
        long before = 0;
        for (int row = first; row < end; row++) {
            long key = keyOfRow.applyAsLong(row);
            if (row == first || key != before) {
                visitor.accept(key);
            }
            before = key;
        }
    }
}
