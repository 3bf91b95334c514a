package dev.vicinity.internal.gltf;

import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A node's place in its parent.
 *
 * @param inner a turn that comes before the transform, for a matrix with a shear, which no one transform can hold
 */
record NodePlace(Transform transform, @Nullable Transform inner) {
    /** The cosine between two axes under which they are square, allowing for a matrix written with few digits. */
    private static final double SQUARE = 1e-3;

    /** An axis that is this share of the longest has no length but for rounding, and so no direction. */
    private static final double ROUNDING = 1e-12;

    private static final int SWEEPS = 8;

    static NodePlace read(Json node) {
        double[] matrix = node.get("matrix").numbers(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
        double[] at = node.get("translation").numbers(0, 0, 0);
        double[] turn = node.get("rotation").numbers(0, 0, 0, 1);
        double[] size = node.get("scale").numbers(1, 1, 1);
        Matrix4d given = new Matrix4d().set(matrix);
        try {
            return given.equals(new Matrix4d(), 0)
                    ? new NodePlace(
                            transform(
                                    new Vector3d(at),
                                    new Quaterniond(turn[0], turn[1], turn[2], turn[3]),
                                    new Vector3d(size)),
                            null)
                    : of(given);
        } catch (InputException e) {
            throw new InputException(node.place() + "." + e.getMessage());
        }
    }

    /** A rotation of all zeros, which some exporters write for none, is none. */
    static Transform transform(Vector3d at, Quaterniond turn, Vector3d size) {
        return Transform.IDENTITY
                .withPosition(at.x, at.y, at.z)
                .withRotation(turn.lengthSquared() == 0 ? new Quaterniond() : turn)
                .withScale(size.x, size.y, size.z);
    }

    private static NodePlace of(Matrix4d matrix) {
        Matrix3d axes = new Matrix3d(matrix);
        Matrix3d turned = new Matrix3d();
        boolean sheared = IntStream.range(0, 3)
                .anyMatch(i -> Math.abs(column(axes, i).angleCos(column(axes, (i + 1) % 3))) > SQUARE);
        // Jacobi's method: turning each pair of axes in turn soon leaves all three square.
        for (int step = 0; sheared && step < 3 * SWEEPS; step++) {
            Vector3d a = column(axes, (step + 1) % 3);
            Vector3d b = column(axes, (step + 2) % 3);
            double angle = StrictMath.atan(2 * a.dot(b) / (a.lengthSquared() - b.lengthSquared())) / 2;
            if (!Double.isNaN(angle)) {
                Matrix3d turn = new Matrix3d().rotation(angle, column(new Matrix3d(), step % 3));
                axes.mul(turn);
                turned.mul(turn);
            }
        }
        Vector3d size = axes.getScale(new Vector3d()).mul(axes.determinant() < 0 ? -1 : 1, 1, 1);
        return new NodePlace(
                transform(matrix.getTranslation(new Vector3d()), rotation(axes, size), size),
                sheared
                        ? Transform.IDENTITY.withRotation(turned.transpose().getNormalizedRotation(new Quaterniond()))
                        : null);
    }

    /** It follows the two longest axes, as a matrix that flattens has no third. */
    private static Quaterniond rotation(Matrix3d axes, Vector3d size) {
        int last = size.minComponent();
        int longest = size.maxComponent();
        if (size.get(longest) == 0) {
            return new Quaterniond();
        }
        Vector3d a = column(axes, (last + 1) % 3).div(size.get((last + 1) % 3));
        Vector3d b = column(axes, (last + 2) % 3).div(size.get((last + 2) % 3));
        if (Math.min(Math.abs(size.get((last + 1) % 3)), Math.abs(size.get((last + 2) % 3)))
                < ROUNDING * Math.abs(size.get(longest))) {
            return new Quaterniond()
                    .rotationTo(
                            column(new Matrix3d(), longest),
                            column(axes, longest).div(size.get(longest)));
        }
        return new Matrix3d()
                .setColumn((last + 1) % 3, a)
                .setColumn((last + 2) % 3, b)
                .setColumn(last, a.cross(b, new Vector3d()))
                .getNormalizedRotation(new Quaterniond());
    }

    private static Vector3d column(Matrix3d matrix, int index) {
        return matrix.getColumn(index, new Vector3d());
    }

    Matrix4d matrix() {
        Matrix4d matrix =
                new Matrix4d().translationRotateScale(transform.position(), transform.rotation(), transform.scale());
        return inner == null ? matrix : matrix.rotate(inner.rotation());
    }

    static com.jme3.math.Transform toJme(Transform t) {
        return new com.jme3.math.Transform(
                new Vector3f((float) t.x(), (float) t.y(), (float) t.z()),
                new Quaternion((float) t.qx(), (float) t.qy(), (float) t.qz(), (float) t.qw()),
                new Vector3f((float) t.sx(), (float) t.sy(), (float) t.sz()));
    }
}
