package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The few groups of a layer that reach furthest from their roots, of all that this run has added or landed. */
public final class WideGroups {
    /** {@code reach} is in metres, across the ground. */
    public record Wide(long id, String name, Place place, double reach) {
        /** The lowest level in whose cells the group would not count as wide. */
        public int levelToFit(double cellSize) {
            return (int) Math.ceil(Math.log(reach / (CELLS * cellSize)) / Math.log(2));
        }
    }

    private static final int MOST_KEPT = 8;

    /** A group is wide if it reaches this many cells from its root. */
    public static final double CELLS = 1.5;

    private final List<Wide> widestFirst = new ArrayList<>(0);

    WideGroups() {}

    /** How far a record reaches from its root. Its models are not loaded, so each counts as a 1 m cube at its scale. */
    static double reach(EntityRecord root) {
        return reach(root, Placement.of(root.transform()), root.transform());
    }

    static double reach(LiveEntity root, ScenePort scene) {
        double reach = 0;
        for (LiveEntity each = root; each != null; each = each.nextBuilt(root)) {
            reach = Math.max(reach, reach(each.worldTransform(), scene.halfWidth(each), root.transform()));
        }
        return reach;
    }

    void note(long id, String name, Cell cell, double reach) {
        if (reach > leastReach(cell)) {
            forget(id);
            widestFirst.add(new Wide(id, name, cell.layer().place(cell.key()), reach));
            widestFirst.sort(Comparator.comparingDouble(Wide::reach).reversed());
            widestFirst
                    .subList(Math.min(MOST_KEPT, widestFirst.size()), widestFirst.size())
                    .clear();
        }
    }

    void forget(long id) {
        forget(id, id + 1);
    }

    public void forget(long firstId, long endId) {
        if (!widestFirst.isEmpty()) {
            widestFirst.removeIf(wide -> wide.id() >= firstId && wide.id() < endId);
        }
    }

    void clear() {
        widestFirst.clear();
    }

    public @Nullable Wide widest() {
        return widestFirst.isEmpty() ? null : widestFirst.get(0);
    }

    /** A group of a cell is wide if it reaches further than this. */
    public static double leastReach(Cell cell) {
        return CELLS * cell.size();
    }

    private static double reach(EntityRecord record, Placement inWorld, Transform root) {
        double reach = reach(inWorld.transform(), 0.5, root);
        for (int i = 0; i < record.children().size(); i++) {
            EntityRecord child = record.children().get(i);
            reach = Math.max(reach, reach(child, inWorld.child(child.transform()), root));
        }
        return reach;
    }

    private static double reach(Transform member, double halfWidth, Transform root) {
        double dx = member.x() - root.x();
        double dz = member.z() - root.z();
        return Math.sqrt(dx * dx + dz * dz) + halfWidth * Math.max(Math.abs(member.sx()), Math.abs(member.sz()));
    }
}
