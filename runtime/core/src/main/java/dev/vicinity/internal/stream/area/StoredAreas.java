package dev.vicinity.internal.stream.area;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.option.LayerState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets a module read the stored groups whose footprints reach over an area, and hear when those change. Only layers that are
 * activated count. It costs nothing until it is watched.
 */
public final class StoredAreas implements CellListener {
    /** Hears of changes on the frame thread, and runs none of the game's code. */
    public interface Watcher {
        /** What is stored over a box may have changed. On a map that wraps, that goes for its repeats too. */
        void changed(Box area);

        void changedEverywhere();

        /** A group whose entities exist has lost its stored copy. This is told at once, in the middle of the change. */
        void unfiled(LiveEntity root);
    }

    /**
     * What a read found.
     *
     * @param cells while a cell is unchanged, reads that are close in time give the same object for it
     * @param block from the open world file; no bytes if there is none, or if it cannot be read
     */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
    public record Found(List<Columns> cells, byte[] block) {}

    /** All that the cells of a layer that counts depend on, but for writes. */
    private record Basis(Layer layer, int shelf, @Nullable BakedManifest pages, Layer.@Nullable Generator generator) {
        boolean isOf(Layer now) {
            return layer == now && shelf == now.contentShelf() && pages == now.pages() && generator == now.generator();
        }
    }

    /** After more changes than this, the watcher is told that everything has changed. */
    private static final int MOST_CHANGES_LISTED = 2048;

    private final Manifest manifest;
    private final Configuration configuration;
    private final Archive archive;
    private final World world;
    private final Supplier<@Nullable ContentSource> worldFile;
    private final Map<Layer, AreaCells> finders = new HashMap<>();
    private final Set<Cell> written = new LinkedHashSet<>();

    private AreaReader reader = new AreaReader();
    private List<Basis> bases = List.of();
    private long revision = -1;
    private long layersSeen;
    private boolean overflowed;
    private @Nullable Watcher watcher;

    public StoredAreas(
            Manifest manifest,
            Configuration configuration,
            Archive archive,
            World world,
            Supplier<@Nullable ContentSource> worldFile) {
        this.manifest = manifest;
        this.configuration = configuration;
        this.archive = archive;
        this.world = world;
        this.worldFile = worldFile;
    }

    /** A world has one watcher. */
    public void watch(Watcher only) {
        watcher = only;
        manifest.listen(this);
    }

    /** Whether the watcher has yet to be told of something. */
    public boolean hasNews() {
        return !written.isEmpty() || overflowed || revision != configuration.revision() || haveLayersChanged();
    }

    /** Tells the watcher of the changes so far. Call it before reading. */
    public void catchUp() {
        if (!hasNews()) {
            return;
        }
        revision = configuration.revision();
        layersSeen = manifest.layers.size();
        List<Basis> now = manifest.layers.stream()
                .filter(this::counts)
                .map(layer -> new Basis(layer, layer.contentShelf(), layer.pages(), layer.generator()))
                .toList();
        if (overflowed || !now.equals(bases)) {
            bases = now;
            reader = new AreaReader();
            finders.entrySet()
                    .removeIf(each -> !each.getValue().isCurrent() || !manifest.layers.contains(each.getKey()));
            requireNonNull(watcher).changedEverywhere();
        } else {
            AreaReader current = reader;
            List<Address> addresses = written.stream().map(Cell::address).toList();
            archive.submitAhead(unused -> current.forget(addresses));
            for (Cell cell : written) {
                if (counts(cell.layer())) {
                    requireNonNull(watcher).changed(requireNonNull(footprint(cell)));
                }
            }
        }
        written.clear();
        overflowed = false;
    }

    /** Whether an entity is in no layer, or in one that counts. */
    public boolean counts(LiveEntity entity) {
        return !(entity.owner instanceof Group group) || counts(group.cell().layer());
    }

    /** The box around all that bodies could ever stand on in a cell; null if there never was any. */
    public @Nullable Box footprint(Cell cell) {
        return finder(cell.layer())
                .footprint(cell.key(), cell.stored().footprint(), cell.stored().isInWorldFile());
    }

    /** Has the generators make their cells around an area, and keep them until the hold is closed. */
    public AreaHold hold(Box area) {
        AreaHold hold = new AreaHold(manifest, world);
        for (Basis basis : bases) {
            LayerGenerator generator = LayerGenerator.of(basis.layer);
            if (generator != null) {
                finder(basis.layer).squaresToGenerate(area).stream()
                        .filter(generator::covers)
                        .forEach(key -> hold.add(generator, key));
            }
        }
        return hold;
    }

    /** Has the store's worker read the cells over an area, and one block of a section of the open world file. */
    public Future<Found> read(Box area, Section section, CellKey block) {
        List<AreaReader.Source> sources = new ArrayList<>();
        for (Basis basis : bases) {
            finder(basis.layer).addSources(area, sources);
        }
        ContentSource file = worldFile.get();
        if (sources.isEmpty() && file == null) {
            return CompletableFuture.completedFuture(new Found(List.of(), new byte[0]));
        }
        AreaReader current = reader;
        return archive.submit(shelves -> new Found(current.read(sources, shelves), blockOf(file, section, block)));
    }

    /** Visits the footprint of every cell that counts, cut to a few cells around it. This waits for the worker. */
    public void forEachFootprint(Consumer<Box> visitor) {
        bases.forEach(basis -> finder(basis.layer).forEachFootprint(visitor));
    }

    @Override
    public void reviewed(Cell cell) {}

    @Override
    public void written(Cell cell) {
        Box footprint = footprint(cell);
        if (footprint == null) {
            return;
        }
        finder(cell.layer()).noteIfWide(cell.key(), footprint);
        if (!overflowed && written.add(cell) && written.size() > MOST_CHANGES_LISTED) {
            written.clear();
            overflowed = true;
        }
    }

    @Override
    public void unfiled(Group group) {
        requireNonNull(watcher).unfiled(group.root);
    }

    private boolean counts(Layer layer) {
        return configuration.rules().effectiveState(layer.name) == LayerState.ACTIVATED;
    }

    private boolean haveLayersChanged() {
        for (int i = 0; i < bases.size(); i++) {
            if (!bases.get(i).isOf(bases.get(i).layer)) {
                return true;
            }
        }
        return layersSeen != manifest.layers.size();
    }

    private AreaCells finder(Layer layer) {
        AreaCells finder = finders.get(layer);
        if (finder == null || !finder.isCurrent()) {
            finder = new AreaCells(layer);
            finders.put(layer, finder);
        }
        return finder;
    }

    private static byte[] blockOf(@Nullable ContentSource file, Section section, CellKey key) {
        try {
            return file == null ? new byte[0] : file.section(section, 0, key);
        } catch (StoreException | DamagedDataException theReaderDoesWithout) {
            return new byte[0];
        }
    }
}
