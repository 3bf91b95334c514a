package dev.vicinity.internal.proxy;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Derives the bounding boxes that stand in for a cell.
 *
 * @param perGroup one box for each group, not one for the cell
 * @param components those of every box
 * @param extents the box that a record fills in its own space, or null if it fills none
 */
public record Silhouette(
        boolean perGroup, double padding, Table components, Function<EntityRecord, @Nullable Box> extents) {
    /** {@code meshes} measures a record's real mesh; it is used only if the options ask for that. */
    public static Silhouette of(ProxyOptions options, Function<EntityRecord, @Nullable Box> meshes) {
        Box unit = Box.unit();
        Table model = Table.of("model", "@builtin::meshes.cube").with("material", options.material());
        return new Silhouette(
                options.granularity() == ProxyOptions.Granularity.GROUP,
                options.padding(),
                Table.of("Model", model),
                options.bounds() == ProxyOptions.Bounds.MESH ? meshes : record -> unit);
    }

    public static byte[] encode(List<EntityRecord> boxes) {
        return new RecordWriter().records(boxes, true);
    }

    /** Every box is encoded in this many bytes, so their size is known before they are made. */
    public int boxBytes() {
        return encode(List.of(box(Transform.IDENTITY))).length;
    }

    public int boxCount(int groups) {
        return perGroup ? groups : 1;
    }

    /** The boxes are counted before they are made, so where all groups are left out there is one of no size. */
    public List<EntityRecord> derive(List<EntityRecord> groups, Predicate<EntityRecord> isLeftOut) {
        List<List<EntityRecord>> sets =
                perGroup ? groups.stream().map(List::of).toList() : groups.isEmpty() ? List.of() : List.of(groups);
        return sets.stream()
                .map(set -> {
                    List<EntityRecord> shown =
                            set.stream().filter(isLeftOut.negate()).toList();
                    return shown.isEmpty() ? box(set.get(0).transform().withScale(0, 0, 0)) : around(shown);
                })
                .toList();
    }

    private EntityRecord box(Transform transform) {
        return new EntityRecord("proxy", transform, components, Table.EMPTY, List.of());
    }

    private EntityRecord around(List<EntityRecord> groups) {
        Box bounds = new Box();
        groups.forEach(root -> enclose(bounds, root, Placement.of(root.transform())));
        if (bounds.isEmpty()) {
            groups.forEach(root -> bounds.enclose(Box.unit(), root.transform()));
        }
        Vector3d at = bounds.centre();
        Vector3d size = bounds.size().add(2 * padding, 2 * padding, 2 * padding);
        return box(new Transform(at.x, at.y, at.z, 0, 0, 0, 1, size.x, size.y, size.z));
    }

    private void enclose(Box bounds, EntityRecord record, Placement world) {
        Box own = extents.apply(record);
        if (own != null) {
            bounds.enclose(own, world.matrix());
        }
        for (EntityRecord child : record.children()) {
            enclose(bounds, child, world.child(child.transform()));
        }
    }
}
