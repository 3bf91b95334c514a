package dev.vicinity.internal.store;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongCollection;
import java.util.Arrays;

/**
 * The ids that may have a key, in some ten bytes for each. It keeps only a hash of the key, and is not told of every entity that
 * goes, so whoever asks must look at the entity.
 */
public final class KeyHints {
    /** Receives a hint. */
    public interface Visitor {
        void visit(long hash, long id);
    }

    public static final int HASH_BITS = 34;

    /** The hash's highest bits choose a bucket. The rest shares a long with the id. */
    public static final int BUCKET_BITS = 16;

    private static final int REST_BITS = HASH_BITS - BUCKET_BITS;
    private static final int ID_BITS = Long.SIZE - REST_BITS;
    private static final long ID_MASK = (1L << ID_BITS) - 1;

    /** The ids of proxies start here and have no hints, so their range stands for places in {@link #longIds}. */
    private static final long FIRST_PLACE = 1L << 44;

    private static final long[] EMPTY = {0};

    /** Each is its number of hints, and then those. */
    private final Int2ObjectOpenHashMap<long[]> buckets = new Int2ObjectOpenHashMap<>();

    private final LongArrayList longIds = new LongArrayList();
    private long size;

    /** World files are indexed by it, so it never changes. */
    public static long hash(String key) {
        long hash = 0xCBF29CE484222325L;
        for (int i = 0; i < key.length(); i++) {
            hash = (hash ^ key.charAt(i)) * 0x100000001B3L;
        }
        return HashCommon.murmurHash3(hash) >>> (Long.SIZE - HASH_BITS);
    }

    public void add(String key, long id) {
        long hash = hash(key);
        long[] bucket = bucketOf(hash);
        if (placeIn(bucket, hash, id) > 0) {
            return;
        }
        int count = (int) bucket[0] + 1;
        if (count == bucket.length) {
            bucket = Arrays.copyOf(bucket, count + 1 + count / 8);
            buckets.put((int) (hash >>> REST_BITS), bucket);
        }
        if (id > ID_MASK) {
            longIds.add(id);
        }
        bucket[count] = (hash << ID_BITS) | (id > ID_MASK ? FIRST_PLACE + longIds.size() - 1 : id);
        bucket[0] = count;
        size++;
    }

    public void remove(String key, long id) {
        long hash = hash(key);
        long[] bucket = bucketOf(hash);
        int place = placeIn(bucket, hash, id);
        if (place > 0) {
            bucket[place] = bucket[(int) bucket[0]];
            bucket[0]--;
            size--;
        }
    }

    public void addIdsOf(String key, LongCollection ids) {
        long hash = hash(key);
        long[] bucket = bucketOf(hash);
        for (int i = (int) bucket[0]; i > 0; i--) {
            if (hasRestOf(bucket[i], hash)) {
                ids.add(idOf(bucket[i]));
            }
        }
    }

    public long size() {
        return size;
    }

    /** In order of hash. */
    public void forEach(Visitor visitor) {
        for (int number : buckets.keySet().intStream().sorted().toArray()) {
            long[] bucket = buckets.get(number);
            // Turning the highest bit makes the signed order the unsigned one.
            Arrays.stream(bucket, 1, (int) bucket[0] + 1)
                    .map(hint -> hint ^ Long.MIN_VALUE)
                    .sorted()
                    .map(hint -> hint ^ Long.MIN_VALUE)
                    .forEach(hint -> visitor.visit(((long) number << REST_BITS) | (hint >>> ID_BITS), idOf(hint)));
        }
    }

    private long[] bucketOf(long hash) {
        return buckets.getOrDefault((int) (hash >>> REST_BITS), EMPTY);
    }

    /** 0 if there is no such hint. */
    private int placeIn(long[] bucket, long hash, long id) {
        int place = (int) bucket[0];
        while (place > 0 && !(hasRestOf(bucket[place], hash) && idOf(bucket[place]) == id)) {
            place--;
        }
        return place;
    }

    private static boolean hasRestOf(long hint, long hash) {
        return (hint & ~ID_MASK) == hash << ID_BITS;
    }

    private long idOf(long hint) {
        long id = hint & ID_MASK;
        return id >= FIRST_PLACE && id < 2 * FIRST_PLACE ? longIds.getLong((int) (id - FIRST_PLACE)) : id;
    }
}
