package dev.vicinity.internal.stream.cell;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.stream.port.ReadFault;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;
import org.jspecify.annotations.Nullable;

/**
 * One square of one layer. Every method that changes it ends in a {@linkplain #review review}, so its totals, its events and its
 * task always follow from its state.
 *
 * <p>The residency rule sets its {@link Aim}, and steps work toward it, one {@link CellTask} at a time:
 *
 * <pre>
 * state      holds while                            is left when
 * RELEASED   not wanted, and no group is to leave   the rule wants it: LOADING
 * LOADING    wanted, and not all groups stand       the last group lands: RESIDENT
 * RESIDENT   wanted, and all groups stand           a group is added: LOADING
 * RELEASING  not wanted, and groups are to leave    the last leaves: RELEASED; the rule wants it: LOADING or RESIDENT
 * FAILED     its groups or proxy could not be read  a retry succeeds, or what failed is no longer wanted
 * </pre>
 *
 * A LOADING or RESIDENT cell that the rule stops wanting is RELEASING, or RELEASED if nothing stands.
 */
public final class Cell implements Place {
    /**
     * The cell's part in a swap of layers, until the swap reaches its square. A frozen cell is outgoing and stays as it
     * is shown. A masked cell is incoming and is kept from showing.
     */
    private record SwapHold(boolean frozen, boolean masked) {}

    private static final SwapHold NO_SWAP = new SwapHold(false, false);

    private final Layer layer;
    private final CellKey key;

    /** The layer's when the cell was made. The cell's last events may come after the layer has got another. */
    private final Lattice madeIn;

    private final CellContent stored = new CellContent();
    private StandingGroups standing = StandingGroups.NONE;
    private Aim aim = Aim.RELEASED;

    /** The highest aim that any claim asked for in the pass of the rule numbered {@link #askedInPass}. */
    private Aim asked = Aim.RELEASED;

    private int askedInPass;
    private boolean listedAsWanted;

    /** Whether the groups have been sorted into releasable and parked, or refiled, since the aim changed. */
    private boolean sorted;

    private SwapHold swap = NO_SWAP;
    private @Nullable CellLoad load;
    private @Nullable ReadFault fault;
    private @Nullable RecentAdditions additions;
    private @Nullable ProxySlot proxy;
    private CellQueue.@Nullable Entry queued;
    private @Nullable LoadHistory history;

    /** The aim that the cell's events have told the game of so far. */
    private Aim announced = Aim.RELEASED;

    /** The state in which the totals count the cell; null while it holds no group. */
    private @Nullable CellState counted;

    /** How many {@linkplain #change changes} are under way. The review waits until there is none. */
    private int changing;

    /** Whether the cell has left its grid. Queues may still hold it. */
    private boolean gone;

    public Cell(Layer layer, CellKey key) {
        this.layer = layer;
        this.key = key;
        this.madeIn = layer.lattice;
    }

    /** Brings the totals, the events and the task up to date, and forgets a cell that is empty and unwanted. */
    public void review() {
        if (changing == 0 && !gone) {
            layer.manifest.review(this);
        }
    }

    /** Makes several changes with one review. No hook may run among them, since it would see stale totals. */
    public void change(Runnable changes) {
        beginChange();
        try {
            changes.run();
        } finally {
            endChange();
        }
    }

    public void beginChange() {
        changing++;
    }

    public void endChange() {
        changing--;
        review();
    }

    /** Whether it stays released though that aim is asked of it, because another process has the say. That one is then asked for it. */
    public boolean refuses(Aim newAim) {
        return aim == Aim.RELEASED && newAim != Aim.RELEASED && !layer.manifest.admits(this);
    }

    public void setAim(Aim newAim) {
        takeAim(newAim);
        review();
    }

    /** Notes the aim that one claim asks for in a pass of the rule. The cell's own aim is set when the pass ends. */
    public void ask(Aim byClaim, double distance, int pass) {
        // Storing a reference costs more than comparing it.
        if (byClaim != asked && (askedInPass != pass || asked.isBelow(byClaim))) {
            asked = byClaim;
        }
        if (aim == Aim.RELEASED) {
            history().noteWantedFrom(distance);
        }
        askedInPass = pass;
        listAsWanted();
    }

    public Aim askedIn(int pass) {
        return askedInPass == pass ? asked : Aim.RELEASED;
    }

    public void setSorted(boolean nowSorted) {
        sorted = nowSorted;
        additions = nowSorted ? null : additions;
        review();
    }

    public void beginLoad(CellLoad read) {
        load = read;
    }

    /** Counts a group that is read by itself. The cell stays in memory for it, on solid ground. */
    public void expect(int change) {
        standingToChange().expected += change;
        review();
    }

    public void cancelLoad() {
        dropLoad();
        review();
    }

    /** Null clears the fault, once a group has landed. */
    public void setFault(@Nullable ReadFault newFault) {
        fault = newFault;
        review();
    }

    public void setFrozen(boolean frozen) {
        swap = new SwapHold(frozen, swap.masked);
        review();
    }

    public void setMasked(boolean masked) {
        swap = new SwapHold(swap.frozen, masked);
        review();
    }

    /** A pristine cell holds only what its generator made, and so can be forgotten. */
    public void markGenerated(boolean pristine) {
        stored.generated = true;
        stored.pristine = pristine;
        review();
    }

    public Layer layer() {
        return layer;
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

    public double size() {
        return madeIn.size();
    }

    @Override
    public @Nullable Box content() {
        return stored.bounds;
    }

    @Override
    public Box visibleBox() {
        return layer.visibleBox(key, stored.bounds);
    }

    public Box squareBox() {
        return layer.box(key, -Limits.COORDINATE, Limits.COORDINATE);
    }

    public CellEvent.Square square(double margin) {
        return madeIn.bounds(key, margin);
    }

    public String keyText() {
        return layer.lattice.text(key, layer.storey);
    }

    public String describe() {
        return (layer.proxyLevel == 0 ? "cell " : "level " + layer.proxyLevel + " block ") + keyText() + " of layer "
                + Values.describe(layer.name);
    }

    public Address address() {
        return new Address(layer.contentShelf, key);
    }

    public Address proxyAddress() {
        return new Address(layer.proxyShelf, key);
    }

    public CellContent stored() {
        return stored;
    }

    public long groups() {
        return stored.groups;
    }

    public long entities() {
        return stored.entities;
    }

    public long bytes() {
        return stored.bytes;
    }

    /** Whether the cell differs from the world file, not counting unstored changes of standing groups. */
    public boolean isChanged() {
        return stored.isChanged() || (proxy != null && proxy.isSetByGame());
    }

    public ManifestLine line() {
        ManifestLine line =
                new ManifestLine(key, groups(), entities(), bytes(), 0, 0, false, false, stored.inVfs, stored.notes());
        return proxy == null ? line : proxy.addTo(line);
    }

    public StandingGroups standing() {
        return standing;
    }

    public boolean isWhole() {
        return standing.count() == stored.groups;
    }

    /** Whether all the cell's groups stand and are active. */
    public boolean isFullyActive() {
        return isWhole() && !standing.anyInactive();
    }

    public Aim aim() {
        return aim;
    }

    public boolean isWanted() {
        return aim != Aim.RELEASED;
    }

    /** Whether the cell's groups are to be drawn and updated. */
    public boolean shouldBeActive() {
        return aim == Aim.ACTIVE && !swap.masked;
    }

    public boolean isListedAsWanted() {
        return listedAsWanted;
    }

    public boolean isFrozen() {
        return swap.frozen;
    }

    public boolean isMasked() {
        return swap.masked;
    }

    public CellState state() {
        if (hasFailed()) {
            return CellState.FAILED;
        }
        if (isWanted()) {
            return isWhole() ? CellState.RESIDENT : CellState.LOADING;
        }
        return standing.releasableCount() == 0 ? CellState.RELEASED : CellState.RELEASING;
    }

    public CellTask task() {
        return queued == null ? CellTask.NONE : queued.task;
    }

    /** From the nearest source, as of when it was last queued. */
    public double distance() {
        return queued == null ? 0 : queued.distance;
    }

    public float priority() {
        return queued == null ? 0 : queued.priority;
    }

    public @Nullable CellLoad load() {
        return load;
    }

    public @Nullable ReadFault fault() {
        return fault;
    }

    public boolean hasFailed() {
        return faultCause() != null;
    }

    public @Nullable String faultCause() {
        ReadFault latest = fault != null || proxy == null ? fault : proxy.fault();
        return latest == null ? null : latest.cause;
    }

    public LoadHistory history() {
        if (history == null) {
            history = new LoadHistory();
        }
        return history;
    }

    public boolean isGone() {
        return gone;
    }

    public @Nullable ProxySlot proxy() {
        return proxy;
    }

    /** The cell's proxy slot, which is made at the first call. */
    public ProxySlot proxySlot() {
        if (proxy == null) {
            proxy = new ProxySlot(this);
        }
        return proxy;
    }

    public boolean hasAuthoredProxy() {
        return proxy != null && proxy.isAuthored();
    }

    /** How the cell's proxy is derived; null if the proxy is authored or there is none. */
    public @Nullable Derivation derivation() {
        boolean isDerived = layer.proxyLevel > 0
                ? proxy != null && proxy.mergedBytes() > 0
                : groups() > 0 && (proxy == null || !(proxy.isAuthored() || proxy.isSuppressed()));
        return isDerived ? layer.derivation : null;
    }

    public int proxyRecords() {
        Derivation derivation = derivation();
        if (derivation != null) {
            return derivation.silhouette().boxCount((int) groups());
        }
        return proxy == null ? 0 : proxy.authoredRecords();
    }

    public boolean isProxyInReach() {
        return proxy != null && proxy.isInReach();
    }

    /** A proxy shows while its cell is in far-field range and not all of the cell's groups are active. */
    public boolean wantsProxy() {
        if (swap.frozen) {
            return showsProxy();
        }
        if (proxy == null || !proxy.exists() || !proxy.isInReach()) {
            return false;
        }
        if (aim == Aim.ACTIVE) {
            return !isFullyActive() && (proxy.isCovering() || fault != null);
        }
        return groups() == 0 || standing.activeParked() < groups();
    }

    /** Whether the cell's proxy is wanted and not shown. */
    public boolean lacksProxy() {
        return !swap.masked && wantsProxy() && !showsProxy();
    }

    public boolean showsProxy() {
        return shownProxy() != null;
    }

    public @Nullable LiveProxy shownProxy() {
        return proxy == null ? null : proxy.shown();
    }

    long proxyBytes() {
        Derivation derivation = derivation();
        if (derivation != null) {
            return derivation.bytes(proxyRecords(), proxy == null ? 0 : proxy.mergedBytes());
        }
        return proxy == null ? 0 : proxy.authoredBytes();
    }

    boolean isContentOrProxyWanted() {
        return isWanted() || isProxyInReach();
    }

    boolean isSorted() {
        return sorted;
    }

    boolean isChanging() {
        return changing > 0;
    }

    @Nullable
    RecentAdditions additions() {
        return additions;
    }

    Aim announced() {
        return announced;
    }

    @Nullable
    CellState counted() {
        return counted;
    }

    // The methods below do not review the cell: their callers in this package do.

    void takeAim(Aim newAim) {
        if (refuses(newAim)) {
            sorted = false;
            return;
        }
        aim = newAim;
        if (newAim == Aim.RELEASED && history != null) {
            history.forgetArt();
        }
        sorted = false;
    }

    void unsort() {
        sorted = false;
    }

    StandingGroups standingToChange() {
        if (standing == StandingGroups.NONE) {
            standing = new StandingGroups();
        }
        return standing;
    }

    CellQueue.Entry queueEntry() {
        if (queued == null) {
            queued = new CellQueue.Entry(this);
        }
        return queued;
    }

    void listAsWanted() {
        if (!listedAsWanted) {
            listedAsWanted = true;
            layer.wanted.add(this);
        }
    }

    /** Returns whether the cell is to leave its layer's list of wanted cells. */
    boolean unlistIfUnwanted() {
        listedAsWanted = isContentOrProxyWanted();
        return !listedAsWanted;
    }

    /** Cancels the reads, and clears the faults, of whatever is no longer wanted. A read holds its art until then. */
    void dropUnneededReads() {
        if (!isWanted() || isWhole()) {
            dropLoad();
            fault = null;
        }
        if (proxy != null && !wantsProxy()) {
            proxy.markUnwanted();
        }
    }

    void dropAllReads() {
        dropLoad();
        if (proxy != null) {
            proxy.dropRead();
        }
    }

    void setAdditions(@Nullable RecentAdditions recent) {
        additions = recent;
    }

    void setAnnounced(Aim told) {
        announced = told;
    }

    void setCounted(@Nullable CellState state) {
        counted = state;
    }

    void markGone() {
        gone = true;
    }

    private void dropLoad() {
        if (load != null) {
            if (isWanted() && standing.count() > 0) {
                history().noteArt(load.read().lease().weights());
            }
            load.read().cancel(false);
            load = null;
        }
    }
}
