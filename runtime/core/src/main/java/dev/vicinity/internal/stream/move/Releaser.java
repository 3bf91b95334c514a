package dev.vicinity.internal.stream.move;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.StandingGroups;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.work.CellWorker;
import dev.vicinity.internal.stream.work.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Stores and takes away the groups of cells that are no longer wanted. */
public final class Releaser implements CellWorker {
    private final World world;
    private final ScenePort scene;
    private final Ledger ledger;
    private final Membership membership;
    private final ProxyLoader proxyLoader;

    public Releaser(World world, ScenePort scene, Ledger ledger, Membership membership, ProxyLoader proxyLoader) {
        this.world = world;
        this.scene = scene;
        this.ledger = ledger;
        this.membership = membership;
        this.proxyLoader = proxyLoader;
    }

    static boolean mustPark(Group group) {
        return group.root.anyInTree(LiveEntity::isMainstay) && !isReplicated(group);
    }

    public static boolean isReplicated(Group group) {
        return group.root.anyInTree(entity -> entity.isReplicated() && entity.owner == group);
    }

    /** Decides which groups leave, and stores them now if a proxy or the cell's bounds are to be derived from them. */
    void sortGroups(Cell cell) {
        cell.change(() -> {
            for (Group group : cell.standing().all()) {
                if (!divert(group)) {
                    ledger.setParked(group, false);
                }
            }
        });
        if (cell.derivation() != null || cell.content() != null) {
            for (Group group : cell.standing().all()) {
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
        if (divert(group)) {
            return Outcome.ADVANCED;
        }
        if (cell.lacksProxy()) {
            return showProxyBefore(group, budget);
        }
        if (!budget.fits(group.entities())) {
            return Outcome.NO_ROOM;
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
        if (group.isDirty() || mustPark(group) || isReplicated(group)) {
            return false;
        }
        release(group, () -> !mustPark(group) && !isReplicated(group) && !group.hasMoved());
        group.cell().cancelLoad();
        return group.root.isGone();
    }

    /** Waits until the group fits the budget too, or the proxy would be drawn over a whole cell for a frame. */
    Outcome showProxyBefore(Group group, Budget budget) {
        return budget.fits((long) group.cell().proxyRecords() + group.entities())
                ? proxyLoader.advance(group.cell(), budget)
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
        return !group.isDirty() && group.isInert() && !group.root.isReplicated() && !scene.hasNode(group.root);
    }

    private void releaseUntouched(Cell cell, Budget budget) {
        StandingGroups standing = cell.standing();
        cell.beginChange();
        try {
            for (long left = budget.stride(); left > 0 && standing.releasableCount() > 0 && budget.fits(1); left--) {
                Group group = standing.nextToRelease();
                if (!isUntouched(group)) {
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
        if (group.cell().isWanted()) {
            return false;
        }
        return !divert(group);
    }
}
