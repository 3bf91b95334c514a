package dev.vicinity.internal.asset;

import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.space.Box;
import java.nio.FloatBuffer;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/** The vertices that a geometry draws, in its rest pose. A mesh may hold others, which it shares with other meshes. */
final class UsedVertices {
    private final FloatBuffer positions;
    private final BitSet used = new BitSet();
    private final Box bounds = new Box();

    private UsedVertices(Geometry geometry) {
        positions = RestPose.positions(geometry);
        int count = positions.limit() / 3;
        IndexBuffer indices = geometry.getMesh().getIndexBuffer();
        if (indices == null) {
            used.set(0, count);
        } else {
            for (int i = 0; i < indices.size(); i++) {
                int vertex = indices.get(i);
                if (vertex >= 0 && vertex < count) {
                    used.set(vertex);
                }
            }
        }
        addTo(bounds, new Matrix4x3d());
    }

    /** The tightest box around them all, which is empty if there are none. */
    static Box boundsOf(List<PlacedGeometry> geometries) {
        IdentityHashMap<Mesh, UsedVertices> rigid = new IdentityHashMap<>();
        Box box = new Box();
        for (PlacedGeometry each : geometries) {
            Mesh mesh = each.geometry().getMesh();
            UsedVertices vertices = mesh.isAnimated() || mesh.hasMorphTargets()
                    ? new UsedVertices(each.geometry())
                    : rigid.computeIfAbsent(mesh, unused -> new UsedVertices(each.geometry()));
            if (!vertices.bounds.isEmpty()) {
                vertices.grow(box, each.matrix());
            }
        }
        return box;
    }

    /** Most places of a mesh that has thousands lie inside the box so far, and need no look at the vertices. */
    private void grow(Box box, Matrix4x3dc place) {
        Box loose = new Box().enclose(bounds, place);
        if (isUnturned(place)) {
            box.enclose(loose);
        } else if (box.isEmpty() || loose.overhang(box) > 0) {
            addTo(box, place);
        }
    }

    private void addTo(Box box, Matrix4x3dc place) {
        Vector3d point = new Vector3d();
        Vector3d min = new Vector3d(box.min());
        Vector3d max = new Vector3d(box.max());
        for (int i = used.nextSetBit(0); i >= 0; i = used.nextSetBit(i + 1)) {
            place.transformPosition(
                    point.set(positions.get(3 * i), positions.get(3 * i + 1), positions.get(3 * i + 2)));
            if (point.isFinite()) {
                min.min(point);
                max.max(point);
            }
        }
        box.set(Box.between(min.x, min.y, min.z, max.x, max.y, max.z));
    }

    private static boolean isUnturned(Matrix4x3dc m) {
        return m.m01() == 0 && m.m02() == 0 && m.m10() == 0 && m.m12() == 0 && m.m20() == 0 && m.m21() == 0;
    }
}
