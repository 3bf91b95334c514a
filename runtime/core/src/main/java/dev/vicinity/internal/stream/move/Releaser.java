package dev.vicinity.internal.stream.move;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.cell.StandingGroups;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.Outcome;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stores and takes away the groups of cells that are no longer wanted. */
public final class Releaser implements CellWorker {
    private final World world;
    private final ScenePort scene;
    private final Ledger ledger;
    private final Membership membership;
    private final ProxyLoader proxyLoader;
    private final Journeys journeys;
    private final Supplier<Dependencies> needs;

    public Releaser(
            World world,
            ScenePort scene,
            Ledger ledger,
            Membership membership,
            ProxyLoader proxyLoader,
            Journeys journeys,
            Supplier<Dependencies> needs) {
        this.needs = needs;
        this.journeys = journeys;
        this.world = world;
        this.scene = scene;
        this.ledger = ledger;
        this.membership = membership;
        this.proxyLoader = proxyLoader;
    }

    /** One that is needed only loaded is first deactivated, behind its cell's proxy. */
    static boolean mustPark(Group group) {
        return group.need() == Aim.ACTIVE
                || (group.need() == Aim.LOADED
                        && !group.isActive()
                        && !group.cell().isWanted())
                || isPinned(group);
    }

    /** Whether a group stands whatever is asked of it: it has a source in it, or cannot be stored. */
    public static boolean isPinned(Group group) {
        return group.root.anyInTree(entity -> entity.isMainstay() || entity.isUnstorable()) && !isReplicated(group);
    }

    public static boolean isReplicated(Group group) {
        return group.root.anyInTree(entity -> entity.isReplicated() && entity.owner == group);
    }

    /** Decides which groups leave, and stores them now if a proxy or the cell's bounds are to be derived from them. */
    void sortGroups(Cell cell) {
        cell.change(() -> {
            for (Group group : cell.standing().built()) {
                if (!divert(group)) {
                    ledger.setParked(group, false);
                }
            }
        });
        if (cell.derivation() != null || cell.content() != null) {
            for (Group group : cell.standing().built()) {
                ledger.collect(group);
                ledger.write(group);
            }
        }
        ledger.remeasure(cell);
        cell.setSorted(true);
    }

    @Override
    public long prefetch(Cell cell) {
        return cell.entities() + (cell.lacksProxy() ? proxyLoader.prefetch(cell) : 0);
    }

    @Override
    public Outcome advance(Cell cell, Budget budget) {
        Group group = cell.standing().nextToRelease();
        if (group == null) {
            return releaseRows(cell, budget);
        }
        Group first = group.leavesAfterOthers() ? needs.get().firstToLeave(group) : group;
        return first.cell().task() == CellTask.RELEASE ? advance(first.cell(), first, budget) : Outcome.NOT_READY;
    }

    private Outcome advance(Cell cell, Group group, Budget budget) {
        if (divert(group)) {
            return Outcome.ADVANCED;
        }
        if (cell.lacksProxy()) {
            return showProxyBefore(cell, group.entities(), budget);
        }
        if (!budget.fits(group.entities())) {
            return Outcome.NO_ROOM;
        }
        if (group.need() == Aim.LOADED) {
            budget.spend(group.entities());
            ledger.setActive(group, false);
            world.hooks.catchUp();
            return Outcome.ADVANCED;
        }
        if (isUntouched(group)) {
            releaseUntouched(cell, budget);
            return Outcome.ADVANCED;
        }
        int size = group.entities();
        release(group, () -> stillLeaves(group));
        budget.spend(Math.max(size, group.entities()));
        return Outcome.ADVANCED;
    }

    /** Takes an unchanged group out of a wanted cell, to be read again. Returns whether the group went. */
    public boolean evict(Group group) {
        ledger.collect(group);
        if (group.isDirty() || isPinned(group) || isReplicated(group)) {
            return false;
        }
        release(group, () -> !isPinned(group) && !isReplicated(group) && !group.hasMoved());
        group.cell().cancelLoad();
        return group.root.isGone();
    }

    /** Whether the next group can be {@linkplain #sendOn sent on} without waiting for a page of the manifest. If not, that is read. */
    boolean canSendOn(IncomingGroups groups, CellReader.Read load, Budget budget) {
        Group next = journeys.mayBeAny() ? groups.nextBuilt() : null;
        Future<Runnable> page = next == null ? null : pageAhead(next, load);
        if (page == null) {
            return true;
        }
        if (load.pagesAhead.size() == 1) {
            groups.builtOnes().forEach(group -> {
                var unused = pageAhead(group, load);
            });
        }
        if (!budget.canTake(page)) {
            return false;
        }
        try {
            Archive.await(page).run();
        } catch (StoreException reportedByTheRefiling) {
            // The group lands all the same.
        }
        return true;
    }

    /** The read of the page where a traveller is by now; null if it needs none. */
    private @Nullable Future<Runnable> pageAhead(Group group, CellReader.Read load) {
        BakedManifest pages = group.cell().layer().pages();
        if (pages == null || world.types.travellerIn(group.root.components()) == null) {
            return null;
        }
        Transform place = journeys.placeNow(group.root.transform(), group.root.components());
        CellKey square = group.cell().lattice().square(place.x(), place.z());
        return pages.knows(square)
                ? null
                : load.pagesAhead.computeIfAbsent(Span.pageOf(square), unused -> pages.readAhead(square));
    }

    /** Takes a traveller that has just landed, and not started, to where it is by now. If no one wants it there, it is away again. */
    void sendOn(Group group) {
        if (!journeys.advance(group.root) || !group.hasMoved()) {
            return;
        }
        ledger.refile(group);
        if (!group.cell().isWanted() && !mustPark(group) && group.need() == Aim.RELEASED) {
            ledger.write(group);
            ledger.pass(group);
            world.withdraw(group.root);
        }
    }

    /** Waits until the first group fits the budget too, or the proxy would be drawn over a whole cell for a frame. */
    Outcome showProxyBefore(Cell cell, int entitiesOfGroup, Budget budget) {
        return budget.fits((long) cell.proxyRecords() + entitiesOfGroup)
                ? proxyLoader.advance(cell, budget)
                : Outcome.NO_ROOM;
    }

    /** Dissolves, refiles or parks a group that must not be released. Returns whether it was such a group. */
    boolean divert(Group group) {
        if (isUntouched(group)) {
            return false;
        } else if (isReplicated(group)) {
            membership.dissolve(group);
        } else if (group.hasMoved()) {
            ledger.refile(group);
        } else if (mustPark(group)) {
            ledger.setParked(group, true);
        } else {
            return false;
        }
        return true;
    }

    /** Whether a group can go with no hook run and nothing stored. */
    private boolean isUntouched(Group group) {
        return !group.isDirty()
                && group.isInert()
                && !group.isNamed()
                && !group.root.isReplicated()
                && !scene.hasNode(group.root);
    }

    private Outcome releaseRows(Cell cell, Budget budget) {
        RowLedger.Range rows = requireNonNull(RowLedger.next(cell));
        int least = rows.head(1).entities();
        if (cell.lacksProxy()) {
            return showProxyBefore(cell, least, budget);
        }
        if (!budget.fits(least)) {
            return Outcome.NO_ROOM;
        }
        RowLedger.Range leaving = rows.head(budget.roomForRows());
        ledger.rows.release(cell, leaving);
        budget.spend(leaving.entities());
        return Outcome.ADVANCED;
    }

    private void releaseUntouched(Cell cell, Budget budget) {
        StandingGroups standing = cell.standing();
        cell.beginChange();
        try {
            for (long left = budget.stride(); left > 0 && budget.fits(1); left--) {
                Group group = standing.nextToRelease();
                if (group == null || !isUntouched(group)) {
                    break;
                }
                ledger.release(group);
                world.withdraw(group.root);
                budget.spend(1);
            }
        } finally {
            cell.endChange();
        }
    }

    private void release(Group group, BooleanSupplier stillLeaves) {
        List<Running> stopped = world.hooks.stop(group.root, StopReason.RELEASED);
        while (proxyLoader.anyDamaged()) {
            // The stop hooks of a proxy may start more components in the group.
            proxyLoader.removeDamaged();
            stopped = new ArrayList<>(stopped);
            stopped.addAll(world.hooks.stop(group.root, StopReason.RELEASED));
        }
        try {
            if (group.exists()) {
                ledger.collect(group);
            }
            if (group.exists() && stillLeaves.getAsBoolean()) {
                ledger.write(group);
                // The write may have used up the step's reserve.
                Headroom.check(0);
                ledger.release(group);
                world.withdraw(group.root);
            }
        } finally {
            world.hooks.start(stopped);
        }
    }

    /** Checks a group again after its stop hooks. A group that they only moved goes straight to its new cell's log. */
    private boolean stillLeaves(Group group) {
        if (group.hasMoved()) {
            ledger.refile(group);
        }
        needs.get().catchUp();
        if (group.cell().isWanted() || group.need() != Aim.RELEASED) {
            return false;
        }
        return !divert(group);
    }
}
