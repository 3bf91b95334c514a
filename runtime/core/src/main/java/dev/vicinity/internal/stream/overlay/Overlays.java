package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongCollection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads what cells hold over the world file, and replaces it. */
public final class Overlays {
    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Configuration configuration;
    private final OpenWorld openWorld;
    private final CellMeasure measure;

    public Overlays(
            World world,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            Configuration configuration,
            OpenWorld openWorld,
            CellMeasure measure) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.configuration = configuration;
        this.openWorld = openWorld;
        this.measure = measure;
    }

    /** The cell, if it is in memory. Every cell that differs from the world file is. */
    public @Nullable Cell find(CellAddress address) {
        Layer layer = manifest.existingLayer(address.layer(), address.storey());
        return layer == null ? null : layer.grid().get(address.key());
    }

    /** The cells in memory that pass a test, in some squares of each layer. The test must only read. */
    public List<CellAddress> cells(Function<String, Squares> squaresOfLayer, Predicate<Cell> test) {
        List<CellAddress> found = new ArrayList<>();
        for (Layer layer : manifest.layers) {
            Squares squares = squaresOfLayer.apply(layer.name);
            if (squares.count() > 0) {
                layer.grid().within(squares.pages(), cell -> {
                    if (squares.contains(cell.key()) && test.test(cell)) {
                        found.add(CellAddress.of(cell));
                    }
                });
            }
        }
        return found;
    }

    /** Those whose logs differ from the world file. It passes over all cells in memory. */
    public List<CellAddress> changedCells() {
        return cells(layer -> Squares.ALL, Cell::isChanged);
    }

    /** Has the worker read a cell's logs. The changes of standing groups that have not been stored are not among them. */
    public Future<Overlay> read(CellAddress address) {
        Cell cell = find(address);
        if (cell == null || !cell.isChanged()) {
            return CompletableFuture.completedFuture(Overlay.ofAll(false));
        }
        Address place = cell.address();
        Set<Store> stores = cell.stored().stores();
        boolean generated = cell.stored().isGenerated();
        return archive.submit(shelves -> {
            Overlay overlay = Overlay.ofAll(generated);
            logs(shelves, place, stores).values().forEach(group -> overlay.put(group.entry()));
            return overlay;
        });
    }

    /** Has the worker read all the groups that a cell has here, those of the world file too. */
    public Future<List<LogEntry>> readGroups(Cell cell) {
        Address place = cell.address();
        Set<Store> stores = cell.stored().stores();
        return archive.submit(shelves ->
                shelves.groups(place, stores).stream().map(StoredGroup::entry).toList());
    }

    /** Begins to make a cell hold just an overlay, which must not change meanwhile. Nothing happens until that is finished. */
    public Rewrite rewrite(CellAddress address, Overlay overlay) {
        return new Rewrite(
                new Rewrite.Parts(world, archive, manifest, ledger, configuration, measure), address, overlay);
    }

    /** What tells, on any thread, in which cells some entities were baked. It leaves out those that were not. */
    public Function<LongCollection, Long2ObjectMap<CellAddress>> bakedCells() {
        ContentSource file = openWorld.file();
        return ids -> file == null || ids.isEmpty()
                ? Long2ObjectMaps.emptyMap()
                : archive.readWorldFile(() -> bakedCells(file, ids));
    }

    /** On the worker: a cell's latest entries in some stores. A group that has changed its store has a tombstone in the other. */
    static Long2ObjectMap<StoredGroup> logs(Shelves shelves, Address address, Set<Store> stores) {
        Long2ObjectMap<StoredGroup> logs = new Long2ObjectLinkedOpenHashMap<>();
        for (Store store : stores) {
            for (LogEntry entry : shelves.changes(address, store)) {
                if (!entry.isTombstone() || !logs.containsKey(entry.rootId())) {
                    logs.put(entry.rootId(), new StoredGroup(store, address, entry));
                }
            }
        }
        return logs;
    }

    private static Long2ObjectMap<CellAddress> bakedCells(ContentSource file, LongCollection ids) {
        Long2ObjectMap<CellAddress> cells = new Long2ObjectOpenHashMap<>();
        List<LayerHeader> layers = file.header().layers();
        ids.longStream().filter(Ids::isBaked).forEach(id -> {
            for (int number = 0; number < layers.size() && !cells.containsKey(id); number++) {
                CellKey key = file.cellOf(number, id);
                if (key != null) {
                    cells.put(
                            id,
                            new CellAddress(
                                    layers.get(number).name(),
                                    layers.get(number).storey(),
                                    key));
                }
            }
        });
        return cells;
    }
}
