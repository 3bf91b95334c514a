package dev.vicinity.internal.render;

import com.jme3.scene.Node;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.record.Transform;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;

/** The scene node of one square of ground. */
final class Tile {
    record Key(Lattice lattice, CellKey square) {}

    final Key key;
    final Node node;

    /** What its floats are measured from. */
    final Vector3d origin = new Vector3d();

    private final Map<Look, InstanceBatch> batches = new HashMap<>();
    private final Map<Look, InstanceBatch> mirroredBatches = new HashMap<>();

    /** How many entities are drawn under it. */
    int users;

    Tile(Key key, SceneOrigin scene) {
        this.key = key;
        this.node = new Node("cell " + key.square());
        follow(scene);
    }

    void follow(SceneOrigin scene) {
        Vector3d now = scene.forDrawing(
                key.lattice().middleX(key.square()), key.lattice().middleZ(key.square()), new Vector3d());
        if (!now.equals(origin)) {
            origin.set(now);
            batches.values().forEach(InstanceBatch::originMoved);
            mirroredBatches.values().forEach(InstanceBatch::originMoved);
        }
    }

    Map<Look, InstanceBatch> batches(boolean mirrored) {
        return mirrored ? mirroredBatches : batches;
    }

    void free() {
        batches.values().forEach(InstanceBatch::retire);
        mirroredBatches.values().forEach(InstanceBatch::retire);
    }

    boolean holds(Transform world, double size) {
        return size == key.lattice().size()
                && key.lattice().column(world.x()) == key.square().x()
                && key.lattice().row(world.z()) == key.square().z();
    }
}
