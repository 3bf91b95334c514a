package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Demand;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.move.Releaser;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rule makes of a group by itself, and how far a need may raise it. */
final class CellRules {
    /** All of a cell that bears on its groups here, so that its other changes cost nothing. */
    record Facts(
            Aim aim,
            boolean masked,
            boolean frozen,
            boolean unsorted,
            boolean gone,
            @Nullable CellLoad load) {
        static Facts of(Cell cell) {
            return new Facts(
                    cell.aim(),
                    cell.isMasked(),
                    cell.isFrozen(),
                    cell.task() == CellTask.SORT_GROUPS,
                    cell.isGone(),
                    cell.load());
        }
    }

    private final Manifest manifest;

    /** By layer, as they were when they were last compared. */
    private final Map<String, Demand> demands = new HashMap<>();

    private @Nullable Outlook compared;
    private long accessRevision;

    CellRules(Manifest manifest) {
        this.manifest = manifest;
    }

    /** {@code before} is the last answer for the group. */
    static Aim own(Group group, boolean stands, Aim before) {
        Cell cell = group.cell();
        Aim aim = cell.isMasked() ? cell.aim().atMost(Aim.LOADED) : cell.aim();
        if (!stands || aim == Aim.ACTIVE) {
            return aim;
        }
        if (cell.isFrozen() || Releaser.isPinned(group)) {
            return group.isActive() ? Aim.ACTIVE : Aim.LOADED;
        }
        // Until its cell is sorted, it may turn out to have moved to one that is wanted.
        return cell.task() == CellTask.SORT_GROUPS ? aim.atLeast(before) : aim;
    }

    /** A layer's state, an exclusion and a swap hold against a need as they do against a source. */
    Aim ceiling(Cell cell) {
        Demand demand = manifest.outlooks.latest().demand(cell.layer().name);
        return demand.excludes(cell) || !manifest.admits(cell)
                ? Aim.RELEASED
                : cell.isMasked() ? demand.most().atMost(Aim.LOADED) : demand.most();
    }

    /** Whether a layer's state or exclusions have changed since this was last asked. */
    boolean haveCeilingsChanged() {
        Outlook outlook = manifest.outlooks.latest();
        boolean changed = accessRevision != manifest.accessRevision();
        accessRevision = manifest.accessRevision();
        if (outlook != compared) {
            compared = outlook;
            for (String layer : manifest.layerNames()) {
                Demand now = outlook.demand(layer);
                Demand before = demands.put(layer, now);
                changed |= before == null
                        || before.most() != now.most()
                        || !before.exclusions().equals(now.exclusions());
            }
        }
        return changed;
    }
}
