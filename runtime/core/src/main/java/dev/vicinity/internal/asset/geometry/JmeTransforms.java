package dev.vicinity.internal.asset.geometry;

import com.jme3.bounding.BoundingSphere;
import com.jme3.bounding.BoundingVolume;
import com.jme3.math.Matrix4f;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Converts between the runtime's doubles and jME's floats. */
public final class JmeTransforms {
    public static final Vector3dc ZERO = new Vector3d();

    private JmeTransforms() {}

    public static com.jme3.math.Transform toJme(Transform t) {
        return toJme(t, ZERO);
    }

    /** With its position measured from an origin. */
    public static com.jme3.math.Transform toJme(Transform t, Vector3dc origin) {
        return new com.jme3.math.Transform(
                new Vector3f((float) (t.x() - origin.x()), (float) (t.y() - origin.y()), (float) (t.z() - origin.z())),
                new Quaternion((float) t.qx(), (float) t.qy(), (float) t.qz(), (float) t.qw()),
                new Vector3f((float) t.sx(), (float) t.sy(), (float) t.sz()));
    }

    public static Matrix4f toJme(Matrix4x3dc m, Matrix4f into) {
        into.loadIdentity();
        Vector3d column = new Vector3d();
        for (int i = 0; i < 4; i++) {
            m.getColumn(i, column);
            into.set(0, i, (float) column.x);
            into.set(1, i, (float) column.y);
            into.set(2, i, (float) column.z);
        }
        return into;
    }

    /** A volume as a matrix places it, in {@code into} if that is of its kind. */
    public static BoundingVolume place(BoundingVolume local, Matrix4f matrix, @Nullable BoundingVolume into) {
        BoundingVolume placed = local.transform(matrix, into);
        if (local instanceof BoundingSphere own && placed instanceof BoundingSphere sphere) {
            // jME lets the matrix's translation into the radius.
            sphere.setRadius(own.getRadius() * matrix.toScaleVector().length());
        }
        return placed;
    }

    /** For a camera or a light, which has a direction but no scale. */
    public static com.jme3.math.Transform facing(Placement place, Vector3dc origin) {
        Quaterniond turn = place.facing();
        return toJme(place.transform(), origin)
                .setRotation(new Quaternion((float) turn.x, (float) turn.y, (float) turn.z, (float) turn.w))
                .setScale(1);
    }

    public static Transform fromJme(com.jme3.math.Transform floats) {
        return fromJme(floats, ZERO);
    }

    public static Transform fromJme(com.jme3.math.Transform floats, Vector3dc origin) {
        return changed(Transform.IDENTITY.withPosition(origin.x(), origin.y(), origin.z()), floats, origin);
    }

    /** For what is only drawn, and so may hold any numbers. */
    static Transform unchecked(com.jme3.math.Transform floats) {
        Vector3f at = floats.getTranslation();
        Vector3f size = floats.getScale();
        Quaternion given = floats.getRotation();
        Quaterniond turn = given.norm() > 0
                ? new Quaterniond(given.getX(), given.getY(), given.getZ(), given.getW()).normalize()
                : new Quaterniond();
        return new Transform(at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, size.x, size.y, size.z);
    }

    /** The floats as doubles, keeping each double of {@code before} that still rounds to its float. */
    public static Transform changed(Transform before, com.jme3.math.Transform floats, Vector3dc origin) {
        Vector3f at = floats.getTranslation();
        Vector3f size = floats.getScale();
        Quaternion turn = floats.getRotation();
        Transform moved = before.withPosition(
                        pick(before.x(), origin.x(), at.x),
                        pick(before.y(), origin.y(), at.y),
                        pick(before.z(), origin.z(), at.z))
                .withScale(pick(before.sx(), 0, size.x), pick(before.sy(), 0, size.y), pick(before.sz(), 0, size.z));
        return turn.equals(toJme(before).getRotation())
                ? moved
                : moved.withRotation(new Quaterniond(turn.getX(), turn.getY(), turn.getZ(), turn.getW()));
    }

    private static double pick(double before, double origin, float now) {
        return (float) (before - origin) == now ? before : origin + now;
    }
}
