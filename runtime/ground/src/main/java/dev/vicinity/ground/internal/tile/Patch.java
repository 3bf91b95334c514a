package dev.vicinity.ground.internal.tile;

import com.jme3.scene.Geometry;
import dev.vicinity.internal.render.SceneOrigin;
import org.joml.Vector3dc;

/** A drawn piece of terrain, whose vertices are measured from a corner in the world. */
record Patch(Geometry geometry, Vector3dc corner, Skirt skirt) {
    void place(SceneOrigin origin) {
        geometry.setLocalTranslation(origin.toScene(corner.x(), corner.y(), corner.z()));
    }
}
