package dev.vicinity.inspector.internal.map;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import dev.vicinity.Origin;
import org.joml.Vector3d;

/** Where the camera is in the world, and where it looks. The panel turns scene coordinates into the world's only here. */
public record Viewpoint(double x, double y, double z, double aheadX, double aheadZ) {
    public static Viewpoint of(Camera camera, Origin origin) {
        Vector3d at = origin.toWorld(camera.getLocation());
        Vector3f ahead = camera.getDirection();
        return new Viewpoint(at.x, at.y, at.z, ahead.x, ahead.z);
    }
}
