package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.option.Store;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One square of one layer: its line in the manifest, its aim, and what stands of it. */
final class Cell {
    final Layer layer;
    final CellKey key;
    final double size;
    final Tally tally = new Tally();

    /** Its aim. */
    boolean resident;

    int heldInPass;
    boolean listedAsWanted;
    boolean pinsGround;

    /** Standing groups that leave when it is released, and those that do not. */
    final List<Group> leavers = new ArrayList<>(0);

    final List<Group> parked = new ArrayList<>(0);

    /** Whether those two lists have been made true since it was let go. */
    boolean settled;

    /** Its line in the open world file, if it has one. */
    @Nullable
    Line base;

    boolean inMemory;
    boolean inVfs;

    /** Counts the writes to its log. */
    int changes;

    @Nullable
    Load load;

    @Nullable
    Fault fault;

    @Nullable
    ProxySlot proxy;

    /** Whether its last event was "loaded". */
    boolean announced;

    /** Whether it has left its grid. Queues may still hold it. */
    boolean gone;

    Task task = Task.NONE;

    /** The lanes that hold it, a bit each. */
    int lanes;

    /** From the nearest source. It only changes while no lane is ordered by it. */
    double distance;

    /** What it adds to the totals; null while it holds no group. */
    @Nullable
    CellState countedState;

    boolean countedFailed;

    /** How far the source was that last asked for it, when it was last let go, and how often it soon came back. */
    float wantedFrom;

    float letGoAt = Float.NEGATIVE_INFINITY;
    int returns;

    /** The revision of the settings under which those returns were counted. */
    int returnsRevision;

    Cell(Layer layer, CellKey key) {
        this.layer = layer;
        this.key = key;
        this.size = layer.grid.cellSize();
    }

    CellEvent.Square square() {
        return new CellEvent.Square(key.x() * size, key.z() * size, (key.x() + 1.0) * size, (key.z() + 1.0) * size);
    }

    Address address() {
        return new Address(layer.contentShelf, key);
    }

    Address proxyAddress() {
        return new Address(layer.proxyShelf, key);
    }

    /** The stores in which it has a log. */
    Set<Store> stores() {
        Set<Store> stores = EnumSet.noneOf(Store.class);
        if (inMemory) {
            stores.add(Store.MEMORY);
        }
        if (inVfs) {
            stores.add(Store.VFS);
        }
        return stores;
    }

    void noteStore(Store store) {
        inMemory |= store == Store.MEMORY;
        inVfs |= store == Store.VFS;
    }

    int standingCount() {
        return leavers.size() + parked.size();
    }

    /** A copy. */
    List<Group> standing() {
        List<Group> all = new ArrayList<>(leavers);
        all.addAll(parked);
        return all;
    }

    boolean isWhole() {
        return standingCount() == tally.groups;
    }

    ProxySlot proxySlot() {
        if (proxy == null) {
            proxy = new ProxySlot();
        }
        return proxy;
    }

    boolean hasAuthoredProxy() {
        return proxy != null && proxy.authoredRecords > 0;
    }

    /** How its proxy is derived; null if that is authored or there is none. */
    @Nullable
    Derivation derivation() {
        return tally.groups == 0 || hasAuthoredProxy() || (proxy != null && proxy.suppressed) ? null : layer.derivation;
    }

    int proxyRecords() {
        Derivation derivation = derivation();
        if (derivation != null) {
            return derivation.silhouette().boxCount((int) tally.groups);
        }
        return proxy == null ? 0 : proxy.authoredRecords;
    }

    long proxyBytes() {
        Derivation derivation = derivation();
        if (derivation != null) {
            return (long) derivation.boxBytes() * proxyRecords();
        }
        return proxy == null ? 0 : proxy.authoredBytes;
    }

    /** Rules 4 and 5. */
    boolean wantsProxy() {
        if (proxy == null || proxy.countedBytes == 0 || !proxy.inReach) {
            return false;
        }
        if (resident) {
            return !isWhole() && (proxy.covering || fault != null);
        }
        return tally.groups == 0 || parked.size() < tally.groups;
    }

    /** Whether its proxy is wanted and not up. */
    boolean lacksProxy() {
        return wantsProxy() && proxySlot().shown == null;
    }

    boolean hasFailed() {
        return fault != null || (proxy != null && proxy.fault != null);
    }

    boolean showsProxy() {
        return proxy != null && proxy.shown != null;
    }

    @Nullable
    String faultCause() {
        Fault latest = fault != null || proxy == null ? fault : proxy.fault;
        return latest == null ? null : latest.cause;
    }

    CellState state() {
        if (hasFailed()) {
            return CellState.FAILED;
        }
        if (resident) {
            return isWhole() ? CellState.RESIDENT : CellState.LOADING;
        }
        return leavers.isEmpty() ? CellState.RELEASED : CellState.RELEASING;
    }

    Task nextTask() {
        if (!resident && !settled && standingCount() > 0) {
            return Task.SETTLE;
        }
        if (showsProxy() && !wantsProxy()) {
            return Task.LOWER;
        }
        if (resident && !isWhole() && !Fault.isWaiting(fault)) {
            return Task.LOAD;
        }
        boolean proxyUnreadable = proxy != null && Fault.isWaiting(proxy.fault);
        if (!resident && !leavers.isEmpty()) {
            // Content that cannot be covered stays, since the alternative is a hole.
            return lacksProxy() && proxyUnreadable ? Task.NONE : Task.RELEASE;
        }
        return wantsProxy() && !proxySlot().isCurrent() && !proxyUnreadable ? Task.RAISE : Task.NONE;
    }

    /** Whether it differs from the world file, apart from changes that its standing groups have not stored yet. */
    boolean isChanged() {
        return inMemory || inVfs || (proxy != null && proxy.setByGame);
    }

    Line line() {
        return new Line(
                key,
                tally.groups,
                tally.entities,
                tally.bytes,
                proxy == null ? 0 : proxy.authoredRecords,
                proxy == null ? 0 : proxy.authoredBytes,
                proxy != null && proxy.suppressed,
                proxy != null && proxy.inBase,
                inVfs);
    }

    void cancelLoad() {
        if (load != null) {
            load.groups.cancel(false);
            load = null;
        }
    }

    String describe() {
        return "cell " + key + " of layer " + Values.describe(layer.name);
    }
}
