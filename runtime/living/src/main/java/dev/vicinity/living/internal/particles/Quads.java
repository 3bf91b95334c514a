package dev.vicinity.living.internal.particles;

import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.art.NativeMemory;
import java.nio.FloatBuffer;
import java.util.List;

/** A mesh of squares that face a camera, which is filled anew for each drawing. */
final class Quads {
    /** The corners of a square's two triangles, as texture coordinates. */
    private static final int[] CORNERS = {0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1};

    private static final int VERTICES = CORNERS.length / 2;
    private static final FloatBuffer NONE = FloatBuffer.allocate(0);

    final Mesh mesh = new Mesh();

    private final Vector3f left = new Vector3f();
    private final Vector3f up = new Vector3f();
    private FloatBuffer positions = NONE;
    private FloatBuffer colours = NONE;
    private int capacity;

    Quads() {
        grow(1);
    }

    void begin(int count, Camera camera) {
        if (count >= capacity) {
            grow(count + count / 4 + 2);
        }
        camera.getLeft(left);
        camera.getUp(up);
        positions.clear();
        colours.clear();
    }

    /** {@code turn} is in radians, about the line of sight. */
    void add(Vector3f centre, float width, float turn, ColorRGBA colour) {
        float cos = width * FastMath.cos(turn);
        float sin = width * FastMath.sin(turn);
        for (int i = 0; i < CORNERS.length; i += 2) {
            float across = 0.5f - CORNERS[i];
            float upward = CORNERS[i + 1] - 0.5f;
            float x = across * cos - upward * sin;
            float y = across * sin + upward * cos;
            positions.put(centre.x + x * left.x + y * up.x);
            positions.put(centre.y + x * left.y + y * up.y);
            positions.put(centre.z + x * left.z + y * up.z);
            colours.put(colour.r).put(colour.g).put(colour.b).put(colour.a);
        }
    }

    /** The squares that were not added have no area. */
    void end() {
        while (positions.hasRemaining()) {
            positions.put(0);
        }
        mesh.getBuffer(VertexBuffer.Type.Position).setUpdateNeeded();
        mesh.getBuffer(VertexBuffer.Type.Color).setUpdateNeeded();
    }

    void free() {
        for (VertexBuffer buffer : List.copyOf(mesh.getBufferList())) {
            mesh.clearBuffer(buffer.getBufferType());
            NativeMemory.free(buffer);
        }
        positions = NONE;
        colours = NONE;
        capacity = 0;
    }

    private void grow(int count) {
        free();
        positions = buffer(VertexBuffer.Type.Position, 3, count);
        colours = buffer(VertexBuffer.Type.Color, 4, count);
        FloatBuffer corners = buffer(VertexBuffer.Type.TexCoord, 2, count);
        for (int i = 0; i < corners.capacity(); i++) {
            corners.put(i, CORNERS[i % CORNERS.length]);
        }
        capacity = count;
    }

    private FloatBuffer buffer(VertexBuffer.Type type, int components, int count) {
        FloatBuffer data = BufferUtils.createFloatBuffer(components * VERTICES * count);
        mesh.setBuffer(type, components, data);
        mesh.getBuffer(type).setUsage(VertexBuffer.Usage.Stream);
        return data;
    }
}
