package dev.vicinity.internal.stream.farfield;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.option.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Derives and stores proxies ahead of need, a few at a time. A missed proxy is derived when it is needed. */
public final class ProxyPrecomputer {
    /** The boxes of this many groups are derived and written together, which bounds the memory of a derivation. */
    private static final int GROUPS_PER_JOB = 20_000;

    private static final int MERGES_PER_JOB = 256;

    private final World world;
    private final Archive archive;
    private final ArtCache art;
    private final Manifest manifest;
    private final Progress progress;

    public ProxyPrecomputer(World world, Archive archive, ArtCache art, Manifest manifest, Progress progress) {
        this.world = world;
        this.archive = archive;
        this.art = art;
        this.manifest = manifest;
        this.progress = progress;
    }

    public void fill(List<Layer> layers) {
        try {
            // A cell with standing groups is derived when it is released, from what the groups are then.
            store("deriving proxies", layers, cell -> cell.standing().count() == 0 && isDerived(cell));
            for (Layer layer : layers) {
                // The levels of an open world are merged as they are needed, which spares reading the whole file.
                for (Layer upper : layer.pages() == null ? layer.upperLevels() : List.<Layer>of()) {
                    store("merging level " + upper.proxyLevel, List.of(upper), ProxyPrecomputer::isDerived);
                }
            }
        } catch (StoreException | OutOfMemoryError e) {
            Log.warn("some proxies will be derived when they are needed: " + StoreException.explain(e));
        }
    }

    private static boolean isDerived(Cell cell) {
        return cell.derivation() != null;
    }

    private void store(String pass, List<Layer> layers, Predicate<Cell> test) {
        Map<Layer, List<CellKey>> squares = new LinkedHashMap<>();
        layers.forEach(layer -> squares.put(layer, layer.grid().squares(test)));
        progress.begin(pass, squares.values().stream().mapToLong(List::size).sum());
        squares.forEach(this::store);
    }

    private void store(Layer layer, List<CellKey> squares) {
        boolean merges = layer.derivation() != null && layer.derivation().merges();
        int next = 0;
        while (next < squares.size()) {
            List<Cell> cells = new ArrayList<>();
            for (long groups = 0;
                    next < squares.size() && (merges ? cells.size() < MERGES_PER_JOB : groups < GROUPS_PER_JOB);
                    next++) {
                Cell cell = requireNonNull(layer.grid().get(squares.get(next)));
                cells.add(cell);
                groups += cell.groups();
            }
            if (merges) {
                storeMerged(cells);
            } else {
                storeBoxes(cells);
            }
            cells.forEach(cell -> manifest.keepPace());
        }
    }

    private void storeMerged(List<Cell> cells) {
        Map<Cell, MergeJob> mergeJobs = new LinkedHashMap<>();
        DeferredDerivations deferred = new DeferredDerivations(art);
        cells.forEach(cell -> mergeJobs.put(cell, new MergeJob(cell, world, deferred)));
        archive.call(shelves -> {
            mergeJobs.forEach((cell, mergeJob) -> attempt(cell.key(), () -> mergeJob.mergeAhead(shelves)));
            MergeJob.store(mergeJobs.values(), shelves);
            return true;
        });
        mergeJobs.values().forEach(MergeJob::recordStored);
    }

    private void storeBoxes(List<Cell> cells) {
        Map<DeriveJob, Cell> jobs = new LinkedHashMap<>();
        cells.forEach(cell -> jobs.put(DeriveJob.of(cell, requireNonNull(cell.derivation()), world.relief), cell));
        for (DeriveJob done : archive.call(shelves -> run(jobs.keySet(), shelves))) {
            requireNonNull(jobs.get(done)).proxySlot().noteStored(done.version());
        }
    }

    /** On the worker. Returns the jobs that succeeded. */
    private List<DeriveJob> run(Collection<DeriveJob> jobs, Shelves shelves) {
        List<DeriveJob> done = new ArrayList<>();
        DeferredDerivations deferred = new DeferredDerivations(art);
        Map<Store, Map<Address, byte[]>> boxes = new EnumMap<>(Store.class);
        for (DeriveJob job : jobs) {
            attempt(job.proxy().key(), () -> {
                boxes.computeIfAbsent(job.store(), unused -> new HashMap<>())
                        .put(job.proxy(), job.derive(shelves, deferred));
                done.add(job);
            });
        }
        boxes.forEach(shelves::replace);
        return done;
    }

    private void attempt(CellKey key, Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            Log.warn("the proxy of cell " + key + " will be derived when it is needed: " + StoreException.explain(e));
        }
        progress.cellDone();
    }
}
