package dev.vicinity.inspector.internal.overlay;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A line of points in the world, each at the height of the ground. */
final class Strand {
    final double[] x;
    final double[] z;
    final double[] y;

    /** Whether there is terrain under any of it. If not, it lies at height 0. */
    final boolean isOnGround;

    /** A point over a hole, or beyond the terrain's edge, is as high as a neighbour. */
    Strand(double[] x, double[] z, DoubleBinaryOperator ground) {
        this.x = x;
        this.z = z;
        y = new double[x.length];
        Arrays.setAll(y, i -> ground.applyAsDouble(x[i], z[i]));
        OptionalDouble first = Arrays.stream(y).filter(Double::isFinite).findFirst();
        isOnGround = first.isPresent();
        double last = first.orElse(0);
        for (int i = 0; i < y.length; i++) {
            last = Double.isFinite(y[i]) ? y[i] : last;
            y[i] = last;
        }
    }

    boolean liesAs(@Nullable Strand other) {
        return other != null && Arrays.equals(x, other.x) && Arrays.equals(y, other.y) && Arrays.equals(z, other.z);
    }
}
