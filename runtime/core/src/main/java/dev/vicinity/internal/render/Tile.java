package dev.vicinity.internal.render;

import com.jme3.scene.Node;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.Transform;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3dc;

/** The scene node of one square of ground. */
final class Tile {
    record Key(double size, CellKey square) {}

    final Key key;
    final Node node;
    final Vector3dc origin;
    final Map<Look, InstanceBatch> batches = new HashMap<>();

    /** How many entities are drawn under it. */
    int users;

    Tile(Key key, Vector3dc origin) {
        this.origin = origin;
        this.key = key;
        this.node = new Node("cell " + key.square());
    }

    boolean holds(Transform world, double size) {
        return size == key.size()
                && (int) Math.floor(world.x() / size) == key.square().x()
                && (int) Math.floor(world.z() / size) == key.square().z();
    }
}
