package dev.vicinity.internal.stream.procgen;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellGrid;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.keys.KeyChecks;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.move.TreeRemover;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.work.FilingChecks;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Runs a generator for one square, gives out the ids, and files what its sieve lets stay. */
public final class CellMaker {
    private static final int BYTES_TO_FILE_AN_ENTITY = 24;

    /** How many ids a square takes. If it is {@code putOff}, it has not been filed, since its ids are being looked up. */
    record Made(long entities, boolean putOff) {
        /** Put off before it was begun, since its sieve waits for a worker. */
        static final Made UNSIFTED = new Made(0, true);
    }

    private final World world;
    private final Manifest manifest;
    private final Ledger ledger;
    private final TreeRemover treeRemover;
    private final FilingChecks filingChecks;
    private final KeyChecks keyChecks;
    private final GeneratorSeeds seeds;
    private final Callbacks callbacks;

    private long groupsMade;

    /** Whether a generator is running. */
    private boolean making;

    public CellMaker(
            World world,
            Manifest manifest,
            Ledger ledger,
            TreeRemover treeRemover,
            FilingChecks filingChecks,
            KeyChecks keyChecks,
            GeneratorSeeds seeds,
            Callbacks callbacks) {
        this.world = world;
        this.manifest = manifest;
        this.ledger = ledger;
        this.treeRemover = treeRemover;
        this.filingChecks = filingChecks;
        this.keyChecks = keyChecks;
        this.seeds = seeds;
        this.callbacks = callbacks;
    }

    /** What a square would hold, by the ids of its roots, without making its cell. This throws what a generator throws. */
    public Long2ObjectMap<EntityRecord> preview(LayerGenerator generator, CellKey key, Sieve.Test test) {
        Long2ObjectMap<EntityRecord> kept = new Long2ObjectLinkedOpenHashMap<>();
        List<EntityRecord> records = new ArrayList<>();
        boolean wasMaking = making;
        making = true;
        try {
            callbacks.enclose(() -> records.addAll(generator.make(key)));
        } finally {
            making = wasMaking;
        }
        long id = generator.ids.first(key);
        for (EntityRecord record : records) {
            if (generator.keeps(record.transform())) {
                if (test.test(record)) {
                    kept.put(id, record);
                }
                id += record.size();
            }
        }
        return kept;
    }

    long groupsMade() {
        return groupsMade;
    }

    boolean isMaking() {
        return making;
    }

    /** {@code sifting} says whether to wait for the sieve. */
    Made make(LayerGenerator generator, CellKey key, Store store, Budget budget, Budget sifting) {
        Layer layer = generator.layer;
        CellGrid grid = layer.grid();
        if (generator.hasMade(key)) {
            return new Made(0, false);
        }
        List<EntityRecord> records = new ArrayList<>();
        long[] ids;
        int numbered;
        Sieve.Test test;
        making = true;
        try {
            test = generator.sieve.of(key, sifting);
            if (test == null) {
                return Made.UNSIFTED;
            }
            callbacks.enclose(() -> records.addAll(generator.make(key)));
            filingChecks.check(records, layer.name);
            records.removeIf(record -> !generator.keeps(record.transform()));
            making = false;
            long count = records.stream().mapToLong(EntityRecord::size).sum();
            long[] given = seeds.taken.from(
                    generator.ids.first(key),
                    count,
                    manifest.authority().mayHaveTakenFrom(layer.name, layer.place(key)),
                    budget);
            if (given == null) {
                return new Made(count, true);
            }
            numbered = given.length;
            ids = generator.sieve == Sieve.NONE ? given : sift(records, given, test);
            keyChecks.checkGenerated(records, ids);
        } catch (RuntimeException | OutOfMemoryError e) {
            generator.lastError = Objects.requireNonNullElse(e.getMessage(), e.toString())
                    .lines()
                    .findFirst()
                    .orElse("");
            throw e;
        } finally {
            making = false;
        }
        generator.ids.noteMade(key, numbered);
        // A save that lists no loose entities can leave an entity standing that the game took out of this cell.
        // But what has left a cell that another process decides is no stray.
        boolean isOpen = manifest.access(layer, layer.place(key)) == Authority.Access.OPEN;
        Arrays.stream(ids)
                .filter(id -> isOpen)
                .mapToObj(world::get)
                .filter(Objects::nonNull)
                .toList()
                .forEach(stray -> treeRemover.remove(stray, StopReason.RELEASED, Riders::isOwn));
        if (layer.generator() == generator && layer.grid() == grid && !generator.hasMade(key)) {
            Cell cell = manifest.cell(layer, key);
            cell.change(() -> file(generator, cell, records, ids, store));
            test.filed(records);
        }
        return new Made(numbered, false);
    }

    /** Takes out the records that fail a test, and returns the ids of the others. */
    private static long[] sift(List<EntityRecord> records, long[] ids, Sieve.Test test) {
        LongArrayList keptIds = new LongArrayList(ids.length);
        int kept = 0;
        int next = 0;
        for (EntityRecord record : records) {
            if (test.test(record)) {
                keptIds.addElements(keptIds.size(), ids, next, record.size());
                records.set(kept++, record);
            }
            next += record.size();
        }
        records.subList(kept, records.size()).clear();
        return keptIds.toLongArray();
    }

    private void file(LayerGenerator generator, Cell cell, List<EntityRecord> records, long[] ids, Store store) {
        // A cell with an id of this run could not be made alike again.
        boolean untouched = !cell.isChanged()
                && cell.groups() == 0
                && !cell.stored().isInWorldFile()
                && Arrays.stream(ids).allMatch(Ids::isGenerated);
        List<LogEntry> entries = new ArrayList<>(records.size());
        int next = 0;
        long bytes = 0;
        for (EntityRecord record : records) {
            LogEntry entry = ledger.logs.prepare(cell, Arrays.copyOfRange(ids, next, next + record.size()), record);
            entries.add(entry);
            next += record.size();
            bytes += entry.size() + (long) BYTES_TO_FILE_AN_ENTITY * record.size();
        }
        // A growing buffer needs room for its old copy too. Check first, since a cell made in part would stay so.
        Headroom.checkToGrow(3 * bytes);
        entries.forEach(entry -> Arrays.stream(entry.ids()).forEach(world.absences::revived));
        ledger.logs.addGenerated(cell, store, entries, untouched);
        groupsMade += records.size();
        if (untouched) {
            generator.pristine.add(cell);
        }
    }
}
