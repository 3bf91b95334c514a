package dev.vicinity.internal.instancing;

import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3dc;

/** Writes instances as jME's shaders read them: the matrix's four columns, with the inverse rotation in their fourth numbers. */
public final class Matrices {
    public static final int FLOATS = 16;

    /** Where the translation begins among an entry's floats. */
    static final int TRANSLATION = 12;

    private Matrices() {}

    /** Writes an entry for each pose of a layout, from the float {@code at} on. */
    public static void write(Placement entity, Parts.Layout layout, Vector3dc origin, float[] out, int at) {
        if (layout.isAtOrigin && !entity.isSheared()) {
            write(entity.transform(), origin, out, at);
        } else {
            write(entity.measuredFrom(origin), layout.poses, out, at);
        }
    }

    private static void write(Transform world, Vector3dc origin, float[] out, int at) {
        double x = world.qx();
        double y = world.qy();
        double z = world.qz();
        double w = world.qw();
        column(out, at, world.sx(), 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), -x);
        column(out, at + 4, world.sy(), 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), -y);
        column(out, at + 8, world.sz(), 2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), -z);
        column(out, at + TRANSLATION, 1, world.x() - origin.x(), world.y() - origin.y(), world.z() - origin.z(), w);
    }

    private static void write(Placement entity, List<Parts.Pose> poses, float[] out, int first) {
        Matrix4x3d world = entity.matrix();
        Quaterniond rotation = entity.transform().rotation();
        Matrix4x3d matrix = new Matrix4x3d();
        Quaterniond turn = new Quaterniond();
        for (int i = 0, at = first; i < poses.size(); i++, at += FLOATS) {
            world.mul(poses.get(i).matrix(), matrix);
            rotation.mul(poses.get(i).rotation(), turn);
            column(out, at, 1, matrix.m00(), matrix.m01(), matrix.m02(), -turn.x);
            column(out, at + 4, 1, matrix.m10(), matrix.m11(), matrix.m12(), -turn.y);
            column(out, at + 8, 1, matrix.m20(), matrix.m21(), matrix.m22(), -turn.z);
            column(out, at + TRANSLATION, 1, matrix.m30(), matrix.m31(), matrix.m32(), turn.w);
        }
    }

    private static void column(float[] out, int at, double scale, double x, double y, double z, double fourth) {
        out[at] = (float) (scale * x);
        out[at + 1] = (float) (scale * y);
        out[at + 2] = (float) (scale * z);
        out[at + 3] = (float) fourth;
    }
}
