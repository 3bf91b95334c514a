package dev.vicinity.internal.stream.cell;

import dev.vicinity.info.CellState;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.OutlookHistory;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.port.Tally;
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
import org.jspecify.annotations.Nullable;

/** All layers and their cells, with the totals, the events and the queued work that follow from the cells' states. */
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

    /** The shown proxies, each counted as one group. */
    public final Tally shownProxies = new Tally();

    final Archive archive;
    final World world;

    public final CellPacker packer = new CellPacker(this);

    private Lattice grid = Lattice.of(DEFAULT_CELL_SIZE);

    /** How the proxies of layers that do not exist yet will be derived. */
    private @Nullable Derivation derivationOfNewLayers;

    /** Whether a cell's aim was set outside the rule, so that the rule must be applied even if no source has moved. */
    boolean aimsStale;

    private long residentCells;

    /** Whether a module supplies ground, which cannot wrap. */
    private boolean hasGround;

    /** The layer for content and proxies that name none. */
    private String fallbackLayer = Filing.DEFAULT_LAYER;

    /** Cell keys are fixed while a world file is open. */
    private boolean worldIsOpen;

    private final Map<String, Map<Integer, Layer>> byName = new TreeMap<>();
    private final Set<String> layerNames = Collections.unmodifiableSet(byName.keySet());
    public final CellEvents events;

    private final List<CellListener> listeners = new ArrayList<>();

    private Authority authority = Authority.ALONE;
    private long accessRevision;

    public Manifest(Archive archive, CellEvents events, World world) {
        this.archive = archive;
        this.events = events;
        this.world = world;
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

    /** A sorted view of the names. */
    public Set<String> layerNames() {
        return layerNames;
    }

    /** A sorted copy of the names, but for those of {@linkplain Layer#isHidden hidden} layers. */
    public List<String> namesOfGamesLayers() {
        return layerNames.stream().filter(name -> !layer(name).isHidden()).toList();
    }

    public Layer layer(String name) {
        return layer(name, 0);
    }

    public Layer layer(String name, int storey) {
        Map<Integer, Layer> storeys = byName.get(name);
        Layer layer = storeys == null ? null : storeys.get(storey);
        if (layer == null) {
            Layer first = storey == 0 ? null : layer(name);
            layer = new Layer(name, storey, first == null ? grid : first.lattice, 0, this);
            layer.derivation = first == null ? derivationOfNewLayers : first.derivation;
            byName.computeIfAbsent(name, unused -> new TreeMap<>()).put(storey, layer);
            layers.add(-Collections.binarySearch(layers, layer, BY_NAME_AND_STOREY) - 1, layer);
        }
        return layer;
    }

    /** One storey of a layer, or null. This makes nothing. */
    public @Nullable Layer existingLayer(String name, int storey) {
        return byName.getOrDefault(name, Map.of()).get(storey);
    }

    /** The layer whose content lies on a shelf; null if that has been emptied since. */
    public @Nullable Layer layerOn(int shelf) {
        for (int i = 0; i < layers.size(); i++) {
            if (layers.get(i).contentShelf == shelf) {
                return layers.get(i);
            }
        }
        return null;
    }

    /** A copy of the storeys of one layer, or of all layers for null. */
    public List<Layer> layers(@Nullable String name) {
        return List.copyOf(
                name == null ? layers : byName.getOrDefault(name, Map.of()).values());
    }

    /** A copy of the layers, with the hidden ones of merged proxies after them. */
    public List<Layer> withLevels() {
        List<Layer> all = new ArrayList<>(layers);
        all.addAll(upperLayers);
        return all;
    }

    /** The lattice of a layer, or the one that a new layer of this name would start with. */
    public Lattice lattice(String name) {
        return byName.containsKey(name) ? layer(name).lattice : grid;
    }

    /** A square's cell, or null. In an open world this may wait for a page, which may turn out unreadable. */
    public @Nullable Cell find(Layer layer, CellKey key) {
        Cell cell = layer.grid.get(key);
        if (cell == null && layer.pages != null) {
            layer.pages.require(key);
            return layer.grid.get(key);
        }
        return cell;
    }

    /** The cell of a square, made if need be. A new one is forgotten at its first review, unless it has been filled by then. */
    public Cell cell(Layer layer, CellKey key) {
        Cell cell = find(layer, key);
        if (cell == null) {
            cell = new Cell(layer, key);
            cell.takeAim(layer.proxyLevel > 0 ? Aim.RELEASED : outlooks.aim(layer.name, cell));
            layer.grid.put(key, cell);
        }
        return cell;
    }

    /** The cell in which a root belongs, made if need be. */
    public Cell cellAt(String name, Transform root) {
        Layer first = layer(name);
        return cell(
                first.lattice.isStacked() ? layer(name, first.lattice.storey(root.y())) : first,
                first.lattice.square(root.x(), root.z()));
    }

    /** The cell in which a root belongs, if it is in memory. This makes nothing. */
    public @Nullable Cell existingCellAt(String name, Transform root) {
        Lattice lattice = lattice(name);
        Layer layer = existingLayer(name, lattice.storey(root.y()));
        return layer == null ? null : layer.grid.get(lattice.square(root.x(), root.z()));
    }

    /** See {@link Cell#review}. */
    void review(Cell cell) {
        countProxy(cell, cell.proxyBytes());
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).reviewed(cell);
        }
        cell.dropUnneededReads();
        countState(cell, cell.groups() == 0 ? null : cell.state(), cell.hasFailed());
        events.review(cell);
        if (cell.isContentOrProxyWanted()) {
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

    /** Takes an idle cell out of its grid and out of the totals. */
    public void forget(Cell cell) {
        if (cell.proxy() != null) {
            cell.proxy().erase();
        }
        retire(cell);
        cell.layer().tally.add(-cell.groups(), -cell.entities(), -cell.bytes());
        cell.layer().grid.remove(cell.key());
    }

    /** Gives a layer an empty grid and new shelves. The caller has taken its groups and shown proxies. */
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

    /** Undoes the making of a layer, of which nothing stands. */
    public void remove(String name) {
        for (Layer layer : layers(name)) {
            reset(layer, archive.newShelf(), layer.lattice);
            layers.remove(layer);
        }
        byName.remove(name);
    }

    /** Bounds memory between the pieces of a bulk call. An idle cell that the caller holds may be gone then. */
    public void keepPace() {
        archive.keepPace();
        packer.packIfDue();
    }

    void tellWritten(Cell cell) {
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).written(cell);
        }
    }

    void tellAppended(Cell cell, LogEntry entry) {
        for (int i = 0; i < listeners.size(); i++) {
            listeners.get(i).appended(cell, entry);
        }
    }

    void tellRewritten(Cell cell) {
        listeners.forEach(listener -> listener.rewritten(cell));
    }

    void tellFiled(Group group) {
        listeners.forEach(listener -> listener.filed(group));
    }

    void tellUnfiled(Group group) {
        listeners.forEach(listener -> listener.unfiled(group));
    }

    public Authority authority() {
        return authority;
    }

    /** Whether no other process has a say in the content. */
    public boolean isAlone() {
        return authority == Authority.ALONE;
    }

    public Authority.Access access(Layer layer, Place place) {
        return authority.access(layer.name, place);
    }

    public boolean isOpen(Cell cell) {
        return access(cell.layer(), cell) == Authority.Access.OPEN;
    }

    public void setAuthority(Authority other) {
        authority = other;
        noteAccessChanged();
    }

    /** Has the rule applied again, since the authority has opened or closed some squares. */
    public void noteAccessChanged() {
        accessRevision++;
        aimsStale = true;
    }

    public long accessRevision() {
        return accessRevision;
    }

    /** Whether a cell's groups may come to stand. If not, the authority is asked for it. */
    public boolean admits(Cell cell) {
        if (isOpen(cell)) {
            return true;
        }
        authority.ask(cell.layer().name, cell);
        return false;
    }

    public void listen(CellListener listener) {
        listeners.add(listener);
    }

    public void stopListening(CellListener listener) {
        listeners.remove(listener);
    }

    /** The world's plain cells, from which each layer's are cut. */
    public Lattice grid() {
        return grid;
    }

    public double cellSize() {
        return grid.size();
    }

    public Torus torus() {
        return grid.torus();
    }

    /** The caller gives each layer its new lattice. */
    public void setGrid(Lattice newGrid) {
        grid = newGrid;
        aimsStale = true;
    }

    public @Nullable Derivation derivationOfNewLayers() {
        return derivationOfNewLayers;
    }

    public void deriveNewLayers(@Nullable Derivation derivation) {
        derivationOfNewLayers = derivation;
    }

    public boolean areAimsStale() {
        return aimsStale;
    }

    public void setAimsStale(boolean stale) {
        aimsStale = stale;
    }

    public String fallbackLayer() {
        return fallbackLayer;
    }

    public void setFallbackLayer(String name) {
        fallbackLayer = layerName(name);
    }

    public boolean worldIsOpen() {
        return worldIsOpen;
    }

    public void setWorldIsOpen(boolean open) {
        worldIsOpen = open;
    }

    public boolean hasGround() {
        return hasGround;
    }

    public void setHasGround(boolean has) {
        hasGround = has;
    }

    public long residentCells() {
        return residentCells;
    }

    private void retire(Cell cell) {
        cell.dropAllReads();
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
