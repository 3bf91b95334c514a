package dev.vicinity.simulation;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Backend;
import dev.vicinity.internal.store.Batch;
import dev.vicinity.internal.store.StoreException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;

/** Makes things fail, on any thread, and counts each time that it does. */
final class Faults {
    private static final String MARK = "injected fault";

    /** By where they struck. */
    final Map<String, Long> counts = new ConcurrentSkipListMap<>();

    private final Set<Feature> features;
    private final Random random;
    private volatile double chance;

    /** A third of the cells stay unreadable while this is below 3. */
    private volatile int badSectors = 3;

    private volatile boolean diskFull;

    Faults(Set<Feature> features, long seed) {
        this.features = features;
        this.random = new Random(seed);
    }

    static boolean isInjected(Throwable error) {
        return error != null && (String.valueOf(error.getMessage()).contains(MARK) || isInjected(error.getCause()));
    }

    long total() {
        return counts.values().stream().mapToLong(count -> count).sum();
    }

    void vary(Random dice) {
        chance = dice.nextInt(4) * 0.2;
        badSectors = dice.nextInt(9);
        diskFull = dice.nextInt(3) == 0;
    }

    void stop() {
        chance = 0;
        badSectors = 3;
        diskFull = false;
    }

    /** Fails as the game's own code might. */
    void inCallback(String place) {
        runOutOfMemory(place, 0.25);
        if (features.contains(Feature.FAILING_CALLBACKS) && random.nextDouble() < chance) {
            throw new IllegalStateException(count(place));
        }
    }

    /** The "memory" store has no disk, and can only run out of memory. */
    Backend around(Backend real, boolean onDisk) {
        return new Backend() {
            @Override
            public byte[] read(Address address) {
                beforeRead(onDisk, Math.floorMod(address.hashCode(), 3) == badSectors);
                return real.read(address);
            }

            @Override
            public CellKey indexed(int shelf, long id) {
                beforeRead(onDisk, false);
                return real.indexed(shelf, id);
            }

            @Override
            public void write(Batch batch) {
                runOutOfMemory("write", 0.5);
                if (onDisk && features.contains(Feature.WRITE_FAULTS) && (diskFull || random.nextDouble() < chance)) {
                    throw new StoreException(count("write"), null);
                }
                real.write(batch);
            }

            @Override
            public void moveTo(Path directory) {
                real.moveTo(directory);
            }

            @Override
            public void close() {
                real.close();
            }
        };
    }

    private void beforeRead(boolean onDisk, boolean badSector) {
        runOutOfMemory("read", 0.1);
        if (onDisk && features.contains(Feature.READ_FAULTS) && (badSector || random.nextDouble() < chance / 4)) {
            throw new StoreException(count("read"), null);
        }
    }

    private void runOutOfMemory(String place, double weight) {
        if (features.contains(Feature.OUT_OF_MEMORY) && random.nextDouble() < chance * weight) {
            throw new OutOfMemoryError(count(place + " out of memory"));
        }
    }

    private String count(String place) {
        counts.merge(place, 1L, Long::sum);
        return MARK + ": " + place;
    }
}
