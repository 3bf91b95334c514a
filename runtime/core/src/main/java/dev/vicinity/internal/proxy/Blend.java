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

    /** The light at which each level is rounded up to the next. */
    private static final double[] STEPS = IntStream.range(0, 255)
            .mapToDouble(level -> StrictMath.pow((level + 0.5) / 255, GAMMA))
            .toArray();

    /** By the square root of a light, a level that is at most a little under its own. */
    private static final int[] NEAR = IntStream.range(0, 1024)
            .map(root -> (int) (255 * StrictMath.pow(root / 1023.0, 2 / GAMMA)))
            .toArray();

    private final Vector3d sum = new Vector3d();
    private double total;

    public static Vector3d linear(int colour) {
        return new Vector3d(LINEAR[colour >> 16 & 0xff], LINEAR[colour >> 8 & 0xff], LINEAR[colour & 0xff]);
    }

    /** Of the channel in the lowest byte. */
    public static double linearLevel(int colour) {
        return LINEAR[colour & 0xff];
    }

    static int packed(Vector3dc linear) {
        return packed(linear.x(), linear.y(), linear.z());
    }

    /** From linear channels. */
    public static int packed(double r, double g, double b) {
        return encoded(r) << 16 | encoded(g) << 8 | encoded(b);
    }

    /** Channels from 0 to 1, as they are. */
    public static int pack(double r, double g, double b) {
        return level(r) << 16 | level(g) << 8 | level(b);
    }

    static int product(int colour, int tint) {
        return tint == WHITE ? colour : packed(linear(colour).mul(linear(tint)));
    }

    void add(int colour, double weight) {
        add(LINEAR[colour >> 16 & 0xff], LINEAR[colour >> 8 & 0xff], LINEAR[colour & 0xff], weight);
    }

    void add(double red, double green, double blue, double weight) {
        sum.add(red * weight, green * weight, blue * weight);
        total += weight;
    }

    double weight() {
        return total;
    }

    int orElse(int ifEmpty) {
        return total > 0 ? packed(sum.div(total, new Vector3d())) : ifEmpty;
    }

    private static int encoded(double linear) {
        int level = NEAR[(int) (Math.sqrt(Math.max(0, Math.min(1, linear))) * (NEAR.length - 1))];
        while (level < STEPS.length && linear >= STEPS[level]) {
            level++;
        }
        return level;
    }

    private static int level(double channel) {
        return (int) Math.round(255 * Math.max(0, Math.min(1, channel)));
    }
}
