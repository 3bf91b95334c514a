package dev.vicinity.ground.internal.body;

import com.jme3.bounding.BoundingBox;
import com.jme3.bullet.collision.shapes.ConvexShape;
import com.jme3.bullet.collision.shapes.HullCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Vector3d;

/**
 * One convex piece of a body, as it is swept.
 *
 * @param pose in the body's frame
 * @param depth how far its middle is from its surface, at least
 * @param core a sphere around its middle, well inside it
 */
record Part(ConvexShape shape, Pose pose, double depth, SphereCollisionShape core) {
    /** A hull's centre of mass is nearer to its faces than to those of its box. */
    private static final double DEPTH_OF_A_HULL = 0.5;

    private static final double CORE_SHARE = 0.75;

    /** Cores come in eight sizes to each doubling, so that bodies share them. */
    private static final int SIZES = 8;

    private static final Map<Integer, SphereCollisionShape> CORES = new ConcurrentHashMap<>();

    static Part of(Shape shape, Pose pose) {
        BoundingBox bounds = shape.bullet.boundingBox(Vector3f.ZERO, Quaternion.IDENTITY, null);
        Vector3f middle = bounds.getCenter();
        Vector3f half = bounds.getExtent(null);
        double depth = Math.min(
                half.x - Math.abs(middle.x), Math.min(half.y - Math.abs(middle.y), half.z - Math.abs(middle.z)));
        depth = Math.max(
                Form.THINNEST / 2, shape.bullet instanceof HullCollisionShape ? DEPTH_OF_A_HULL * depth : depth);
        int size = (int) Math.floor(SIZES * Math.log(CORE_SHARE * depth) / Math.log(2));
        return new Part(
                (ConvexShape) shape.bullet,
                pose,
                depth,
                CORES.computeIfAbsent(
                        size, unused -> new SphereCollisionShape((float) Math.pow(2, (double) size / SIZES))));
    }

    Vector3d middleAt(Pose ofBody) {
        return ofBody.turn().transform(pose.at(), new Vector3d()).add(ofBody.at());
    }
}
