package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.proxy.Silhouette;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.Objects;

/** Measures groups, for the layers whose cells count as the box around their content, and for cameras. */
public final class ContentBounds {
    private final Manifest manifest;
    private final Silhouette silhouette;

    ContentBounds(Manifest manifest, ScenePort scene) {
        this.manifest = manifest;
        this.silhouette = new Silhouette(
                false, 0, Table.EMPTY, record -> Objects.requireNonNullElseGet(scene.measure(record), Box::unit));
    }

    /** The box around a group's meshes. An entity with no mesh counts as a 1 m cube at its scale. */
    public Box of(EntityRecord root) {
        return new Box()
                .enclose(
                        Box.unit(),
                        silhouette.derive(List.of(root), group -> false).get(0).transform());
    }

    /** Widens a layer's range of heights for a group. {@code reach} is how far the group extends across the ground. */
    static void noteHeights(Layer layer, Transform root, double reach) {
        double half = Math.max(reach, Math.abs(root.sy()));
        layer.lowest = Math.min(layer.lowest, root.y() - half);
        layer.highest = Math.max(layer.highest, root.y() + half);
    }

    /** Grows a measured cell's bounds. With its first bounds, a cell gets the aim that it would have had all along. */
    void grow(Cell cell, Box more) {
        boolean isFirst = cell.content() == null;
        cell.stored().bounds = Box.union(cell.content(), more);
        cell.layer().overhang = Math.max(cell.layer().overhang, more.overhang(cell.squareBox()));
        if (isFirst && cell.standing().count() == 0) {
            cell.takeAim(manifest.outlooks.aim(cell.layer().name, cell));
        }
        manifest.aimsStale = true;
    }
}
