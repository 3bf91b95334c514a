package dev.vicinity.internal.pose;

import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import java.nio.FloatBuffer;
import org.joml.Vector3d;

/** Arithmetic on whole vertex buffers. It moves no buffer's position, so threads may share what it reads. */
public final class Morphs {
    private Morphs() {}

    /** Writes an attribute's unmorphed values plus each target's weighted offsets. */
    public static void blend(
            FloatBuffer base, VertexBuffer.Type type, MorphTarget[] targets, float[] weights, FloatBuffer out) {
        out.put(0, base, 0, base.limit());
        for (int i = 0; i < targets.length; i++) {
            FloatBuffer offsets = targets[i].getBuffer(type);
            if (offsets != null && weights[i] != 0) {
                add(offsets, weights[i], out);
            }
        }
    }

    public static void add(FloatBuffer offsets, float weight, FloatBuffer to) {
        int size = Math.min(offsets.limit(), to.limit());
        for (int i = 0; i < size; i++) {
            to.put(i, to.get(i) + weight * offsets.get(i));
        }
    }

    public static boolean anyWeight(float[] weights) {
        for (float weight : weights) {
            if (weight != 0) {
                return true;
            }
        }
        return false;
    }

    /** Gives the three corners of each triangle, which shares none, the normal of its face. */
    public static void flatNormals(FloatBuffer positions, FloatBuffer normals) {
        Vector3d first = new Vector3d();
        Vector3d normal = new Vector3d();
        Vector3d edge = new Vector3d();
        for (int corner = 0; 3 * corner + 9 <= positions.limit(); corner += 3) {
            get(positions, 3 * corner, first);
            get(positions, 3 * corner + 3, normal).sub(first);
            normal.cross(get(positions, 3 * corner + 6, edge).sub(first)).normalize();
            if (!normal.isFinite()) {
                normal.set(0, 1, 0);
            }
            for (int i = 0; i < 3; i++) {
                put(normal, normals, 3 * (corner + i));
            }
        }
    }

    public static Vector3d get(FloatBuffer from, int at, Vector3d into) {
        return into.set(from.get(at), from.get(at + 1), from.get(at + 2));
    }

    public static void put(Vector3d vector, FloatBuffer into, int at) {
        into.put(at, (float) vector.x).put(at + 1, (float) vector.y).put(at + 2, (float) vector.z);
    }
}
