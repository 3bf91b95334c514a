package dev.vicinity.internal.stream.farfield;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The worker's job that reads or merges one proxy. A block is merged from the proxies of its parts, so a change of
 * content costs one merge for each level. Every proxy that is merged on the way is stored.
 */
final class MergeJob {
    private static final int MOST_UNSTORED_BYTES = 32 << 10;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Unstored(Cell cell, int version, Store store, Address address, byte[] bytes) {}

    private record Stored(Cell cell, int version, int bytes) {}

    /** A level of the world file as of when the job was made, since the frame thread goes on changing the layer. */
    private record Level(
            ContentSource file,
            int number,
            int contentShelf,
            int proxyShelf,
            LayerHeader.Changes changes,
            Lattice lattice) {
        static Level of(Layer layer) {
            LayerPages pages = requireNonNull(LayerPages.of(layer));
            return new Level(
                    pages.file,
                    pages.number,
                    layer.contentShelf(),
                    layer.proxyShelf(),
                    pages.changes(),
                    layer.lattice());
        }
    }

    /** A square of some level of the world file that is not in the grid. */
    private record Unread(int proxyLevel, CellKey key) {}

    private final Derivation derivation;
    private final Relief relief;

    /** Where the run's stamps are not the world file's, so that the proxies which that has are of other ground. */
    private final GroundArea reshaped;

    private final DeferredDerivations deferred;
    private final Function<Shelves, byte[]> job;

    /** The proxies that the job has stored. The worker adds to the queue, and the frame thread takes from it. */
    private final Queue<Stored> stored = new ConcurrentLinkedQueue<>();

    /** The worker's: those that it has merged since. */
    private final List<Unstored> unstored = new ArrayList<>();

    private int unstoredBytes;

    MergeJob(Cell cell, World world, DeferredDerivations deferred) {
        this.relief = world.relief;
        this.reshaped = world.relief == Relief.NONE ? GroundArea.NOWHERE : world.stamps.apartFromFile();
        this.deferred = deferred;

        this.derivation = requireNonNull(cell.layer().derivation());
        this.job = of(cell);
    }

    /** On the worker. */
    byte[] fetch(Shelves shelves) {
        try {
            return job.apply(shelves);
        } finally {
            store(List.of(this), shelves);
        }
    }

    /** On the worker: the same, but what it merges waits for {@link #store}. */
    void mergeAhead(Shelves shelves) {
        byte[] unused = job.apply(shelves);
    }

    /** On the worker: stores what some jobs have merged, in one write to each store. */
    static void store(Collection<MergeJob> jobs, Shelves shelves) {
        Map<Store, Map<Address, byte[]>> proxies = new EnumMap<>(Store.class);
        for (MergeJob job : jobs) {
            job.unstored.forEach(each -> proxies.computeIfAbsent(each.store(), unused -> new HashMap<>())
                    .put(each.address(), each.bytes()));
        }
        proxies.forEach(shelves::replace);
        for (MergeJob job : jobs) {
            job.unstored.forEach(each -> job.stored.add(new Stored(each.cell(), each.version(), each.bytes().length)));
            job.unstored.clear();
            job.unstoredBytes = 0;
        }
    }

    /** Tells each cell of the proxy that the job stored for it, unless the cell has changed since. */
    void recordStored() {
        for (Stored each = stored.poll(); each != null; each = stored.poll()) {
            each.cell().proxySlot().noteMerged(each.version(), each.bytes());
        }
    }

    private Function<Shelves, byte[]> of(Cell cell) {
        ProxySlot proxy = cell.proxySlot();
        Address address = cell.proxyAddress();
        if (proxy.isInWorldFile()) {
            if (cell.hasAuthoredProxy() || !isReshaped(cell.square(0))) {
                return shelves -> shelves.readBase(address);
            }
            // It is not stored, since the cell is still as the world file has it.
            return cell.layer().proxyLevel == 0 ? ofContent(cell) : ofParts(cell);
        }
        if (cell.hasAuthoredProxy() || proxy.isStored()) {
            Store store = requireNonNull(proxy.store());
            return shelves -> shelves.read(store, address);
        }
        Function<Shelves, byte[]> merge = cell.layer().proxyLevel == 0 ? ofContent(cell) : ofParts(cell);
        Store store = requireNonNull(proxy.store());
        int version = proxy.version();
        return shelves -> {
            byte[] merged = merge.apply(shelves);
            unstored.add(new Unstored(cell, version, store, address, merged));
            unstoredBytes += merged.length;
            if (unstoredBytes > MOST_UNSTORED_BYTES) {
                store(List.of(this), shelves);
            }
            return merged;
        };
    }

    private boolean isReshaped(CellEvent.Square square) {
        return reshaped.meets(square.minX(), square.minZ(), square.maxX(), square.maxZ());
    }

    private Function<Shelves, byte[]> ofContent(Cell cell) {
        DeriveJob content = DeriveJob.of(cell, derivation, relief);
        return shelves -> content.derive(shelves, deferred);
    }

    private Function<Shelves, byte[]> ofParts(Cell block) {
        Pyramid pyramid = requireNonNull(Pyramid.of(block.layer()));
        List<Function<Shelves, byte[]>> jobs = new ArrayList<>();
        boolean inVfs = false;
        for (Cell part : pyramid.parts(block.layer(), block.key())) {
            part.proxySlot().markMergedUpward();
            jobs.add(of(part));
            inVfs |= part.proxySlot().store() == Store.VFS;
        }
        if (block.proxySlot().store() == null) {
            block.proxySlot().storeIn(inVfs ? Store.VFS : Store.MEMORY);
        }
        // Parts that the file lacks stay in the grid when their page is forgotten, so there may be some of each.
        List<Level> lower = pyramid.knowsParts(block.layer(), block.key())
                ? List.of()
                : pyramid.levels.subList(0, block.layer().proxyLevel).stream()
                        .map(Level::of)
                        .toList();
        Object name = List.of(block.proxyAddress(), block.proxySlot().version());
        return shelves -> merged(name, block.size(), () -> {
            List<byte[]> proxies =
                    lower.isEmpty() ? new ArrayList<>() : unreadParts(lower, block.key(), block.size(), shelves);
            jobs.forEach(each -> proxies.add(each.apply(shelves)));
            return proxies;
        });
    }

    /** On the worker: the proxies of a block's parts that are only in the world file, and so are unchanged. */
    private List<byte[]> unreadParts(List<Level> lower, CellKey block, double size, Shelves shelves) {
        Level level = lower.get(lower.size() - 1);
        List<byte[]> proxies = new ArrayList<>();
        for (ManifestLine baked :
                level.file().page(level.number(), Span.pageOf(block.parts().get(0)))) {
            ManifestLine line = LayerPages.effective(baked, level.changes());
            if (!line.key().block().equals(block)
                    || (line.authoredRecords() == 0 && !Layer.isDerived(line, lower.size() - 1))) {
                continue;
            }
            proxies.add(
                    line.proxyStored()
                                    && (line.authoredRecords() > 0
                                            || !isReshaped(level.lattice().bounds(line.key(), 0)))
                            ? shelves.readBase(new Address(level.proxyShelf(), line.key()))
                            : unread(lower, line.key(), size / 2, shelves));
        }
        return proxies;
    }

    /** The proxy of an unread square in the highest of some levels. */
    private byte[] unread(List<Level> levels, CellKey key, double size, Shelves shelves) {
        int proxyLevel = levels.size() - 1;
        Unread name = new Unread(proxyLevel, key);
        byte[] proxy = deferred.keep(
                name,
                () -> proxyLevel > 0
                        ? merged(name, size, () -> unreadParts(levels.subList(0, proxyLevel), key, size, shelves))
                        : deferred.derive(name, () -> {
                            Address content = new Address(levels.get(0).contentShelf(), key);
                            return merge(DeriveJob.groups(shelves, content, Set.of(), deferred.reader), size);
                        }));
        key.parts().forEach(part -> deferred.forget(new Unread(proxyLevel - 1, part)));
        return proxy;
    }

    private byte[] merged(Object name, double size, Supplier<List<byte[]>> proxies) {
        return deferred.derive(
                name,
                () -> merge(
                        proxies.get().stream()
                                .flatMap(each -> deferred.reader.records(each).stream())
                                .toList(),
                        size));
    }

    private Function<Lease, byte[]> merge(List<EntityRecord> records, double size) {
        return lease -> derivation.derive(records, size, relief, lease);
    }
}
