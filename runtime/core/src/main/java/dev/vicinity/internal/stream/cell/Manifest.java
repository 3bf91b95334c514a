package dev.vicinity.internal.stream.cell;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.OutlookHistory;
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

/** The layers and their cells, with the totals, the events and the work that follow from those. */
public final class Manifest {
    private static final double DEFAULT_CELL_SIZE = 64;
    private static final Comparator<Layer> BY_NAME_AND_STOREY =
            Comparator.comparing((Layer layer) -> layer.name).thenComparingInt(layer -> layer.storey);

    public final OutlookHistory outlooks = new OutlookHistory();
    public final WorkQueues queues = new WorkQueues(outlooks);

    public final List<Layer> layers = new ArrayList<>();

    public final Set<Cell> failed = new LinkedHashSet<>();

    /** The hidden layers of merged proxies. */
    public final List<Layer> upperLayers = new ArrayList<>();

    /** Counts each proxy that is shown as a group. */
    public final Tally shownProxies = new Tally();

    final Archive archive;
    final World world;

    public final CellPacker packer = new CellPacker(this);

    double cellSize = DEFAULT_CELL_SIZE;
    Torus torus = Torus.NONE;

    /** How the proxies of layers that do not exist yet will be derived. */
    @Nullable
    Derivation derivationOfNewLayers;

    /** Whether an aim was set by hand, so that the rule must be applied even if no source has moved. */
    boolean aimsStale;

    long residentCells;

    /** Whether a module supplies ground, which cannot wrap. */
    boolean hasGround;

    /** Where content and proxies go for which no layer is named. */
    String fallbackLayer = Filing.DEFAULT_LAYER;

    /** Cell keys are fixed while a world file is open. */
    boolean worldIsOpen;

    private final Map<String, Map<Integer, Layer>> byName = new TreeMap<>();
    private final Set<String> layerNames = Collections.unmodifiableSet(byName.keySet());
    public final CellEvents events;

    private final List<CellListener> listeners = new ArrayList<>();

    public Manifest(Archive archive, CellEvents events, World world) {
        this.world = world;
        this.archive = archive;
        this.events = events;
    }

    public static String layerName(@Nullable String name) {
        if (name != null && name.isEmpty()) {
            throw InputException.expected("a layer's name", name).in("layer");
        }
        return name == null ? Filing.DEFAULT_LAYER : name;
    }

    public String layerOr(@Nullable String name) {
        return name == null ? fallbackLayer : layerName(name);
    }

    public Layer layer(String name) {
        return layer(name, 0);
    }

    public Layer layer(String name, int storey) {
        Map<Integer, Layer> storeys = byName.get(name);
        Layer layer = storeys == null ? null : storeys.get(storey);
        if (layer == null) {
            Layer first = storey == 0 ? null : layer(name);
            layer = new Layer(name, storey, first == null ? Cut.PLAIN.over(cellSize, torus) : first.lattice, 0, this);
            layer.derivation = first == null ? derivationOfNewLayers : first.derivation;
            byName.computeIfAbsent(name, unused -> new TreeMap<>()).put(storey, layer);
            layers.add(-Collections.binarySearch(layers, layer, BY_NAME_AND_STOREY) - 1, layer);
        }
        return layer;
    }

    /** That of a layer, or that which one of this name would start with. */
    public Lattice lattice(String name) {
        return byName.containsKey(name) ? layer(name).lattice : Cut.PLAIN.over(cellSize, torus);
    }

    /** The cell in which a root belongs, made if need be. */
    public Cell cellAt(String name, Transform root) {
        Layer first = layer(name);
        return cell(
                first.lattice.isStacked() ? layer(name, first.lattice.storey(root.y())) : first,
                first.lattice.square(root.x(), root.z()));
    }

    /** The same if it is in memory, without making anything. */
    public @Nullable Cell existingCellAt(String name, Transform root) {
        Lattice lattice = lattice(name);
        Layer layer = existingLayer(name, lattice.storey(root.y()));
        return layer == null ? null : layer.grid.get(lattice.square(root.x(), root.z()));
    }

    /** That storey of a layer, without making it. */
    public @Nullable Layer existingLayer(String name, int storey) {
        return byName.getOrDefault(name, Map.of()).get(storey);
    }

    /** A view, in order. */
    public Set<String> layerNames() {
        return layerNames;
    }

    /** A copy: the storeys of one layer if it exists, or all for null. */
    public List<Layer> layers(@Nullable String name) {
        return List.copyOf(
                name == null ? layers : byName.getOrDefault(name, Map.of()).values());
    }

    /** A copy of the layers, with the hidden ones of merged proxies after them. */
    public List<Layer> withLevels() {
        return Stream.concat(layers.stream(), upperLayers.stream()).toList();
    }

    /** Far from any source in an open world this waits for a page of the manifest, which may turn out unreadable. */
    public @Nullable Cell find(Layer layer, CellKey key) {
        Cell cell = layer.grid.get(key);
        if (cell == null && layer.pages != null) {
            layer.pages.require(key);
            return layer.grid.get(key);
        }
        return cell;
    }

    /** Takes an idle cell out of its grid and out of the totals. */
    public void forget(Cell cell) {
        if (cell.proxy() != null) {
            cell.proxy().erase();
        }
        retire(cell);
        cell.layer().tally.add(-cell.groups(), -cell.entities(), -cell.bytes());
        cell.layer().grid.remove(cell.key());
    }

    /** The cell of a square, made if need be. A new one is forgotten at its first review, unless it has been filled by then. */
    public Cell cell(Layer layer, CellKey key) {
        Cell cell = find(layer, key);
        if (cell == null) {
            cell = new Cell(layer, key);
            cell.takeAim(layer.isBeyondAllSources() ? Aim.RELEASED : outlooks.aim(layer.name, cell));
            layer.grid.put(key, cell);
        }
        return cell;
    }

    public void listen(CellListener listener) {
        listeners.add(listener);
    }

    public void stopListening(CellListener listener) {
        listeners.remove(listener);
    }

    /** Between the pieces of a bulk call, so that memory stays bounded. Any idle cell that the caller holds may be gone afterwards. */
    public void keepPace() {
        archive.keepPace();
        packer.packIfDue();
    }

    /** The caller gives each layer its new lattice. */
    public void setGrid(double newCellSize, Torus newTorus) {
        cellSize = newCellSize;
        torus = newTorus;
        aimsStale = true;
    }

    public void setAimsStale(boolean stale) {
        aimsStale = stale;
    }

    public void deriveNewLayers(@Nullable Derivation derivation) {
        derivationOfNewLayers = derivation;
    }

    public void setFallbackLayer(String name) {
        fallbackLayer = layerName(name);
    }

    public void setWorldIsOpen(boolean open) {
        worldIsOpen = open;
    }

    public void setHasGround(boolean has) {
        hasGround = has;
    }

    /** Brings the totals, events and work of a cell in line with its state, and forgets it if nothing is left of it. */
    void review(Cell cell) {
        countProxy(cell, cell.proxyBytes());
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).reviewed(cell);
        }
        cell.dropReads(false);
        countState(cell, cell.groups() == 0 ? null : cell.state(), cell.hasFailed());
        events.review(cell);
        if (cell.isWanted() || cell.isProxyInReach()) {
            cell.listAsWanted();
        }
        queues.assign(cell, CellTask.nextFor(cell));
        if (cell.groups() == 0
                && !cell.isWanted()
                && cell.proxyRecords() == 0
                && cell.task() == CellTask.NONE
                && !cell.stored().isInWorldFile()
                && !cell.stored().generated
                && !cell.isFrozen()) {
            forget(cell);
        }
    }

    /** Empties a layer, whose groups and proxies have been taken out of the books, and gives it a new grid on new shelves. */
    public void reset(Layer layer, int contentShelf, Lattice lattice) {
        listeners.forEach(listener -> listener.resetting(layer));
        List<Cell> cells = layer.grid.unpacked();
        cells.sort(Comparator.comparing(Cell::key));
        for (Cell cell : cells) {
            retire(cell);
            events.announceGone(cell);
            queues.assign(cell, CellTask.NONE);
        }
        layer.reset(contentShelf, lattice);
    }

    /** Takes back the making of a layer, of which nothing stands. */
    public void remove(String name) {
        for (Layer layer : layers(name)) {
            reset(layer, archive.newShelf(), layer.lattice);
            layers.remove(layer);
        }
        byName.remove(name);
    }

    public double cellSize() {
        return cellSize;
    }

    public Torus torus() {
        return torus;
    }

    public @Nullable Derivation derivationOfNewLayers() {
        return derivationOfNewLayers;
    }

    public boolean areAimsStale() {
        return aimsStale;
    }

    public long residentCells() {
        return residentCells;
    }

    public String fallbackLayer() {
        return fallbackLayer;
    }

    public boolean worldIsOpen() {
        return worldIsOpen;
    }

    public boolean hasGround() {
        return hasGround;
    }

    private void retire(Cell cell) {
        cell.dropReads(true);
        countProxy(cell, 0);
        countState(cell, null, false);
        cell.markGone();
    }

    private static void countProxy(Cell cell, long bytes) {
        if (cell.proxy() != null || bytes > 0) {
            cell.proxySlot().count(bytes);
        }
    }

    private void countState(Cell cell, @Nullable CellState state, boolean hasFailed) {
        cell.layer().filledCells += (state == null ? 0 : 1) - (cell.counted() == null ? 0 : 1);
        residentCells += (state == CellState.RESIDENT ? 1 : 0) - (cell.counted() == CellState.RESIDENT ? 1 : 0);
        cell.setCounted(state);
        if (hasFailed) {
            failed.add(cell);
        } else if (!failed.isEmpty()) {
            failed.remove(cell);
        }
    }
}
