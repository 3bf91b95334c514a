package dev.vicinity.internal.stream.farfield;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides which proxies of a {@link Pyramid} are in reach, so that each place is covered by one level.
 *
 * <p>From each top block within the widest band, a block is <em>split</em> if a source is within the band of the level
 * below or content under it is wanted. Otherwise it is <em>due</em>. A proxy that is in view but no longer due
 * <em>lingers</em> until its replacement is shown. The replacement is always nearer to what is due, so nothing waits in
 * a circle.
 */
final class LevelSelector {
    private final Pyramid pyramid;

    /** The cells and blocks that are in reach, in view or wanted, and so may have to be taken out of reach. */
    private final Set<Cell> watched = new LinkedHashSet<>();

    private Set<Cell> held = new HashSet<>();
    private Set<Cell> split = new HashSet<>();
    private final Set<Cell> due = new HashSet<>();
    private final Set<Cell> overContent = new HashSet<>();
    private boolean anyLingers;
    private boolean stale;

    LevelSelector(Pyramid pyramid) {
        this.pyramid = pyramid;
    }

    boolean isStale() {
        return stale;
    }

    void markStale() {
        stale = true;
    }

    boolean refersTo(Cell cell) {
        return held.contains(cell) || split.contains(cell) || due.contains(cell);
    }

    /** Hears of every review of a cell or a block. */
    void reviewed(Cell cell, boolean cameOrWent) {
        stale |= (isOfInterest(cell) && watched.add(cell)) || cameOrWent || anyLingers;
    }

    void select(Outlook outlook) {
        watched.removeIf(cell -> cell.isGone() || !isOfInterest(cell));
        findDue(outlook.demand(pyramid.top().name).claims());
        anyLingers = false;
        for (Cell cell : List.copyOf(watched)) {
            if (due.contains(cell)) {
                cell.proxySlot().setInReach(true);
            }
        }
        for (Cell cell : List.copyOf(watched)) {
            if (!due.contains(cell)) {
                boolean lingers = isInView(cell) && !isReplaced(cell);
                anyLingers |= lingers;
                cell.proxySlot().setInReach(lingers);
            }
        }
        for (Layer upper : pyramid.levels.get(0).upperLevels()) {
            upper.decideWanted(block -> true);
        }
        stale = false;
    }

    private void findDue(List<Claim> claims) {
        overContent.clear();
        for (Cell cell : watched) {
            Cell block = cell.isWanted() && cell.proxyRecords() > 0 ? pyramid.above(cell) : null;
            while (block != null && overContent.add(block)) {
                block = pyramid.above(block);
            }
        }
        Set<Cell> wereHeld = held;
        Set<Cell> wereSplit = split;
        held = new HashSet<>();
        split = new HashSet<>();
        due.clear();
        Layer top = pyramid.top();
        List<Cell> tops = new ArrayList<>();
        for (Claim claim : claims) {
            top.grid().around(claim.reach().x(), claim.reach().z(), Math.max(0, top.searchRadius(claim)), block -> {
                if (holds(claim, top.proxyLevel, block, wereHeld.contains(block)) && held.add(block)) {
                    tops.add(block);
                }
            });
        }
        tops.forEach(block -> descend(block, claims, wereSplit));
    }

    private void descend(Cell cell, List<Claim> claims, Set<Cell> wereSplit) {
        if (cell.layer().proxyLevel > 0
                && (overContent.contains(cell) || isNear(cell, claims, wereSplit.contains(cell)))) {
            split.add(cell);
            pyramid.parts(cell.layer(), cell.key()).forEach(part -> descend(part, claims, wereSplit));
        } else if (cell.proxyRecords() > 0 && !isTooNear(cell, claims)) {
            due.add(cell);
            watched.add(cell);
        }
    }

    private static boolean isNear(Cell block, List<Claim> claims, boolean was) {
        for (Claim claim : claims) {
            if (holds(claim, block.layer().proxyLevel - 1, block, was)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a cell is within its layer's {@code minRadius} of every source whose far field it is in. */
    private static boolean isTooNear(Cell cell, List<Claim> claims) {
        boolean tooNear = false;
        for (Claim claim : claims) {
            if (cell.layer().proxyLevel == 0 && claim.least().outer() > 0) {
                if (claim.holdsProxy(claim.distanceTo(cell), true)) {
                    return false;
                }
                tooNear |= claim.isTooNear(claim.distanceTo(cell), false);
            }
        }
        return tooNear;
    }

    /** Each level's band is twice as far out as the one below. */
    private static boolean holds(Claim claim, int level, Cell block, boolean was) {
        return claim.reach().isSource() && claim.reach().far().holds(claim.distanceTo(block) / (1 << level), was);
    }

    private boolean isReplaced(Cell cell) {
        if (split.contains(cell)) {
            return arePartsShown(cell);
        }
        for (Cell block = pyramid.above(cell); block != null; block = pyramid.above(block)) {
            if (due.contains(block)) {
                return block.showsProxy();
            }
        }
        return true;
    }

    private boolean arePartsShown(Cell block) {
        return pyramid.knowsParts(block.layer(), block.key())
                && pyramid.parts(block.layer(), block.key()).stream().allMatch(this::isShown);
    }

    private boolean isShown(Cell part) {
        if (part.showsProxy()) {
            return true;
        }
        return part.layer().proxyLevel > 0
                ? split.contains(part) && arePartsShown(part)
                : !part.wantsProxy() && (part.aim() != Aim.ACTIVE || part.isFullyActive());
    }

    /** Content that is yet to leave counts too, so that its own proxy covers it until the block above is shown. */
    private static boolean isInView(Cell cell) {
        return cell.showsProxy() || cell.standing().activeReleasable() > 0;
    }

    private static boolean isOfInterest(Cell cell) {
        return cell.isWanted() || cell.proxySlot().isInReach() || isInView(cell);
    }
}
