package dev.vicinity.internal.asset;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.pose.MorphedGeometry;
import dev.vicinity.internal.pose.Morphs;
import java.nio.FloatBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where a geometry's vertices are drawn while no animation plays. */
public final class RestPose {
    private static final int INFLUENCES = 4;

    private RestPose() {}

    /**
     * Three numbers for each vertex, in the geometry's own space, with its morph weights and its armature's pose
     * applied. It is empty for a mesh with no such positions, and may be a view of the mesh's own: do not write to it,
     * or keep it longer than the mesh.
     */
    public static FloatBuffer positions(Geometry geometry) {
        Mesh mesh = geometry.getMesh();
        Matrix4f[] joints = mesh.getBuffer(VertexBuffer.Type.BoneIndex) == null ? null : skinningMatrices(geometry);
        FloatBuffer bound = joints == null ? null : floats(mesh, VertexBuffer.Type.BindPosePosition, 3);
        FloatBuffer positions = bound == null ? floats(mesh, VertexBuffer.Type.Position, 3) : bound;
        if (positions == null) {
            return FloatBuffer.allocate(0);
        }
        if (mesh.hasMorphTargets()) {
            positions = morphed(geometry, positions);
        }
        FloatBuffer weights = floats(mesh, VertexBuffer.Type.BoneWeight, INFLUENCES);
        return joints == null || weights == null
                ? positions
                : skinned(
                        positions,
                        IndexBuffer.wrapIndexBuffer(
                                mesh.getBuffer(VertexBuffer.Type.BoneIndex).getData()),
                        weights,
                        joints);
    }

    /** Gives the clone of a part of a scene the pose in which a control above that part holds it. */
    @SuppressWarnings("deprecation") // Older j3o files hold a SkeletonControl.
    static void keep(Spatial part, Spatial clone) {
        boolean needsJoints = part.getControl(SkinningControl.class) == null
                && part.getControl(com.jme3.animation.SkeletonControl.class) == null
                && Look.geometries(part).stream()
                        .anyMatch(each -> each.getMesh().isAnimated());
        Matrix4f[] pose = needsJoints ? skinningMatrices(part) : null;
        if (pose == null || Arrays.stream(pose).allMatch(matrix -> matrix.equals(Matrix4f.IDENTITY))) {
            return;
        }
        // The real joints lead to the rest of the scene. These stay at the origin, so each moves by its bind matrix
        // alone.
        Joint[] joints = new Joint[pose.length];
        for (int i = 0; i < pose.length; i++) {
            joints[i] = new Joint("joint " + i);
            joints[i].setInverseModelBindMatrix(pose[i]);
        }
        clone.addControl(new SkinningControl(new Armature(joints)));
    }

    private static @Nullable FloatBuffer floats(Mesh mesh, VertexBuffer.Type type, int components) {
        VertexBuffer buffer = mesh.getBuffer(type);
        return buffer != null && buffer.getNumComponents() == components && buffer.getData() instanceof FloatBuffer data
                ? data.duplicate().rewind()
                : null;
    }

    private static FloatBuffer morphed(Geometry geometry, FloatBuffer positions) {
        FloatBuffer base = geometry instanceof MorphedGeometry blended
                ? blended.unmorphed().getBuffer(VertexBuffer.Type.Position)
                : positions;
        if (base == null) {
            return positions;
        }
        FloatBuffer morphed = FloatBuffer.allocate(base.limit());
        Morphs.blend(
                base,
                VertexBuffer.Type.Position,
                geometry.getMesh().getMorphTargets(),
                geometry.getMorphState(),
                morphed);
        return morphed;
    }

    private static FloatBuffer skinned(
            FloatBuffer positions, IndexBuffer indices, FloatBuffer weights, Matrix4f[] joints) {
        FloatBuffer posed = FloatBuffer.allocate(positions.limit()).put(0, positions, 0, positions.limit());
        Vector3f bound = new Vector3f();
        Vector3f moved = new Vector3f();
        Vector3f sum = new Vector3f();
        int vertices = Math.min(positions.limit() / 3, Math.min(weights.limit(), indices.size()) / INFLUENCES);
        for (int vertex = 0; vertex < vertices; vertex++) {
            // jME leaves a vertex alone whose first weight is 0.
            if (weights.get(INFLUENCES * vertex) != 0) {
                bound.set(positions.get(3 * vertex), positions.get(3 * vertex + 1), positions.get(3 * vertex + 2));
                sum.zero();
                for (int i = INFLUENCES * vertex; i < INFLUENCES * (vertex + 1); i++) {
                    if (weights.get(i) != 0 && indices.get(i) < joints.length) {
                        sum.addLocal(joints[indices.get(i)].mult(bound, moved).multLocal(weights.get(i)));
                    }
                }
                posed.put(3 * vertex, sum.x).put(3 * vertex + 1, sum.y).put(3 * vertex + 2, sum.z);
            }
        }
        return posed;
    }

    /** Those of the nearest control that skins it. They are copied, as the next call writes over them. */
    @SuppressWarnings("deprecation") // Older j3o files hold a SkeletonControl.
    private static Matrix4f @Nullable [] skinningMatrices(Spatial spatial) {
        for (Spatial each = spatial; each != null; each = each.getParent()) {
            SkinningControl skinning = each.getControl(SkinningControl.class);
            if (skinning != null) {
                Armature armature = skinning.getArmature();
                synchronized (armature) {
                    armature.update();
                    return copy(armature.computeSkinningMatrices());
                }
            }
            com.jme3.animation.SkeletonControl older = each.getControl(com.jme3.animation.SkeletonControl.class);
            if (older != null) {
                synchronized (older.getSkeleton()) {
                    older.getSkeleton().updateWorldVectors();
                    return copy(older.getSkeleton().computeSkinningMatrices());
                }
            }
        }
        return null;
    }

    private static Matrix4f[] copy(Matrix4f[] matrices) {
        return Arrays.stream(matrices).map(Matrix4f::clone).toArray(Matrix4f[]::new);
    }
}
