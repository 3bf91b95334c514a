package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Trail;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.option.Filing;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The layers and their cells. Whoever changes a cell has it {@linkplain #review reviewed}, and all else follows. */
final class Manifest {
    private static final Comparator<Layer> BY_NAME_AND_STOREY =
            Comparator.comparing((Layer layer) -> layer.name).thenComparingInt(layer -> layer.storey);

    final Trail outlooks = new Trail();
    final WorkQueues queues = new WorkQueues(outlooks);

    final List<Layer> layers = new ArrayList<>();

    final Set<Cell> failed = new LinkedHashSet<>();

    final Pyramids pyramids;
    final CellPacker packer = new CellPacker(this);

    double cellSize = Configuration.DEFAULT_CELL_SIZE;
    Torus torus = Torus.NONE;

    /** How the proxies of layers that do not exist yet will be derived. */
    @Nullable
    Derivation derivationOfNewLayers;

    /** Whether an aim was set by hand, so that the rule must be applied even if no source has moved. */
    boolean aimsStale;

    long residentCells;

    @Nullable
    GroundPort groundPort;

    /** Where content and proxies go for which no layer is named. */
    String fallbackLayer = Filing.DEFAULT_LAYER;

    /** Cell keys are fixed while a world file is open. */
    boolean worldIsOpen;

    private final Map<String, Map<Integer, Layer>> byName = new TreeMap<>();
    private final Set<String> layerNames = Collections.unmodifiableSet(byName.keySet());
    private final Archive archive;
    private final CellEvents events;

    private final World world;

    Manifest(Archive archive, CellEvents events, World world) {
        this.world = world;
        this.archive = archive;
        this.events = events;
        this.pyramids = new Pyramids(this, archive);
    }

    static String layerName(@Nullable String name) {
        if (name != null && name.isEmpty()) {
            throw InputException.expected("a layer's name", name).in("layer");
        }
        return name == null ? Filing.DEFAULT_LAYER : name;
    }

    String layerOr(@Nullable String name) {
        return name == null ? fallbackLayer : layerName(name);
    }

    Layer layer(String name) {
        return layer(name, 0);
    }

    Layer layer(String name, int storey) {
        Map<Integer, Layer> storeys = byName.get(name);
        Layer layer = storeys == null ? null : storeys.get(storey);
        if (layer == null) {
            Layer first = storey == 0 ? null : layer(name);
            layer = new Layer(
                    name, storey, first == null ? Cut.PLAIN.over(cellSize, torus) : first.lattice, archive, world);
            layer.derivation = first == null ? derivationOfNewLayers : first.derivation;
            byName.computeIfAbsent(name, unused -> new TreeMap<>()).put(storey, layer);
            layers.add(-Collections.binarySearch(layers, layer, BY_NAME_AND_STOREY) - 1, layer);
        }
        return layer;
    }

    /** That of a layer, or that which one of this name would start with. */
    Lattice lattice(String name) {
        return byName.containsKey(name) ? layer(name).lattice : Cut.PLAIN.over(cellSize, torus);
    }

    /** The cell in which a root belongs, made if need be. */
    Cell cellAt(String name, Transform root) {
        Layer first = layer(name);
        return cell(
                first.lattice.isStacked() ? layer(name, first.lattice.storey(root.y())) : first,
                first.lattice.square(root.x(), root.z()));
    }

    /** The same if it is in memory, without making anything. */
    @Nullable
    Cell existingCellAt(String name, Transform root) {
        Lattice lattice = lattice(name);
        Layer layer = existingLayer(name, lattice.storey(root.y()));
        return layer == null ? null : layer.grid.get(lattice.square(root.x(), root.z()));
    }

    /** That storey of a layer, without making it. */
    @Nullable
    Layer existingLayer(String name, int storey) {
        return byName.getOrDefault(name, Map.of()).get(storey);
    }

    /** A view, in order. */
    Set<String> layerNames() {
        return layerNames;
    }

    /** A copy: the storeys of one layer if it exists, or all for null. */
    List<Layer> layers(@Nullable String name) {
        return List.copyOf(
                name == null ? layers : byName.getOrDefault(name, Map.of()).values());
    }

    /** A copy of the layers, with the hidden ones of merged proxies after them. */
    List<Layer> withLevels() {
        return Stream.concat(layers.stream(), pyramids.upperLayers.stream()).toList();
    }

    /** Far from any source in an open world this waits for a page of the manifest, which may turn out unreadable. */
    @Nullable
    Cell find(Layer layer, CellKey key) {
        Cell cell = layer.grid.get(key);
        if (cell == null && layer.pages != null) {
            layer.pages.require(key);
            return layer.grid.get(key);
        }
        return cell;
    }

    /** Takes an idle cell out of its grid and out of the totals. */
    void forget(Cell cell) {
        cancelReads(cell);
        eraseProxy(cell);
        countProxy(cell, 0);
        countState(cell, null, false);
        cell.layer.tally.add(-cell.tally.groups, -cell.tally.entities, -cell.tally.bytes);
        cell.layer.grid.remove(cell.key);
        cell.gone = true;
    }

    /** The cell of a square, made if need be. The caller fills it and has it reviewed. */
    Cell cell(Layer layer, CellKey key) {
        Cell cell = find(layer, key);
        if (cell == null) {
            cell = new Cell(layer, key);
            cell.aim = isBeyondAllSources(layer) ? Aim.RELEASED : outlooks.aim(layer.name, cell);
            layer.grid.put(key, cell);
        }
        return cell;
    }

    void aim(Cell cell, Aim aim) {
        cell.aim = aim;
        cell.sorted = false;
    }

    /** Brings the totals, events and work of a cell in line with its state, and forgets it if nothing is left of it. */
    void review(Cell cell) {
        if (cell.gone) {
            return;
        }
        countProxy(cell, cell.proxyBytes());
        pyramids.review(cell);
        dropWhatIsNotNeeded(cell);
        pinGround(cell, cell.standingCount() > 0 || (cell.isResident() && cell.tally.groups > 0));
        countState(cell, cell.tally.groups == 0 ? null : cell.state(), cell.hasFailed());
        announceChanges(cell);
        if (cell.isResident() || (cell.proxy != null && cell.proxy.inReach)) {
            cell.listAsWanted();
        }
        queues.assign(cell, cell.nextTask());
        if (cell.tally.groups == 0
                && !cell.isResident()
                && cell.proxyRecords() == 0
                && cell.task == CellTask.NONE
                && cell.base == null
                && !cell.generated
                && !cell.frozen) {
            forget(cell);
        }
    }

    /** Empties a layer, whose groups have been let go of, and gives it a new grid on new shelves. */
    void reset(Layer layer, int contentShelf, Lattice lattice) {
        pyramids.drop(layer);
        List<Cell> cells = layer.grid.unpacked();
        cells.sort(Comparator.comparing(cell -> cell.key));
        for (Cell cell : cells) {
            cancelReads(cell);
            countProxy(cell, 0);
            countState(cell, null, false);
            if (cell.announcedActive) {
                announceActivity(cell);
            }
            if (cell.announced) {
                announce(cell);
            }
            pinGround(cell, false);
            queues.assign(cell, CellTask.NONE);
            cell.gone = true;
        }
        archive.dropShelf(layer.contentShelf);
        archive.dropShelf(layer.proxyShelf);
        layer.contentShelf = contentShelf;
        layer.proxyShelf = archive.newShelf();
        layer.lattice = lattice;
        layer.grid = new CellGrid(layer, lattice.size());
        layer.overhang = 0;
        layer.footprintOverhang = -1;
        if (layer.generator != null) {
            layer.generator.forgetCells();
        }
        layer.wanted.clear();
        layer.wide.clear();
        layer.pages = null;
        layer.filledCells = 0;
        layer.proxies = 0;
        layer.proxyBytes = 0;
        layer.tally.add(-layer.tally.groups, -layer.tally.entities, -layer.tally.bytes);
    }

    /** Takes back the making of a layer, of which nothing stands. */
    void remove(String name) {
        for (Layer layer : layers(name)) {
            reset(layer, archive.newShelf(), layer.lattice);
            layers.remove(layer);
        }
        byName.remove(name);
    }

    /** Removes from the store whatever proxy a cell has there. */
    void eraseProxy(Cell cell) {
        if (cell.proxy != null && cell.proxy.store != null) {
            archive.replace(cell.proxy.store, cell.proxyAddress(), new byte[0]);
            cell.proxy.store = null;
            cell.proxy.storedVersion = 0;
        }
    }

    /** Or in a hidden layer, whose proxies are for its {@link LevelSelector} to want. */
    private static boolean isBeyondAllSources(Layer layer) {
        return layer.proxyLevel > 0 || (layer.pages != null && layer.pages.enteringOutOfReach);
    }

    private void announceChanges(Cell cell) {
        if (cell.announcedActive && cell.aim != Aim.ACTIVE && cell.activeReleasable() == 0) {
            announceActivity(cell);
        }
        if (cell.isResident()
                ? !cell.announced && cell.tally.groups > 0 && cell.isWhole()
                : cell.announced && cell.releasable.isEmpty()) {
            announce(cell);
        }
        if (!cell.announcedActive && cell.announced && cell.isMeantToRun() && cell.isLive()) {
            announceActivity(cell);
        }
    }

    private void announceActivity(Cell cell) {
        cell.announcedActive = !cell.announcedActive;
        events.queueIfHeard(cell.announcedActive ? CellEvent.Kind.ACTIVATED : CellEvent.Kind.DEACTIVATED, cell);
    }

    /** A body at a cell's border needs the ground beyond it too. */
    private void pinGround(Cell cell, boolean needed) {
        float margin = !needed || !GroundLink.isKeptSolid(cell)
                ? -1
                : cell.footprint == null ? 0 : (float) BodySupport.WIDEST_MARGIN;
        if (groundPort != null && margin != cell.groundMargin) {
            if (margin >= 0) {
                groundPort.pin(cell.square(margin), 1);
            }
            if (cell.groundMargin >= 0) {
                groundPort.pin(cell.square(cell.groundMargin), -1);
            }
            cell.groundMargin = margin;
        }
    }

    private void announce(Cell cell) {
        cell.announced = !cell.announced;
        events.queue(cell.announced ? CellEvent.Kind.LOADED : CellEvent.Kind.RELEASED, cell, null);
    }

    /** A read holds its art until it is cancelled. */
    private static void cancelReads(Cell cell) {
        cell.cancelLoad();
        if (cell.proxy != null) {
            cell.proxy.cancelRead();
        }
    }

    private static void dropWhatIsNotNeeded(Cell cell) {
        if (!cell.isResident() || cell.isWhole()) {
            cell.cancelLoad();
            cell.fault = null;
        }
        if (cell.proxy != null && !cell.wantsProxy()) {
            cell.proxy.cancelRead();
            cell.proxy.fault = null;
            cell.proxy.covering = cell.proxy.shown != null;
        }
    }

    private void countProxy(Cell cell, long bytes) {
        if (cell.proxy == null && bytes == 0) {
            return;
        }
        ProxySlot proxy = cell.proxySlot();
        if ((bytes == 0) != (proxy.countedBytes == 0)) {
            cell.layer.proxies += bytes == 0 ? -1 : 1;
            proxy.inReach = bytes > 0 && !isBeyondAllSources(cell.layer) && outlooks.wantsProxy(cell.layer.name, cell);
        }
        cell.layer.proxyBytes += bytes - proxy.countedBytes;
        proxy.countedBytes = bytes;
    }

    private void countState(Cell cell, @Nullable CellState state, boolean hasFailed) {
        cell.layer.filledCells += (state == null ? 0 : 1) - (cell.countedState == null ? 0 : 1);
        residentCells += (state == CellState.RESIDENT ? 1 : 0) - (cell.countedState == CellState.RESIDENT ? 1 : 0);
        cell.countedState = state;
        if (hasFailed != cell.countedFailed) {
            cell.countedFailed = hasFailed;
            if (hasFailed) {
                failed.add(cell);
            } else {
                failed.remove(cell);
            }
        }
    }
}
