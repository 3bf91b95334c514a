package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.NumberedName;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongCollection;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Standing rows by name. Landing costs it nothing. The next search lists the new chunks under the stems of their names, and only the
 * chunks under the stem that is searched for are looked into.
 */
final class RowNames {
    /** Names that differ only in this many low bits of their number share a key. */
    private static final int NUMBER_BITS = 6;

    private static final Comparator<Lowest> BY_ID =
            Comparator.comparingLong((Lowest entry) -> entry.id).thenComparingLong(entry -> entry.serial);

    /** The row of a chunk that had the lowest id among the standing rows of one name, when that was last looked at. */
    static final class Lowest {
        private final RowChunk chunk;
        private final String name;
        private final long serial;
        private int row;
        private long id;

        private Lowest(RowChunk chunk, String name, long serial, int row) {
            this.chunk = chunk;
            this.name = name;
            this.serial = serial;
            moveTo(row);
        }

        private void moveTo(int newRow) {
            row = newRow;
            id = chunk.rows.columns.id(newRow);
        }

        /** Visits the standing rows of the chunk that have the name. */
        private void forEachRow(IntConsumer visitor) {
            Columns columns = chunk.rows.columns;
            int stem = columns.stem(row);
            long number = columns.nameNumber(row);
            for (int each = chunk.first; each < chunk.end; each++) {
                if (columns.nameNumber(each) == number && columns.stem(each) == stem && chunk.rows.stands(each)) {
                    visitor.accept(each);
                }
            }
        }
    }

    private final ObjectLinkedOpenHashSet<Rows> unlisted = new ObjectLinkedOpenHashSet<>();
    private final RowChunk.Multimap unsearched = new RowChunk.Multimap();
    private final Map<String, NavigableSet<Lowest>> searched = new HashMap<>();
    private long serials;

    void landed(Rows rows, int first, int end) {
        unlisted.add(rows);
        for (int i = first / RowChunk.ROWS; rows.chunks != null && i * RowChunk.ROWS < end; i++) {
            unlist(rows.chunks[i]);
        }
    }

    /** None of the rows stands any more. */
    void remove(Rows rows) {
        unlisted.remove(rows);
        for (int i = 0; rows.chunks != null && i < rows.chunks.length; i++) {
            unlist(rows.chunks[i]);
        }
    }

    /** The lowest id of a standing row of that name, or 0. */
    long lowestId(String name) {
        NavigableSet<Lowest> entries = search(name);
        while (entries != null && !entries.isEmpty()) {
            Lowest entry = entries.first();
            if (entry.chunk.rows.stands(entry.row)) {
                return entry.id;
            }
            entries.pollFirst();
            entry.id = Long.MAX_VALUE;
            entry.forEachRow(row -> {
                if (entry.chunk.rows.columns.id(row) < entry.id) {
                    entry.moveTo(row);
                }
            });
            if (entry.id != Long.MAX_VALUE) {
                entries.add(entry);
            }
        }
        return 0;
    }

    void addIdsNamed(String name, LongCollection ids) {
        NavigableSet<Lowest> entries = search(name);
        if (entries != null) {
            entries.forEach(entry -> entry.forEachRow(row -> ids.add(entry.chunk.rows.columns.id(row))));
        }
    }

    /** It looks at each stem once, and at the rows only if one of them may match. */
    static void addIdsMatching(Rows rows, Glob glob, LongCollection ids) {
        Columns columns = rows.columns;
        @Nullable String[] likelyStems = new String[columns.stems()];
        BitSet matchingStems = new BitSet(0);
        boolean anyLikely = false;
        for (int stem = 0; stem < likelyStems.length; stem++) {
            String text = columns.stemText(stem);
            if (glob.mayMatchStem(text)) {
                likelyStems[stem] = text;
                matchingStems.set(stem, glob.matches(text));
                anyLikely = true;
            }
        }
        for (int row = rows.standing.nextSetBit(0); anyLikely && row >= 0; row = rows.standing.nextSetBit(row + 1)) {
            int stem = columns.stem(row);
            String text = likelyStems[stem];
            long number = columns.nameNumber(row);
            if (text != null && (number == NumberedName.NONE ? matchingStems.get(stem) : glob.matches(text + number))) {
                ids.add(columns.id(row));
            }
        }
    }

    private @Nullable NavigableSet<Lowest> search(String name) {
        while (!unlisted.isEmpty()) {
            list(unlisted.first());
            unlisted.removeFirst();
        }
        if (unsearched.isEmpty()) {
            return searched.get(name);
        }
        NumberedName parts = NumberedName.of(name);
        long key = key(parts.stem().hashCode(), parts.number());
        for (RowChunk chunk : unsearched.get(key)) {
            search(chunk, key);
        }
        unsearched.removeAll(key);
        return searched.get(name);
    }

    private void search(RowChunk chunk, long key) {
        IntToLongFunction keys = keysOf(chunk);
        Columns columns = chunk.rows.columns;
        Map<String, Integer> lowestRows = new HashMap<>();
        for (int row = chunk.first; row < chunk.end; row++) {
            if (chunk.rows.stands(row) && keys.applyAsLong(row) == key) {
                lowestRows.merge(
                        columns.name(row), row, (one, other) -> columns.id(one) < columns.id(other) ? one : other);
            }
        }
        lowestRows.forEach((name, row) -> {
            Lowest entry = new Lowest(chunk, name, serials++, row);
            requireNonNull(chunk.names).add(entry);
            searched.computeIfAbsent(name, unused -> new TreeSet<>(BY_ID)).add(entry);
        });
    }

    private void list(Rows rows) {
        for (RowChunk chunk : RowChunk.of(rows)) {
            if (chunk.names == null) {
                chunk.forEachKey(keysOf(chunk), key -> unsearched.add(key, chunk));
                chunk.names = new ArrayList<>(0);
            }
        }
    }

    private void unlist(RowChunk chunk) {
        if (chunk.names != null) {
            chunk.forEachKey(keysOf(chunk), key -> unsearched.remove(key, chunk));
            for (Lowest entry : chunk.names) {
                searched.computeIfPresent(entry.name, (name, entries) -> {
                    entries.remove(entry);
                    return entries.isEmpty() ? null : entries;
                });
            }
            chunk.names = null;
        }
    }

    private static IntToLongFunction keysOf(RowChunk chunk) {
        Columns columns = chunk.rows.columns;
        Int2IntOpenHashMap hashes = new Int2IntOpenHashMap(2);
        IntUnaryOperator hashOfStem = stem -> columns.stemText(stem).hashCode();
        return row -> key(hashes.computeIfAbsent(columns.stem(row), hashOfStem), columns.nameNumber(row));
    }

    private static long key(int hashOfStem, long number) {
        return ((long) hashOfStem << Integer.SIZE) + (number >> NUMBER_BITS);
    }
}
