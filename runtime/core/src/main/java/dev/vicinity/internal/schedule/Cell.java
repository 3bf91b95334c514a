package dev.vicinity.internal.schedule;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Address;
import dev.vicinity.option.Store;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One square of one layer: its line in the manifest, its aim, and what stands of it. */
final class Cell implements Place {
    final Layer layer;
    final CellKey key;
    final double size;
    final Tally tally = new Tally();

    Aim aim = Aim.RELEASED;

    /** The most that any claim asked of it in the pass that last held it. */
    Aim asked = Aim.RELEASED;

    int heldInPass;
    boolean listedAsWanted;
    /** How far around its square it keeps the ground solid, in metres; negative if it does not. */
    float groundMargin = -1;

    /** Standing groups that leave when it is released, and those that do not. */
    final List<Group> releasable = new ArrayList<>(0);

    final List<Group> parked = new ArrayList<>(0);

    /** How many in each of those lists are not active, and where the search for one that is to be switched goes on. */
    int inactiveReleasable;

    int inactiveParked;
    int cursor;

    /** How many of its groups are dormant. */
    int beingEdited;

    /** In a swap of layers: whether it stays as it is shown, or is kept from being shown, until its square's turn. */
    boolean frozen;

    boolean masked;

    /** Whether its layer's generator has filled it, and whether it still holds exactly what that made. */
    boolean generated;

    boolean pristine;

    /** In a measured layer, around all that it holds. */
    @Nullable
    Box bounds;

    /** Around all the colliders that it has held. */
    @Nullable
    Box footprint;

    /** Whether those two lists have been made true since it was let go. */
    boolean sorted;

    /** Its line in the open world file, if it has one. */
    @Nullable
    Line base;

    boolean inMemory;
    boolean inVfs;

    /** Counts the writes to its log. */
    int changes;

    @Nullable
    CellLoad load;

    @Nullable
    RecentAdditions additions;

    @Nullable
    ReadFault fault;

    @Nullable
    ProxySlot proxy;

    /** Whether its last event was "loaded". */
    boolean announced;

    boolean announcedActive;

    /** Whether it has left its grid. Queues may still hold it. */
    boolean gone;

    CellTask task = CellTask.NONE;

    /** The lanes that hold it, a bit each. */
    int queueBits;

    /** From the nearest source. It only changes while no lane is ordered by it. */
    double distance;

    float priority;

    /** What it adds to the totals; null while it holds no group. */
    @Nullable
    CellState countedState;

    boolean countedFailed;

    /** How far the source was that last asked for it, when it was last let go, and how often it soon came back. */
    float wantedFrom;

    float releasedAt = Float.NEGATIVE_INFINITY;
    int returns;

    /** The revision of the settings under which those returns were counted. */
    int returnsRevision;

    Cell(Layer layer, CellKey key) {
        this.layer = layer;
        this.key = key;
        this.size = layer.grid.cellSize();
    }

    @Override
    public CellKey key() {
        return key;
    }

    @Override
    public Lattice lattice() {
        return layer.lattice;
    }

    @Override
    public int storey() {
        return layer.storey;
    }

    @Override
    public @Nullable Box content() {
        return bounds;
    }

    @Override
    public Box visibleBox() {
        return layer.visibleBox(key, bounds);
    }

    Box squareBox() {
        return layer.box(key, -Limits.COORDINATE, Limits.COORDINATE);
    }

    String keyText() {
        return layer.lattice.text(key, layer.storey);
    }

    boolean isResident() {
        return aim != Aim.RELEASED;
    }

    /** Whether its groups are to be drawn and updated. */
    boolean isMeantToRun() {
        return aim == Aim.ACTIVE && !masked;
    }

    int activeReleasable() {
        return releasable.size() - inactiveReleasable;
    }

    /** Whether all its groups stand and are active. */
    boolean isLive() {
        return isWhole() && inactiveReleasable + inactiveParked == 0;
    }

    void listAsWanted() {
        if (!listedAsWanted) {
            listedAsWanted = true;
            layer.wanted.add(this);
        }
    }

    CellEvent.Square square() {
        return square(0);
    }

    CellEvent.Square square(double margin) {
        return new CellEvent.Square(
                key.x() * size - margin,
                key.z() * size - margin,
                (key.x() + 1.0) * size + margin,
                (key.z() + 1.0) * size + margin);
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
        return releasable.size() + parked.size();
    }

    /** A copy. */
    List<Group> standing() {
        List<Group> all = new ArrayList<>(releasable);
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
        if (layer.proxyLevel > 0) {
            return proxy != null && proxy.mergedBytes > 0 ? layer.derivation : null;
        }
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
            return derivation.bytes(proxyRecords(), proxy == null ? 0 : proxy.mergedBytes);
        }
        return proxy == null ? 0 : proxy.authoredBytes;
    }

    /** Rules 4 and 5. */
    boolean wantsProxy() {
        if (frozen) {
            return showsProxy();
        }
        if (proxy == null || proxy.countedBytes == 0 || !proxy.inReach) {
            return false;
        }
        if (aim == Aim.ACTIVE) {
            return !isLive() && (proxy.covering || fault != null);
        }
        return tally.groups == 0 || parked.size() - inactiveParked < tally.groups;
    }

    /** Whether its proxy is wanted and not up. */
    boolean lacksProxy() {
        return !masked && wantsProxy() && proxySlot().shown == null;
    }

    boolean hasFailed() {
        return fault != null || (proxy != null && proxy.fault != null);
    }

    boolean showsProxy() {
        return proxy != null && proxy.shown != null;
    }

    @Nullable
    String faultCause() {
        ReadFault latest = fault != null || proxy == null ? fault : proxy.fault;
        return latest == null ? null : latest.cause;
    }

    CellState state() {
        if (hasFailed()) {
            return CellState.FAILED;
        }
        if (isResident()) {
            return isWhole() ? CellState.RESIDENT : CellState.LOADING;
        }
        return releasable.isEmpty() ? CellState.RELEASED : CellState.RELEASING;
    }

    CellTask nextTask() {
        if (frozen) {
            return CellTask.NONE;
        }
        if (aim != Aim.ACTIVE && !sorted && standingCount() > 0) {
            return CellTask.SORT_GROUPS;
        }
        if (showsProxy() && !wantsProxy()) {
            return CellTask.HIDE_PROXY;
        }
        boolean proxyUnreadable = proxy != null && ReadFault.isWaiting(proxy.fault);
        // Content that cannot be covered stays, since the alternative is a hole.
        boolean mayGo = !(proxyUnreadable && lacksProxy());
        if (aim == Aim.LOADED && activeReleasable() > 0 && mayGo) {
            return CellTask.DEACTIVATE;
        }
        if (isMeantToRun() && inactiveReleasable + inactiveParked > 0) {
            return CellTask.ACTIVATE;
        }
        if (isResident() && !isWhole() && !ReadFault.isWaiting(fault)) {
            return CellTask.LOAD;
        }
        if (!isResident() && !releasable.isEmpty()) {
            return mayGo ? CellTask.RELEASE : CellTask.NONE;
        }
        return !masked && wantsProxy() && !proxySlot().isCurrent() && !proxyUnreadable ? CellTask.SHOW_PROXY : CellTask.NONE;
    }

    /** Whether it differs from the world file, apart from changes that its standing groups have not stored yet. */
    boolean isChanged() {
        boolean newlyGenerated = generated && (base == null || !base.notes().generated());
        return (!pristine && (inMemory || inVfs || newlyGenerated)) || (proxy != null && proxy.setByGame);
    }

    Line line() {
        return new Line(
                key,
                tally.groups,
                tally.entities,
                tally.bytes,
                proxy == null ? 0 : proxy.authoredRecords,
                proxy == null ? 0 : derivation() == null ? proxy.authoredBytes : proxy.mergedBytes,
                proxy != null && proxy.suppressed,
                proxy != null && proxy.inBase,
                inVfs,
                generated || bounds != null || footprint != null
                        ? new Line.Notes(generated, bounds, footprint)
                        : Line.Notes.NONE);
    }

    void cancelLoad() {
        if (load != null) {
            load.groups.cancel(false);
            load = null;
        }
    }

    String describe() {
        return (layer.proxyLevel == 0 ? "cell " : "level " + layer.proxyLevel + " block ") + keyText() + " of layer "
                + Values.describe(layer.name);
    }
}
