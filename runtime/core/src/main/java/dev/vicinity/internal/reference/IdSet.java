package dev.vicinity.internal.reference;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.stream.LongStream;

/** A set of ids with a bit for each, 64 to an entry, since they come in runs. */
public final class IdSet {
    private final Long2LongOpenHashMap words = new Long2LongOpenHashMap();

    /** False if it was there already. */
    public boolean add(long id) {
        long word = words.get(id / Long.SIZE);
        words.put(id / Long.SIZE, word | bit(id));
        return (word & bit(id)) == 0;
    }

    public boolean contains(long id) {
        return (words.get(id / Long.SIZE) & bit(id)) != 0;
    }

    public LongStream ascending() {
        return words.keySet()
                .longStream()
                .sorted()
                .flatMap(word -> LongStream.range(word * Long.SIZE, (word + 1) * Long.SIZE))
                .filter(this::contains);
    }

    private static long bit(long id) {
        return 1L << (id % Long.SIZE);
    }
}
