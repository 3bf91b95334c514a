package dev.vicinity.inspector.internal.overlay;

import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.inspector.internal.map.Viewpoint;
import java.nio.FloatBuffer;
import org.joml.Vector3d;

/** A mesh of coloured lines or triangles that is written anew as a whole. Its floats are measured from a place near the camera. */
final class Sketch {
    /** Drawing it this much nearer to the eye moves no pixel, and keeps it over ground that is drawn coarsely. */
    private static final float NEARER = 0.985f;

    private static final int FIRST_VERTICES = 1024;

    private final Geometry geometry = new Geometry("overlay", new Mesh());
    private final Vector3d anchor = new Vector3d();
    private FloatBuffer positions = BufferUtils.createFloatBuffer(3 * FIRST_VERTICES);
    private FloatBuffer colours = BufferUtils.createFloatBuffer(4 * FIRST_VERTICES);
    private boolean isEmpty = true;

    Sketch(Mesh.Mode mode) {
        geometry.getMesh().setMode(mode);
    }

    void begin(Viewpoint near) {
        anchor.set(near.x(), near.y(), near.z());
        positions.clear();
        colours.clear();
    }

    void add(double x, double y, double z, ColorRGBA colour, double opacity) {
        if (!positions.hasRemaining()) {
            positions = BufferUtils.createFloatBuffer(2 * positions.capacity()).put(positions.flip());
            colours = BufferUtils.createFloatBuffer(2 * colours.capacity()).put(colours.flip());
        }
        positions.put((float) (x - anchor.x)).put((float) (y - anchor.y)).put((float) (z - anchor.z));
        colours.put(colour.r).put(colour.g).put(colour.b).put((float) opacity);
    }

    void end() {
        isEmpty = positions.position() == 0;
        Mesh mesh = geometry.getMesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, positions.flip());
        mesh.setBuffer(VertexBuffer.Type.Color, 4, colours.flip());
        mesh.setStreamed();
        mesh.updateCounts();
    }

    void draw(RenderManager manager, Vector3f camera, Viewpoint from, Material material) {
        if (!isEmpty) {
            Vector3f toAnchor = new Vector3f(
                    (float) (anchor.x - from.x()), (float) (anchor.y - from.y()), (float) (anchor.z - from.z()));
            geometry.setLocalTranslation(toAnchor.multLocal(NEARER).addLocal(camera));
            geometry.setLocalScale(NEARER);
            geometry.setMaterial(material);
            geometry.updateGeometricState();
            manager.renderGeometry(geometry);
        }
    }
}
