package dev.vicinity.internal.proxy;

import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A weighted mean of colours. They are kept as 0xRRGGBB in sRGB, and mixed as light is. */
public final class Blend {
    static final int WHITE = 0xffffff;

    /** As jME's {@code ColorRGBA} has it. */
    private static final double GAMMA = 2.2;

    private static final double[] LINEAR = IntStream.range(0, 256)
            .mapToDouble(level -> StrictMath.pow(level / 255.0, GAMMA))
            .toArray();

    private final Vector3d sum = new Vector3d();
    private double total;

    public static Vector3d linear(int colour) {
        return new Vector3d(LINEAR[colour >> 16 & 0xff], LINEAR[colour >> 8 & 0xff], LINEAR[colour & 0xff]);
    }

    public static int packed(Vector3dc linear) {
        return pack(encoded(linear.x()), encoded(linear.y()), encoded(linear.z()));
    }

    /** Channels from 0 to 1, as they are. */
    public static int pack(double r, double g, double b) {
        return level(r) << 16 | level(g) << 8 | level(b);
    }

    static int product(int colour, int tint) {
        return tint == WHITE ? colour : packed(linear(colour).mul(linear(tint)));
    }

    void add(int colour, double weight) {
        sum.add(linear(colour).mul(weight));
        total += weight;
    }

    int orElse(int ifEmpty) {
        return total > 0 ? packed(sum.div(total, new Vector3d())) : ifEmpty;
    }

    private static double encoded(double linear) {
        return StrictMath.pow(linear, 1 / GAMMA);
    }

    private static int level(double channel) {
        return (int) Math.round(255 * Math.max(0, Math.min(1, channel)));
    }
}
