package dev.vicinity.inspector;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;

/** Where the camera is in the world, and where it looks. The panel turns scene coordinates into the world's only here. */
record Viewpoint(double x, double y, double z, double aheadX, double aheadZ) {
    static Viewpoint of(Camera camera) {
        Vector3f at = camera.getLocation();
        Vector3f ahead = camera.getDirection();
        return new Viewpoint(at.x, at.y, at.z, ahead.x, ahead.z);
    }

    /** Where a point of the world is in the scene. */
    Vector3f inScene(double worldX, double worldY, double worldZ, Camera camera) {
        return camera.getLocation().add((float) (worldX - x), (float) (worldY - y), (float) (worldZ - z));
    }
}
