package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.HeightfieldCollisionShape;
import com.jme3.bullet.collision.shapes.MeshCollisionShape;
import com.jme3.bullet.collision.shapes.infos.IndexedMesh;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import com.jme3.util.BufferUtils;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.stamp.CutGrid;
import dev.vicinity.ground.internal.stamp.Touching;
import dev.vicinity.ground.internal.tile.TileCollider;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.CellKey;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The solid tiles, as heightfields. One with a hole is a mesh of the triangles that are left. */
public final class TileBodies {
    /** Metres by which neighbours overlap, or rounding would leave a slit that a ray could pass through. */
    private static final double OVERLAP = 0.002;

    private final class Tile implements TileCollider.Solid {
        /** Null if the tile is all hole. */
        final @Nullable PhysicsRigidBody body;

        final Vector3dc centre;

        Tile(@Nullable PhysicsRigidBody body, Vector3dc centre) {
            this.body = body;
            this.centre = centre;
        }

        @Override
        public void add() {
            standing.add(this);
            seat();
        }

        @Override
        public void remove() {
            standing.remove(this);
            if (body != null) {
                Space.remove(body);
            }
        }

        void seat() {
            if (body != null) {
                space.seat(body, centre.x(), centre.y(), centre.z());
            }
        }
    }

    private final Space space;
    private final Set<Tile> standing = new LinkedHashSet<>();

    public TileBodies(Space space) {
        this.space = space;
    }

    public Supplier<TileCollider.Solid> plan(Landscape landscape, CellKey key, LiveEntity owner) {
        return () -> build(landscape, key, owner);
    }

    public void reseat() {
        standing.forEach(Tile::seat);
    }

    /** On the worker. Heights are measured from the tile's middle: spheres fall through a flat field at any height but 0. */
    private Tile build(Landscape landscape, CellKey key, LiveEntity owner) {
        long firstColumn = (long) key.x() * landscape.tileSquares;
        long firstRow = (long) key.z() * landscape.tileSquares;
        int columns = (int) (landscape.clamp(firstColumn + landscape.tileSquares) - firstColumn) + 1;
        int rows = (int) (landscape.clamp(firstRow + landscape.tileSquares) - firstRow) + 1;
        long[] alongX = LongStream.range(firstColumn, firstColumn + columns).toArray();
        long[] alongZ = LongStream.range(firstRow, firstRow + rows).toArray();
        double[] heights = landscape.grid(alongX, alongZ);
        DoubleSummaryStatistics range = Arrays.stream(heights).summaryStatistics();
        double middle = (range.getMin() + range.getMax()) / 2;
        float[] relative = new float[heights.length];
        for (int at = 0; at < heights.length; at++) {
            relative[at] = (float) (heights[at] - middle);
        }
        Vector3f scale = new Vector3f((float) (landscape.spacing + OVERLAP / (columns - 1)), 1, (float)
                (landscape.spacing + OVERLAP / (rows - 1)));
        double[] x = landscape.xOf(alongX);
        double[] z = landscape.zOf(alongZ);
        Vector3d centre = new Vector3d((x[0] + x[columns - 1]) / 2, middle, (z[0] + z[rows - 1]) / 2);
        Touching stamps = landscape.stamps.over(x[0], z[0], x[columns - 1], z[rows - 1]);
        CollisionShape shape = stamps.hasHoles()
                ? mesh(stamps.cut(x, z), relative, columns, scale)
                : new HeightfieldCollisionShape(
                        rows, columns, relative, scale, PhysicsSpace.AXIS_Y, true, false, false, false);
        if (shape == null) {
            return new Tile(null, centre);
        }
        shape.setMargin(Shape.MARGIN);
        // Or a rolling body would bump against the edges between triangles.
        shape.setContactFilterEnabled(true);
        PhysicsRigidBody body = new PhysicsRigidBody(shape, 0);
        body.setFriction(Space.FRICTION);
        body.setUserObject(owner);
        return new Tile(body, centre);
    }

    /** Null if no triangle is left. */
    private static @Nullable CollisionShape mesh(CutGrid cut, float[] heights, int columns, Vector3f scale) {
        int[] triangles = cut.triangles();
        if (triangles.length == 0) {
            return null;
        }
        int rows = heights.length / columns;
        float[] positions = new float[3 * heights.length];
        for (int at = 0; at < heights.length; at++) {
            int row = at / columns;
            positions[3 * at] = (at % columns - (columns - 1) / 2f) * scale.x;
            positions[3 * at + 1] = heights[at];
            positions[3 * at + 2] = (row - (rows - 1) / 2f) * scale.z;
        }
        return new MeshCollisionShape(
                true,
                new IndexedMesh(
                        BufferUtils.createFloatBuffer(cut.extend(positions, 3)),
                        BufferUtils.createIntBuffer(triangles)));
    }
}
