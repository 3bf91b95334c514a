package dev.vicinity.ground.internal.bullet;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.collision.shapes.EmptyShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.collision.shapes.infos.BoundingValueHierarchy;
import com.jme3.bullet.collision.shapes.infos.IndexedMesh;
import dev.vicinity.ground.internal.geometry.ColliderBox;
import dev.vicinity.ground.internal.geometry.ConvexHull;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.MassProperties;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtLoad;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.Triangles;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Table;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;

/**
 * Loads meshes and hulls as art, on any thread. A mesh has a shape for each size that it stands in, since Minie cannot
 * scale a tree of triangles without building it again.
 */
final class ModelShapes {
    /** What Bullet allocates for a node of a quantised tree, and for the header of a subtree. */
    private static final int NODE_BYTES = 16;

    private static final int SUBTREE_BYTES = 32;

    /** A hull's corner is kept in an array, in a direct buffer and in Bullet. */
    private static final int CORNER_BYTES = 12 + 12 + 16;

    /** What the objects of any shape weigh, in the heap and in Bullet. */
    private static final int SHAPE_BYTES = 1024;

    private ModelShapes() {}

    static Shape get(Form form, Assets assets, Lease lease) {
        String model = requireNonNull(form.model());
        return lease.get(assets.keyOfShape(model, form), load -> {
            load.needs().beforeSlowWork();
            Space.loadNatives();
            Shape shape =
                    form.kind() == Form.Kind.HULL ? hull(form, model, assets, load) : mesh(form, model, assets, load);
            load.memory().addOther(SHAPE_BYTES);
            load.onFree(shape::free);
            return shape;
        });
    }

    private static Shape hull(Form form, String model, Assets assets, ArtLoad load) {
        ConvexHull hull = load.needs().get(assets.keyOfShape(model, ConvexHull.class), shared -> {
            Triangles triangles = triangles(model, new Matrix3d(), assets, shared);
            ConvexHull made = triangles.isEmpty() ? ConvexHull.CUBE : ConvexHull.around(triangles.positions);
            shared.memory().addOther((long) made.corners().size() * Float.BYTES);
            return made;
        });
        load.memory().addOther((long) hull.corners().size() / 3 * CORNER_BYTES);
        return Shape.hull(form, hull, load.art());
    }

    private static Shape mesh(Form form, String model, Assets assets, ArtLoad load) {
        Art art = load.art();
        Triangles triangles = triangles(model, form.axes(), assets, load);
        if (triangles.isEmpty()) {
            return new Shape(form, new EmptyShape(true), MassProperties.CUBE.stretched(form.axes()), art);
        }
        FloatBuffer positions = load.allocate(triangles.positions.length * Float.BYTES)
                .asFloatBuffer()
                .put(0, triangles.positions);
        IntBuffer indices = load.allocate(triangles.indices.length * Integer.BYTES)
                .asIntBuffer()
                .put(0, triangles.indices);
        List<IndexedMesh> pieces = new ArrayList<>();
        int mostIndices = 3 * MeshCollisionShape.maxTrianglesInAnySubmesh;
        for (int from = 0; from < indices.capacity(); from += mostIndices) {
            pieces.add(new IndexedMesh(
                    positions, indices.slice(from, Math.min(mostIndices, indices.capacity() - from))));
        }
        MeshCollisionShape mesh = new MeshCollisionShape(true, pieces);
        mesh.setMargin(Shape.MARGIN);
        mesh.setContactFilterEnabled(true);
        BoundingValueHierarchy tree = mesh.getBvh();
        load.memory()
                .addOther((long) tree.countNodes() * NODE_BYTES + (long) tree.countSubtreeHeaders() * SUBTREE_BYTES);
        return new Shape(form, mesh, MassProperties.CUBE.stretched(form.axes()), art);
    }

    /** Fitted into the 1 m cube, and then stretched. The model itself need not stay loaded for a shape's sake. */
    private static Triangles triangles(String model, Matrix3d stretch, Assets assets, ArtLoad load) {
        Table fields = Table.of("model", model);
        try (Lease lease = load.needs().nested()) {
            Look look = requireNonNull(assets.look(fields, lease));
            Box bounds = ColliderBox.of(Table.EMPTY, assets.extents(fields, lease));
            Vector3d size = bounds.size();
            lease.beforeSlowWork();
            Triangles triangles = look.triangles(new Matrix4x3d(stretch)
                    .scale(inverse(size.x), inverse(size.y), inverse(size.z))
                    .translate(bounds.centre().negate()));
            for (int i = 0; i < triangles.positions.length; i++) {
                // Bullet cannot sort what is not a number.
                triangles.positions[i] = Float.isFinite(triangles.positions[i]) ? triangles.positions[i] : 0;
            }
            return triangles;
        }
    }

    private static double inverse(double size) {
        return size > 0 ? 1 / size : 1;
    }
}
