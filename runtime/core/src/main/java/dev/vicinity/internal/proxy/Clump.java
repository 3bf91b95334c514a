package dev.vicinity.internal.proxy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.joml.Matrix3d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Bits of a shape's surface that lie together, and how they are spread about their middle. */
final class Clump {
    /** Longer facets are halved, so that one can belong to several clumps. */
    private static final double LONGEST_BIT = Shape.GRID / 12.0;

    private static final int MOST_BITS = 16_384;
    private static final int SWEEPS = 5;

    @SuppressWarnings("ArrayRecordComponent") // None is ever compared.
    private record Bit(Vector3dc middle, double[] triangle, double area, int colour) {}

    final Vector3d middle = new Vector3d();
    final double area;
    final int colour;

    /** Its principal axes, the longest first, which turn as x, y and z do. */
    final List<Vector3d> axes = new ArrayList<>();

    /** The standard deviation along each. */
    final double[] spreads = new double[3];

    private final List<Bit> bits;

    private Clump(List<Bit> bits) {
        this.bits = bits;
        Blend blend = new Blend();
        for (Bit bit : bits) {
            blend.add(bit.colour(), bit.area());
            middle.fma(bit.area(), bit.middle());
        }
        area = blend.weight();
        colour = blend.orElse(Blend.WHITE);
        middle.div(area);
        findAxes(covariance());
    }

    /** Divides a shape into that many, or into fewer if it has too few facets. */
    static List<Clump> of(Shape shape, int count) {
        List<Bit> bits = new ArrayList<>();
        for (int facet = 0; facet < shape.facets(); facet++) {
            double[] triangle = shape.triangle(facet, new double[Triangles.NUMBERS]);
            cut(triangle, shape.colour(facet), Math.min(64, MOST_BITS / shape.facets()), bits);
        }
        if (bits.isEmpty()) {
            return List.of();
        }
        PriorityQueue<Clump> clumps =
                new PriorityQueue<>(Comparator.comparingDouble(Clump::looseness).reversed());
        clumps.add(new Clump(bits));
        while (clumps.size() < count && clumps.element().looseness() > 0) {
            clumps.addAll(clumps.remove().halves());
        }
        return List.copyOf(clumps);
    }

    /** Of the bit that lies at that share of the way through its area. */
    Vector3d normalAt(double share) {
        double left = share * area;
        int i = 0;
        for (; i < bits.size() - 1 && left > bits.get(i).area(); i++) {
            left -= bits.get(i).area();
        }
        return Triangles.normal(bits.get(i).triangle(), new Vector3d()).normalize();
    }

    private static void cut(double[] triangle, int colour, int most, List<Bit> bits) {
        int longest = 0;
        for (int side = 1; side < 3; side++) {
            longest = Triangles.sideSquared(triangle, side) > Triangles.sideSquared(triangle, longest) ? side : longest;
        }
        if (most > 1 && Triangles.sideSquared(triangle, longest) > LONGEST_BIT * LONGEST_BIT) {
            int from = 3 * longest;
            int to = (from + 3) % Triangles.NUMBERS;
            double[] other = triangle.clone();
            for (int axis = 0; axis < 3; axis++) {
                other[from + axis] = (triangle[from + axis] + triangle[to + axis]) / 2;
                triangle[to + axis] = other[from + axis];
            }
            cut(triangle, colour, most / 2, bits);
            cut(other, colour, most / 2, bits);
        } else if (Triangles.area(triangle) > 0) {
            Vector3d middle = Triangles.point(triangle, 1 / 3.0, 1 / 3.0, new Vector3d());
            bits.add(new Bit(middle, triangle, Triangles.area(triangle), colour));
        }
    }

    private double looseness() {
        return bits.size() == 1 ? 0 : area * spreads[0];
    }

    /** On either side of its middle, across its longest axis. */
    private List<Clump> halves() {
        Vector3dc axis = axes.get(0);
        List<Bit> near = new ArrayList<>();
        List<Bit> far = new ArrayList<>();
        bits.forEach(bit -> (bit.middle().dot(axis) < middle.dot(axis) ? near : far).add(bit));
        return near.isEmpty() || far.isEmpty()
                ? List.of(
                        new Clump(bits.subList(0, bits.size() / 2)),
                        new Clump(bits.subList(bits.size() / 2, bits.size())))
                : List.of(new Clump(near), new Clump(far));
    }

    /** Exact for triangles: each counts by the middles of its sides. */
    private Matrix3d covariance() {
        Matrix3d sum = new Matrix3d().zero();
        Vector3d at = new Vector3d();
        for (Bit bit : bits) {
            double weight = bit.area() / area / 3;
            for (int side = 0; side < 3; side++) {
                Triangles.point(bit.triangle(), side == 0 ? 0 : 0.5, side == 1 ? 0 : 0.5, at)
                        .sub(middle);
                sum.m00 += weight * at.x * at.x;
                sum.m11 += weight * at.y * at.y;
                sum.m22 += weight * at.z * at.z;
                sum.m01 += weight * at.x * at.y;
                sum.m02 += weight * at.x * at.z;
                sum.m12 += weight * at.y * at.z;
            }
        }
        return sum.m10(sum.m01).m20(sum.m02).m21(sum.m12);
    }

    /** By Jacobi's method, which turns the matrix until it is diagonal. */
    private void findAxes(Matrix3d spread) {
        Matrix3d turned = new Matrix3d();
        Matrix3d turn = new Matrix3d();
        for (int i = 0; i < 3 * SWEEPS; i++) {
            int p = i % 3;
            int q = (i + 1) % 3;
            if (Math.abs(spread.get(p, q)) > 1e-6) {
                double ratio = (spread.get(q, q) - spread.get(p, p)) / (2 * spread.get(p, q));
                double tan = Math.copySign(1, ratio) / (Math.abs(ratio) + Math.sqrt(ratio * ratio + 1));
                double cos = 1 / Math.sqrt(tan * tan + 1);
                turn.identity()
                        .set(p, p, cos)
                        .set(q, q, cos)
                        .set(q, p, tan * cos)
                        .set(p, q, -tan * cos);
                turned.mul(turn);
                spread.mul(turn).mulLocal(turn.transpose());
            }
        }
        IntStream.range(0, 3)
                .boxed()
                .sorted(Comparator.comparingDouble(axis -> -spread.get(axis, axis)))
                .forEachOrdered(axis -> {
                    spreads[axes.size()] = Math.sqrt(Math.max(0, spread.get(axis, axis)));
                    axes.add(turned.getColumn(axis, new Vector3d()));
                });
        axes.get(0).cross(axes.get(1), axes.get(2));
    }
}
