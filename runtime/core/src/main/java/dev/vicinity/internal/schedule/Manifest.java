package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.internal.residency.Trail;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Grid;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.option.Filing;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The layers and their cells. Whoever changes a cell has it {@linkplain #review reviewed}, and all else follows. */
final class Manifest {
    final Trail trail = new Trail();
    final Agenda agenda = new Agenda(trail);

    /** By name. */
    final List<Layer> layers = new ArrayList<>();

    final Set<Cell> failed = new LinkedHashSet<>();

    double cellSize = Configuration.DEFAULT_CELL_SIZE;

    /** How the proxies of layers that do not exist yet will be derived. */
    @Nullable
    Derivation derivationOfNewLayers;

    /** Whether an aim was set by hand, so that the rule must be applied even if no source has moved. */
    boolean aimsStale;

    long residentCells;

    @Nullable
    Footing footing;

    /** Where content and proxies go for which no layer is named. */
    String fallbackLayer = Filing.DEFAULT_LAYER;

    /** Cell keys are fixed while a world file is open. */
    boolean worldIsOpen;

    private final Map<String, Layer> byName = new TreeMap<>();
    private final Set<String> layerNames = Collections.unmodifiableSet(byName.keySet());
    private final Archive archive;
    private final Events events;

    Manifest(Archive archive, Events events) {
        this.archive = archive;
        this.events = events;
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
        Layer layer = byName.get(name);
        if (layer == null) {
            layer = new Layer(name, cellSize, archive);
            layer.derivation = derivationOfNewLayers;
            byName.put(name, layer);
            layers.clear();
            layers.addAll(byName.values());
        }
        return layer;
    }

    /** A view, in order. */
    Set<String> layerNames() {
        return layerNames;
    }

    /** A copy: the one layer if it exists, or all for null. */
    List<Layer> layers(@Nullable String name) {
        return layers.stream()
                .filter(layer -> name == null || layer.name.equals(name))
                .toList();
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
            cell.resident = wasWanted(cell, false);
            layer.grid.put(key, cell);
        }
        return cell;
    }

    void aim(Cell cell, boolean resident) {
        cell.resident = resident;
        cell.settled = false;
    }

    /** Brings the totals, events and work of a cell in line with its state, and forgets it if nothing is left of it. */
    void review(Cell cell) {
        if (cell.gone) {
            return;
        }
        countProxy(cell, cell.proxyBytes());
        dropWhatIsNotNeeded(cell);
        pinGround(cell, cell.standingCount() > 0 || (cell.resident && cell.tally.groups > 0));
        countState(cell, cell.tally.groups == 0 ? null : cell.state(), cell.hasFailed());
        if (cell.resident
                ? !cell.announced && cell.tally.groups > 0 && cell.isWhole()
                : cell.announced && cell.leavers.isEmpty()) {
            announce(cell);
        }
        if (!cell.listedAsWanted && (cell.resident || (cell.proxy != null && cell.proxy.inReach))) {
            cell.listedAsWanted = true;
            cell.layer.wanted.add(cell);
        }
        agenda.assign(cell, cell.nextTask());
        if (cell.tally.groups == 0
                && !cell.resident
                && !cell.hasAuthoredProxy()
                && cell.task == Task.NONE
                && cell.base == null) {
            forget(cell);
        }
    }

    /** Empties a layer, whose groups have been let go of, and gives it a new grid on new shelves. */
    void reset(Layer layer, int contentShelf) {
        List<Cell> cells = layer.grid.all();
        cells.sort(Comparator.comparing(cell -> cell.key));
        for (Cell cell : cells) {
            cell.cancelLoad();
            if (cell.proxy != null) {
                cell.proxy.cancelRead();
            }
            countProxy(cell, 0);
            countState(cell, null, false);
            if (cell.announced) {
                announce(cell);
            }
            pinGround(cell, false);
            agenda.assign(cell, Task.NONE);
            cell.gone = true;
        }
        archive.dropShelf(layer.contentShelf);
        archive.dropShelf(layer.proxyShelf);
        layer.contentShelf = contentShelf;
        layer.proxyShelf = archive.newShelf();
        layer.grid = new Grid<>(cellSize);
        layer.wanted.clear();
        layer.wide.clear();
        layer.pages = null;
        layer.filledCells = 0;
        layer.proxies = 0;
        layer.proxyBytes = 0;
        layer.tally.add(-layer.tally.groups, -layer.tally.entities, -layer.tally.bytes);
    }

    /** Removes from the store whatever proxy a cell has there. */
    void eraseProxy(Cell cell) {
        if (cell.proxy != null && cell.proxy.store != null) {
            archive.replace(cell.proxy.store, cell.proxyAddress(), new byte[0]);
            cell.proxy.store = null;
            cell.proxy.storedVersion = 0;
        }
    }

    private boolean wasWanted(Cell cell, boolean proxy) {
        return (cell.layer.pages == null || !cell.layer.pages.enteringOutOfReach)
                && trail.wants(cell.layer.name, cell.key, cell.size, proxy);
    }

    private void pinGround(Cell cell, boolean needed) {
        if (footing != null && needed != cell.pinsGround) {
            cell.pinsGround = needed;
            footing.pin(cell.square(), needed ? 1 : -1);
        }
    }

    private void announce(Cell cell) {
        cell.announced = !cell.announced;
        events.queue(cell.announced ? CellEvent.Kind.LOADED : CellEvent.Kind.RELEASED, cell, null);
    }

    private static void dropWhatIsNotNeeded(Cell cell) {
        if (!cell.resident || cell.isWhole()) {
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
            proxy.inReach = bytes > 0 && wasWanted(cell, true);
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
