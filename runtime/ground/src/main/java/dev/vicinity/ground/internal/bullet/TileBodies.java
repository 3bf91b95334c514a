package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.PhysicsSpace;
import com.jme3.bullet.collision.shapes.HeightfieldCollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.shape.Landscape;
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

/** The solid tiles, as heightfields. */
public final class TileBodies {
    /** Metres by which neighbours overlap, or rounding would leave a slit that a ray could pass through. */
    private static final double OVERLAP = 0.002;

    private final class Tile implements TileCollider.Solid {
        final PhysicsRigidBody body;
        final Vector3dc centre;

        Tile(PhysicsRigidBody body, Vector3dc centre) {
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
            Space.remove(body);
        }

        void seat() {
            space.seat(body, centre.x(), centre.y(), centre.z());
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
        double[] heights = landscape.grid(
                LongStream.range(firstColumn, firstColumn + columns).toArray(),
                LongStream.range(firstRow, firstRow + rows).toArray());
        DoubleSummaryStatistics range = Arrays.stream(heights).summaryStatistics();
        double middle = (range.getMin() + range.getMax()) / 2;
        float[] relative = new float[heights.length];
        for (int at = 0; at < heights.length; at++) {
            relative[at] = (float) (heights[at] - middle);
        }
        Vector3f scale = new Vector3f((float) (landscape.spacing + OVERLAP / (columns - 1)), 1, (float)
                (landscape.spacing + OVERLAP / (rows - 1)));
        HeightfieldCollisionShape shape = new HeightfieldCollisionShape(
                rows, columns, relative, scale, PhysicsSpace.AXIS_Y, true, false, false, false);
        shape.setMargin(Shape.MARGIN);
        // Or a rolling body would bump against the edges between triangles.
        shape.setContactFilterEnabled(true);
        PhysicsRigidBody body = new PhysicsRigidBody(shape, 0);
        body.setFriction(Space.FRICTION);
        body.setUserObject(owner);
        return new Tile(
                body,
                new Vector3d(
                        landscape.originX + ((double) firstColumn + (columns - 1) / 2.0) * landscape.spacing,
                        middle,
                        landscape.originZ + ((double) firstRow + (rows - 1) / 2.0) * landscape.spacing));
    }
}
