package dev.vicinity;

import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.instancing.InstancedGeometry;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;

/** What a world's scene graph would draw. */
final class Drawn {
    private Drawn() {}

    static List<Geometry> geometries(Vicinity world) {
        world.sceneRoot().updateGeometricState();
        return under(world.sceneRoot());
    }

    static List<Geometry> under(Spatial top) {
        List<Geometry> found = new ArrayList<>();
        top.depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry) {
                found.add(geometry);
            }
        });
        return found;
    }

    static int count(Vicinity world) {
        return geometries(world).stream()
                .mapToInt(geometry -> geometry instanceof InstancedGeometry batch ? batch.getNumVisibleInstances() : 1)
                .sum();
    }

    /** Where each mesh's origin is drawn, read from the instance buffers where there are any. */
    static List<Vector3f> positions(Vicinity world) {
        List<Vector3f> positions = new ArrayList<>();
        for (Geometry geometry : geometries(world)) {
            if (geometry instanceof InstancedGeometry batch) {
                FloatBuffer floats = (FloatBuffer) batch.getAllInstanceData()[0].getData();
                for (int i = 0; i < batch.getNumVisibleInstances(); i++) {
                    positions.add(
                            new Vector3f(floats.get(16 * i + 12), floats.get(16 * i + 13), floats.get(16 * i + 14)));
                }
            } else {
                positions.add(geometry.getWorldTranslation());
            }
        }
        return positions;
    }
}
