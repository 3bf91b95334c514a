package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.entity.TreeEncoder;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a box around each cell's colliders, to tell which bodies may be resting on a cell that is not loaded. */
public final class Footprints {
    private static final List<String> TYPES =
            ModuleTypes.WITH_FOOTPRINT.stream().map(TypeTraits::type).toList();

    private final ScenePort scene;
    private final Types types;

    Footprints(ScenePort scene, Types types) {
        this.scene = scene;
        this.types = types;
    }

    static boolean anyIn(Group group) {
        return !group.isInert() && group.root.anyInTree(each -> ModuleTypes.anyIn(each.components(), TYPES));
    }

    /** The box around the colliders of a group that is filed in a square; null if it has none. */
    public @Nullable Box of(EntityRecord root, Lattice lattice, CellKey square) {
        if (!anyIn(root)) {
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

    /**
     * Returns the box of a changed group that a file is to have in a square. A reader of that file finds the group only as far
     * out, and as high up, as the layer says that anything is, so the layer takes it in.
     */
    public @Nullable Box widenLayer(Group group, CellKey square) {
        Layer layer = group.cell.layer();
        ContentBounds.noteHeights(layer, group.root.transform(), group.reach);
        Box box = anyIn(group) ? of(TreeEncoder.record(group.root), layer.lattice(), square) : null;
        if (box != null) {
            layer.footprintOverhang = Math.max(
                    layer.footprintOverhang, box.overhang(layer.box(square, -Limits.COORDINATE, Limits.COORDINATE)));
        }
        return box;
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

    /** The types whose footprints must be measured as they land. A world file of the first version has none in its lines. */
    public static List<String> typesToMeasure(Cell cell) {
        ManifestLine base = cell.stored().bakedLine;
        return base != null && base.notes().footprint() == null ? TYPES : List.of();
    }

    private static boolean anyIn(EntityRecord root) {
        for (int i = 0; i < TYPES.size(); i++) {
            if (root.anyHas(TYPES.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Visits the boxes of one entity's colliders, in its own space. Any thread may ask. */
    public void forEachOf(EntityRecord record, Consumer<Box> visitor) {
        for (TypeTraits traits : ModuleTypes.WITH_FOOTPRINT) {
            if (record.components().get(traits.type()) instanceof Table fields) {
                visitor.accept(
                        types.isTheGames(traits.type())
                                ? Box.unit()
                                : traits.footprint(fields, () -> modelBox(record)));
            }
        }
    }

    private void enclose(EntityRecord record, Placement inWorld, Box box) {
        forEachOf(record, own -> box.enclose(own, inWorld.matrix()));
        record.children().forEach(child -> enclose(child, inWorld.child(child.transform()), box));
    }

    private @Nullable Box modelBox(EntityRecord record) {
        if (!(record.components().get(Builtin.MODEL) instanceof Table model)) {
            return null;
        }
        return scene.measure(
                record.components().get(Builtin.SPATIAL) == null
                        ? record
                        : EntityRecord.named(record.name()).withComponent(Builtin.MODEL, model));
    }
}
