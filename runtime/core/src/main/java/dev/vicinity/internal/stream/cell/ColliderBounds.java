package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.ColliderBox;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/** Keeps a box around each cell's colliders, to tell which bodies may be resting on a cell that is not loaded. */
public final class ColliderBounds {
    private final ScenePort scene;
    private final Types types;

    ColliderBounds(ScenePort scene, Types types) {
        this.scene = scene;
        this.types = types;
    }

    public static boolean anyCollider(Group group) {
        return !group.isInert() && group.root.anyInTree(each -> each.fields(Builtin.COLLIDER) != null);
    }

    /** The box around the colliders of a group that is filed in a square; null if it has none. */
    public @Nullable Box of(EntityRecord root, Lattice lattice, CellKey square) {
        if (!root.anyHas(Builtin.COLLIDER)) {
            return null;
        }
        Box box = new Box();
        enclose(root, Placement.of(lattice.beside(square, root.transform())), box);
        // Outside storeys a height may be measured from ground that is not known yet.
        return lattice.isStacked()
                ? box
                : Box.between(
                        box.min().x(),
                        -Limits.COORDINATE,
                        box.min().z(),
                        box.max().x(),
                        Limits.COORDINATE,
                        box.max().z());
    }

    void note(Cell cell, EntityRecord root) {
        grow(cell, of(root, cell.lattice(), cell.key()));
    }

    static void grow(Cell cell, @Nullable Box more) {
        if (more != null) {
            cell.stored().footprint = Box.union(cell.stored().footprint(), more);
            cell.layer().footprintOverhang = Math.max(cell.layer().footprintOverhang, more.overhang(cell.squareBox()));
        }
    }

    private void enclose(EntityRecord record, Placement inWorld, Box box) {
        if (record.components().get(Builtin.COLLIDER) instanceof Table collider) {
            box.enclose(types.isTheGames(Builtin.COLLIDER) ? Box.unit() : boxOf(record, collider), inWorld.matrix());
        }
        record.children().forEach(child -> enclose(child, inWorld.child(child.transform()), box));
    }

    private Box boxOf(EntityRecord record, Table collider) {
        return ColliderBox.of(
                collider,
                ColliderBox.followsModel(collider) && record.components().get(Builtin.MODEL) instanceof Table model
                        ? scene.measure(EntityRecord.named(record.name()).withComponent(Builtin.MODEL, model))
                        : null);
    }
}
