package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.edit.ProxyEditor;
import dev.vicinity.internal.stream.farfield.Pyramids;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.LongIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a save's layers and cells over those of the open world. All that can fail is done before the store is emptied. */
public final class LayerRestorer {
    private static final int BYTES_OF_A_CELL = 400;
    private static final int BYTES_OF_A_PACKED_CELL = 64;
    private static final int BYTES_OF_A_STANDING_ENTITY = 600;
    private static final int BYTES_OF_A_VALUE = 48;

    private final ScenePort scene;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Configuration configuration;
    private final Pyramids pyramids;
    private final ProxyEditor proxyEditor;
    private final OpenWorld openWorld;
    private final SaveContents save;
    private final SavedIds ids;
    private final List<StagedLayer> staged = new ArrayList<>();

    public LayerRestorer(
            ScenePort scene,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            Configuration configuration,
            Pyramids pyramids,
            ProxyEditor proxyEditor,
            OpenWorld openWorld,
            SaveContents save) {
        this.scene = scene;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.configuration = configuration;
        this.pyramids = pyramids;
        this.proxyEditor = proxyEditor;
        this.openWorld = openWorld;
        this.save = save;
        this.ids = save.ids;
    }

    /** Changes nothing that the game can see. If the heap cannot hold the saved groups beside the present ones, they go to disk. */
    void stage() {
        try {
            stage(false);
        } catch (OutOfMemoryError e) {
            stage(true);
            Log.warn("the restored groups are in the \"vfs\" store: " + MemoryShortage.CAUSE
                    + " for them beside the present ones");
        }
    }

    /**
     * The store must be empty. The save is restored with its own cells, and is then regridded to the game's
     * present ones.
     */
    void restore() {
        Header header = save.header;
        Configuration.Shape games = configuration.shape();
        Map<String, Cut> cuts = new HashMap<>();
        header.layers().forEach(layer -> cuts.put(layer.name(), layer.rule().cut()));
        configuration.reshape(new Configuration.Shape(header.grid(), cuts));
        restoreAsSaved();
        games.cuts().forEach(cuts::putIfAbsent);
        reshape(new Configuration.Shape(manifest.grid(), cuts));
        if (manifest.layers.stream()
                .allMatch(layer -> layer.grid().squares(Cell::hasAuthoredProxy).isEmpty())) {
            cuts.putAll(games.cuts());
            reshape(new Configuration.Shape(
                    games.grid().torus().wraps() ? games.grid() : games.grid().on(manifest.torus()), cuts));
        }
    }

    private void reshape(Configuration.Shape shape) {
        try {
            configuration.reshape(shape);
        } catch (InputException | StoreException | OutOfMemoryError e) {
            Lattice kept = manifest.grid();
            boolean namesOrigin = kept.isShifted() || shape.grid().isShifted();
            Log.warn("keeping the save's cellSize of " + Values.describe(kept.size())
                    + (namesOrigin ? " and gridOrigin of " + kept.describeOrigin() : "") + ": " + e.getMessage());
        }
    }

    private void restoreAsSaved() {
        for (int i = 0; i < staged.size(); i++) {
            Layer layer = layer(i);
            layer.takeShelf(staged.get(i).shelf);
            ledger.logs.noteReferences(staged.get(i).refersToEntities);
        }
        restoreLayers(save.header);
        for (int i = 0; i < staged.size(); i++) {
            restoreCells(i);
        }
    }

    private void stage(boolean allInVfs) {
        boolean whole = false;
        try {
            for (int i = 0; i < save.header.layers().size(); i++) {
                stageLayer(i, allInVfs);
            }
            // Waits until the worker has stored the copies, so that their memory is counted.
            archive.call(unused -> true);
            ledger.requireRoomToEmpty(bytesToFinish());
            whole = true;
        } finally {
            if (!whole) {
                staged.forEach(layer -> archive.dropShelf(layer.shelf));
                staged.clear();
                archive.call(unused -> true);
            }
        }
    }

    private void stageLayer(int number, boolean allInVfs) {
        LayerHeader header = save.header.layers().get(number);
        StagedLayer layer = new StagedLayer(archive.newShelf(), allInVfs);
        staged.add(layer);
        ContentSource world = openWorld.file();
        int numberInWorld = openWorld.numberOf(header.name(), header.storey());
        if (world != null && numberInWorld >= 0 && !header.changes().cleared()) {
            layer.readPages(save, number, world, numberInWorld, archive);
        }
        layer.copy(save, number, ids, archive, ledger.away());
    }

    private long bytesToFinish() {
        long bytes = (long) BYTES_OF_A_STANDING_ENTITY
                * save.previews.stream().mapToInt(LiveEntity::treeSize).sum();
        // A script gets a copy of the data, once the restore can no longer be refused.
        bytes += save.data == null ? 0 : (long) BYTES_OF_A_VALUE * save.data.weight();
        for (StagedLayer layer : staged) {
            long cells = layer.sizes.size()
                    + layer.bakedPages.values().stream().mapToLong(List::size).sum();
            bytes += BYTES_OF_A_CELL * Math.min(cells, manifest.packer.mostUnpacked())
                    + BYTES_OF_A_PACKED_CELL * cells
                    + 2 * layer.proxyBytes;
        }
        return bytes;
    }

    private Layer layer(int number) {
        LayerHeader header = save.header.layers().get(number);
        return manifest.layer(header.name(), header.storey());
    }

    private void restoreCells(int number) {
        Layer layer = layer(number);
        StagedLayer copy = staged.get(number);
        layer.widen(save.header.layers().get(number).spread());
        LongIterator sizes = copy.sizes.iterator();
        LongIterator growths = copy.growths.iterator();
        save.file.forEachLine(number, line -> {
            CellKey page = Span.pageOf(line.key());
            List<ManifestLine> baked = copy.bakedPages.remove(page);
            if (baked != null && layer.pages() != null) {
                layer.pages().enterUntilIdle(page, baked);
            }
            Cell cell = manifest.cell(layer, line.key());
            Store store = copy.storeOf(line);
            ManifestLine restored =
                    line.withContent(line.groups(), line.entities(), line.bytes() + growths.nextLong(), null);
            cell.change(() -> {
                ledger.logs.adopt(cell, restored, sizes.nextLong() > 0 ? Set.of(store) : Set.of());
                restoreProxy(cell, line, save.proxy(number, line), store);
            });
            manifest.keepPace();
        });
    }

    private void restoreLayers(Header header) {
        Map<Layer, LayerHeader> saved = new HashMap<>();
        manifest.deriveNewLayers(derivation(header.derivationOfNewLayers()));
        header.layers().forEach(layer -> saved.put(manifest.layer(layer.name(), layer.storey()), layer));
        for (Layer layer : manifest.layers(null)) {
            LayerHeader was = saved.getOrDefault(layer, saved.get(manifest.layer(layer.name)));
            configuration.setState(
                    layer.name, was == null ? LayerState.ACTIVATED : was.rule().state());
            Derivation derivation = was == null ? manifest.derivationOfNewLayers() : derivation(was.derivation());
            if (openWorld.numberOf(layer.name, layer.storey) < 0
                    || (was != null && was.changes().cleared())) {
                layer.setDerivation(derivation);
                continue;
            }
            LayerPages pages = openWorld.mount(layer);
            if (was != null && was.changes().rederived()) {
                List<ManifestLine> unread = saved.containsKey(layer)
                        ? staged.get(header.layers().indexOf(was)).bakedPages.values().stream()
                                .flatMap(List::stream)
                                .toList()
                        : pages.unread(Span.ALL);
                pyramids.drop(layer);
                pages.rederive(derivation, was.changes().overwritten(), unread);
                pyramids.rebuild(layer, unread);
            }
        }
    }

    private void restoreProxy(Cell cell, ManifestLine line, List<EntityRecord> proxy, Store store) {
        ManifestLine now = cell.line();
        boolean keepsProxy = !line.proxyStored()
                && line.suppressed() == now.suppressed()
                && (line.authoredRecords() > 0) == (now.authoredRecords() > 0);
        if (!keepsProxy) {
            proxyEditor.author(
                    cell,
                    proxy.stream().map(record -> References.map(record, ids)).toList(),
                    line.suppressed(),
                    line.proxyStored() ? configuration.storeOr(null) : store);
        }
    }

    private @Nullable Derivation derivation(@Nullable ProxyOptions options) {
        return options == null ? null : Derivation.of(options, scene);
    }
}
