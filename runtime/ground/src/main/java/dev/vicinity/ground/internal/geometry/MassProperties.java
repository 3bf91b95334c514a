package dev.vicinity.ground.internal.geometry;

import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * How the matter of an evenly dense solid lies.
 *
 * @param covariance the mean of {@code r rᵀ} over its volume, with {@code r} measured from its centre
 */
public record MassProperties(double volume, Vector3dc centre, Matrix3dc covariance) {
    /** Of the 1 m cube. */
    public static final MassProperties CUBE = centred(1, 1.0 / 12, 1.0 / 12);

    /** A product of inertia below this share of the moments is rounding, and turns no axis. */
    private static final double NEGLIGIBLE = 1e-5;

    private static final int MOST_SWEEPS = 16;

    /** Of an upright capsule that fills the 1 m cube, and whose two caps are together {@code caps} high. */
    public static MassProperties capsule(double caps) {
        double middle = 1 - caps;
        double ofCylinder = Math.PI / 4 * middle;
        double ofCaps = Math.PI / 6 * caps;
        double volume = ofCylinder + ofCaps;
        double alongCaps = caps * caps / 20 + 3 * caps * middle / 16 + middle * middle / 4;
        return centred(
                volume,
                (ofCylinder / 16 + ofCaps / 20) / volume,
                (ofCylinder * middle * middle / 12 + ofCaps * alongCaps) / volume);
    }

    static MassProperties tetrahedron(Vector3dc a, Vector3dc b, Vector3dc c, Vector3dc d) {
        Vector3d centre = new Vector3d(a).add(b).add(c).add(d).mul(0.25);
        Matrix3d covariance = new Matrix3d().zero();
        for (Vector3dc corner : List.of(a, b, c, d)) {
            covariance.add(square(corner.sub(centre, new Vector3d())));
        }
        Matrix3d edges = new Matrix3d(b.sub(a, new Vector3d()), c.sub(a, new Vector3d()), d.sub(a, new Vector3d()));
        return new MassProperties(Math.abs(edges.determinant()) / 6, centre, covariance.scale(1.0 / 20));
    }

    /** Each part weighs by its volume, also where they overlap. */
    public static MassProperties sum(List<MassProperties> parts) {
        double volume = parts.stream().mapToDouble(MassProperties::volume).sum();
        Vector3d centre = new Vector3d();
        parts.forEach(part -> centre.fma(share(part, volume, parts), part.centre));
        Matrix3d covariance = new Matrix3d().zero();
        parts.forEach(part -> covariance.add(square(part.centre.sub(centre, new Vector3d()))
                .add(part.covariance)
                .scale(share(part, volume, parts))));
        return new MassProperties(volume, centre, covariance);
    }

    public MassProperties stretched(Matrix3dc axes) {
        return new MassProperties(
                volume * Math.abs(axes.determinant()),
                axes.transform(centre, new Vector3d()),
                new Matrix3d(axes).mul(covariance).mul(axes.transpose(new Matrix3d())));
    }

    public MassProperties placed(Vector3dc at, Quaterniondc turn) {
        MassProperties turned = stretched(new Matrix3d().rotation(turn));
        return new MassProperties(volume, at.add(turned.centre, new Vector3d()), turned.covariance);
    }

    /** The rotation of its principal axes, by Jacobi's method: Bullet takes the inertia about those alone. */
    public Quaterniond principalAxes() {
        Quaterniond axes = new Quaterniond();
        for (int step = 0; step < 3 * MOST_SWEEPS; step++) {
            Matrix3dc along = along(axes);
            int p = (step + 1) % 3;
            int q = (step + 2) % 3;
            if (Math.abs(along.get(p, q)) > NEGLIGIBLE * (along.get(p, p) + along.get(q, q))) {
                double angle = Math.atan(2 * along.get(p, q) / (along.get(p, p) - along.get(q, q))) / 2;
                axes.rotateAxis(angle, new Vector3d().setComponent(step % 3, 1));
            }
        }
        return axes;
    }

    /** The moments of inertia of a kilogram of it, about three axes through its centre. */
    public Vector3d inertia(Quaterniondc axes) {
        Matrix3dc along = along(axes);
        Vector3d spread = new Vector3d(along.m00(), along.m11(), along.m22())
                .max(new Vector3d(Form.THINNEST * Form.THINNEST / 12));
        return new Vector3d(spread.y + spread.z, spread.x + spread.z, spread.x + spread.y);
    }

    private Matrix3dc along(Quaterniondc axes) {
        return stretched(new Matrix3d().rotation(axes).transpose()).covariance;
    }

    private static double share(MassProperties part, double volume, List<MassProperties> parts) {
        return volume > 0 ? part.volume / volume : 1.0 / parts.size();
    }

    private static MassProperties centred(double volume, double across, double upward) {
        return new MassProperties(volume, new Vector3d(), new Matrix3d().scaling(across, upward, across));
    }

    private static Matrix3d square(Vector3dc r) {
        return new Matrix3d(r.mul(r.x(), new Vector3d()), r.mul(r.y(), new Vector3d()), r.mul(r.z(), new Vector3d()));
    }
}
