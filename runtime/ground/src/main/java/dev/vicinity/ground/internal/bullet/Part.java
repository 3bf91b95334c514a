package dev.vicinity.ground.internal.bullet;

import com.jme3.bounding.BoundingBox;
import com.jme3.bullet.collision.shapes.ConvexShape;
import com.jme3.bullet.collision.shapes.HullCollisionShape;
import com.jme3.bullet.collision.shapes.SphereCollisionShape;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.Pose;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * One convex piece of a body, as it is swept.
 *
 * @param pose in the body's frame
 * @param half the size of its box
 * @param depths how far its middle is from its surface along each of its axes, at least
 * @param core a sphere around its middle, well inside it
 */
public record Part(ConvexShape shape, Pose pose, Vector3dc half, Vector3dc depths, SphereCollisionShape core) {
    /** A hull's centre of mass is nearer to its faces than to those of its box. */
    private static final double DEPTH_OF_A_HULL = 0.5;

    private static final double CORE_SHARE = 0.75;

    /** Spheres come in eight sizes to each doubling, so that bodies share them. */
    private static final int SIZES = 8;

    private static final Map<Integer, SphereCollisionShape> SPHERES = new ConcurrentHashMap<>();

    public static Part of(Shape shape, Pose pose) {
        BoundingBox bounds = shape.bullet.boundingBox(Vector3f.ZERO, Quaternion.IDENTITY, null);
        Vector3d offset = Pose.doubles(bounds.getCenter()).absolute();
        Vector3d half = Pose.doubles(bounds.getExtent(null));
        Vector3d depths = half.sub(offset, new Vector3d())
                .mul(shape.bullet instanceof HullCollisionShape ? DEPTH_OF_A_HULL : 1)
                .max(new Vector3d(Form.THINNEST / 2));
        SphereCollisionShape core = sphere(Math.floor(sizeOf(CORE_SHARE * depths.get(depths.minComponent()))));
        return new Part((ConvexShape) shape.bullet, pose, half.add(offset), depths, core);
    }

    public static SphereCollisionShape sphereOfAtLeast(double radius) {
        return sphere(Math.ceil(sizeOf(radius)));
    }

    private static double sizeOf(double radius) {
        return SIZES * Math.log(radius) / Math.log(2);
    }

    private static SphereCollisionShape sphere(double size) {
        return SPHERES.computeIfAbsent(
                (int) size, unused -> new SphereCollisionShape((float) Math.pow(2, size / SIZES)));
    }

    /** The least of its depths. */
    public double depth() {
        return depths.get(depths.minComponent());
    }

    public Vector3d middleAt(Pose ofBody) {
        return ofBody.turn().transform(pose.at(), new Vector3d()).add(ofBody.at());
    }
}
