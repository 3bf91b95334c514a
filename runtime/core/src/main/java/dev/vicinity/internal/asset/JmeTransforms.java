package dev.vicinity.internal.asset;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.record.Transform;
import org.joml.Quaterniond;

/** Converts between the runtime's doubles and jME's floats. */
public final class JmeTransforms {
    private JmeTransforms() {}

    public static com.jme3.math.Transform toJme(Transform t) {
        return new com.jme3.math.Transform(
                new Vector3f((float) t.x(), (float) t.y(), (float) t.z()),
                new Quaternion((float) t.qx(), (float) t.qy(), (float) t.qz(), (float) t.qw()),
                new Vector3f((float) t.sx(), (float) t.sy(), (float) t.sz()));
    }

    public static Transform fromJme(com.jme3.math.Transform floats) {
        return changed(Transform.IDENTITY, floats);
    }

    /** The floats as doubles, keeping each double of {@code before} that still rounds to its float. */
    public static Transform changed(Transform before, com.jme3.math.Transform floats) {
        Vector3f at = floats.getTranslation();
        Vector3f size = floats.getScale();
        Quaternion turn = floats.getRotation();
        Transform moved = before.withPosition(pick(before.x(), at.x), pick(before.y(), at.y), pick(before.z(), at.z))
                .withScale(pick(before.sx(), size.x), pick(before.sy(), size.y), pick(before.sz(), size.z));
        return turn.equals(toJme(before).getRotation())
                ? moved
                : moved.withRotation(new Quaterniond(turn.getX(), turn.getY(), turn.getZ(), turn.getW()));
    }

    private static double pick(double before, float now) {
        return (float) before == now ? before : now;
    }
}
