package dev.vicinity.internal.generate;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The ids of one generator's entities, and the way back from an id to its square. A square's first id is part of a hash that
 * can be undone, so the rest of the hash is searched for. That takes no memory for the squares that have been made.
 */
public final class GeneratedIds {
    /** So many first ids are searched in one round. */
    private static final int IDS_IN_A_ROUND = 8;

    private static final int MOST_ROUNDS_KEPT = 8192;

    /** How many entities a square is taken to hold at most, until one has held more. */
    private static final int LEAST_SEARCHED = 1024;

    /** An id that lies further from a square's first is taken to be another generator's. */
    private static final int MOST_IN_A_SQUARE = 1 << 24;

    /** The wider the search, the likelier is a square that has the id by chance. */
    private static final int SQUARES_FROM_CENTRE = 8192;

    /** A district is 64 by 64 squares. Those with a square that was made are noted in a Bloom filter. */
    private static final int DISTRICT_BITS = 6;

    private static final int FILTER_BITS = 17;
    private static final int BITS_PER_DISTRICT = 3;

    private record Squares(long minX, long minZ, long maxX, long maxZ) {
        static final Squares NONE =
                new Squares(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MIN_VALUE, Integer.MIN_VALUE);

        boolean contains(int x, int z) {
            // One branch, which the processor foresees, since nearly every try is a miss.
            return ((x - minX) | (maxX - x) | (z - minZ) | (maxZ - z)) >= 0;
        }

        Squares withRoomAround(CellKey key) {
            return new Squares(
                    Math.min(minX, (long) key.x() - SQUARES_FROM_CENTRE),
                    Math.min(minZ, (long) key.z() - SQUARES_FROM_CENTRE),
                    Math.max(maxX, (long) key.x() + SQUARES_FROM_CENTRE),
                    Math.max(maxZ, (long) key.z() + SQUARES_FROM_CENTRE));
        }
    }

    private final long salt;
    private final BitSet districts = new BitSet();
    private final Long2ObjectOpenHashMap<List<CellKey>> roundsKept = new Long2ObjectOpenHashMap<>(0);
    private Squares travelled = Squares.NONE;
    private Squares central = Squares.NONE;
    private long mostEntities = LEAST_SEARCHED;

    public GeneratedIds(long salt) {
        this.salt = salt;
    }

    public static long mix(long one, long other) {
        return HashCommon.murmurHash3(scrambled(one) ^ other);
    }

    /** The same in every run, so that a handle works again when its cell is made again. */
    public long first(CellKey key) {
        return Ids.generated(mix(salt, key.packed()));
    }

    public void noteMade(CellKey key, long entities) {
        mostEntities = Math.max(mostEntities, entities);
        for (int i = 0; i < BITS_PER_DISTRICT; i++) {
            districts.set(bit(key, i));
        }
        if (!travelled.contains(key.x(), key.z())) {
            travelled = travelled.withRoomAround(key);
            roundsKept.clear();
        }
    }

    /** Has the search take in the square that a handle carries, if the id is one of this generator's. */
    public void noteHandle(long id, CellKey key) {
        long place = id - first(key);
        if (place >= 0 && place < MOST_IN_A_SQUARE) {
            noteMade(key, place + 1);
        }
    }

    public Travels travels() {
        return districts.isEmpty()
                ? Travels.NONE
                : new Travels(
                        LongStream.of(travelled.minX, travelled.minZ, travelled.maxX, travelled.maxZ)
                                .asDoubleStream()
                                .boxed()
                                .toList(),
                        Base64.getEncoder().encodeToString(districts.toByteArray()),
                        mostEntities);
    }

    /** Has the search take in the squares that another run has made. */
    public void addTravels(Travels other) {
        long[] box = other.box().stream().mapToLong(Double::longValue).toArray();
        if (box.length > 0) {
            travelled = new Squares(
                    Math.min(travelled.minX, box[0]),
                    Math.min(travelled.minZ, box[1]),
                    Math.max(travelled.maxX, box[2]),
                    Math.max(travelled.maxZ, box[3]));
            districts.or(BitSet.valueOf(Base64.getDecoder().decode(other.districts())));
            mostEntities = Math.max(mostEntities, other.mostEntities());
            roundsKept.clear();
        }
    }

    /** Around this square the search takes in those too that have never been made. */
    public void centreOn(CellKey centre) {
        Squares around = Squares.NONE.withRoomAround(centre);
        if (!around.equals(central)) {
            central = around;
            roundsKept.clear();
        }
    }

    /** Whether it, or a square near it, has probably been made in this run or before a save that it restored. */
    public boolean isVisited(CellKey key) {
        for (int i = 0; i < BITS_PER_DISTRICT; i++) {
            if (!districts.get(bit(key, i))) {
                return false;
            }
        }
        return true;
    }

    /** The squares whose first ids lie before an id, further back with each round. Null once no square reaches so far. */
    public @Nullable List<CellKey> squaresBefore(long id, int round) {
        if ((round - 1L) * IDS_IN_A_ROUND > mostEntities) {
            return null;
        }
        if (roundsKept.size() >= MOST_ROUNDS_KEPT) {
            roundsKept.clear();
        }
        List<CellKey> found = roundsKept.computeIfAbsent(id / IDS_IN_A_ROUND - round, this::search);
        return found.isEmpty()
                ? found
                : found.stream()
                        .filter(key -> first(key) <= id && (isVisited(key) || central.contains(key.x(), key.z())))
                        .toList();
    }

    private List<CellKey> search(long run) {
        List<CellKey> found = new ArrayList<>(0);
        long scrambledSalt = scrambled(salt);
        Squares near = central;
        Squares far = travelled;
        for (long id = run * IDS_IN_A_ROUND; id < (run + 1) * IDS_IN_A_ROUND; id++) {
            long known = id - Ids.generated(0);
            for (long rest = 0; known >>> Ids.GENERATED_BITS == 0 && rest < 1L << (64 - Ids.GENERATED_BITS); rest++) {
                long packed = unhash((rest << Ids.GENERATED_BITS) | known) ^ scrambledSalt;
                int x = (int) (packed >> Integer.SIZE);
                if (near.contains(x, (int) packed) || far.contains(x, (int) packed)) {
                    found.add(CellKey.unpack(packed));
                }
            }
        }
        return List.copyOf(found);
    }

    /** What all the random numbers of a layer follow from. */
    public static long seedOf(String layer, long seed) {
        return mix(
                seed,
                UUID.nameUUIDFromBytes(layer.getBytes(StandardCharsets.UTF_16)).getLeastSignificantBits());
    }

    private static int bit(CellKey key, int number) {
        long hash = HashCommon.murmurHash3(CellKey.pack(key.x() >> DISTRICT_BITS, key.z() >> DISTRICT_BITS));
        return (int) (hash >>> (number * FILTER_BITS)) & ((1 << FILTER_BITS) - 1);
    }

    private static long scrambled(long number) {
        return HashCommon.murmurHash3(number + 0x9E3779B97F4A7C15L);
    }

    /** Undoes {@link HashCommon#murmurHash3(long)}: the factors are the inverses of its own, modulo 2^64. */
    private static long unhash(long hash) {
        long number = (hash ^ (hash >>> 33)) * 0x9CB4B2F8129337DBL;
        number = (number ^ (number >>> 33)) * 0x4F74430C22A54005L;
        return number ^ (number >>> 33);
    }
}
