package dev.vicinity.ground.internal.shape;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.stream.IntStream;

/**
 * Octaves of gradient noise: gentle where it is low, and rough and ridged where it is high. It is in doubles, so that it is as
 * smooth 10,000 km out as at the centre, and the same on any machine.
 */
public record Noise(long seed, double amplitude, double wavelength, int octaves) implements Heights {
    /** Each octave has this share of the height of the one before, at half its wavelength. */
    private static final double GAIN = 0.45;

    /** The heights, as shares of the first octave's range, between which lowland turns into highland. */
    private static final double LOWLAND = -0.4;

    private static final double HIGHLAND = 0.45;

    /** The share of the finer octaves that lowland keeps. */
    private static final double LOWLAND_ROUGHNESS = 0.45;

    /** The top of an octave that is folded into ridges, whose mean this leaves near 0. */
    private static final double CREST = 0.4;

    private static final int DIRECTIONS = 16;
    private static final double[] COSINES = IntStream.range(0, DIRECTIONS)
            .mapToDouble(i -> StrictMath.cos(2 * Math.PI * (i + 0.5) / DIRECTIONS))
            .toArray();

    /** With unit gradients an octave stays within the root of a half. */
    private static final double TO_UNIT_RANGE = Math.sqrt(2);

    @Override
    public double at(double x, double z) {
        return atAll(new double[] {x}, new double[] {z})[0];
    }

    @Override
    public double[] atAll(double[] u, double[] v) {
        double[] sums = new double[u.length];
        if (amplitude == 0) {
            return sums;
        }
        for (int at = 0; at < sums.length; at++) {
            u[at] /= wavelength;
            v[at] /= wavelength;
        }
        double weights = 0;
        double weight = 1;
        for (int octave = 0; octave < octaves; octave++) {
            addOctave(octave, weight, u, v, sums);
            weights += weight;
            weight *= GAIN;
        }
        for (int at = 0; at < sums.length; at++) {
            sums[at] = amplitude * sums[at] / weights;
        }
        return sums;
    }

    @Override
    public double lowest() {
        return -amplitude;
    }

    /** Neighbours mostly lie in one square of an octave, whose four gradients are then drawn once. */
    private void addOctave(int octave, double weight, double[] us, double[] vs, double[] sums) {
        long salt = HashCommon.murmurHash3(seed * 31 + octave + 1);
        long i = 0;
        long j = 0;
        int corners = 0;
        for (int at = 0; at < sums.length; at++) {
            // Each octave is moved and turned, or their zeros and ridges would line up.
            double u = us[at] + 0.37;
            double v = vs[at] + 0.61;
            double turned = 1.6 * us[at] - 1.2 * vs[at];
            vs[at] = 1.2 * us[at] + 1.6 * vs[at];
            us[at] = turned;
            long nowI = floor(u);
            long nowJ = floor(v);
            if (at == 0 || nowI != i || nowJ != j) {
                i = nowI;
                j = nowJ;
                corners = direction(salt, i, j)
                        | direction(salt, i + 1, j) << 4
                        | direction(salt, i, j + 1) << 8
                        | direction(salt, i + 1, j + 1) << 12;
            }
            double du = u - (double) i;
            double dv = v - (double) j;
            double near = blend(slope(corners, du, dv), slope(corners >> 4, du - 1, dv), du);
            double far = blend(slope(corners >> 8, du, dv - 1), slope(corners >> 12, du - 1, dv - 1), du);
            double wave = TO_UNIT_RANGE * blend(near, far, dv);
            sums[at] += weight * (octave == 0 ? wave : detail(wave, sums[at]));
        }
    }

    /** What a finer octave adds to ground of this height. Like the wave, it lies between -1 and 1. */
    private static double detail(double wave, double height) {
        double highness = (height - LOWLAND) / (HIGHLAND - LOWLAND);
        return blend(
                LOWLAND_ROUGHNESS * wave,
                CREST - (1 + CREST) * Math.abs(wave),
                highness < 0 ? 0 : highness > 1 ? 1 : highness);
    }

    private static long floor(double number) {
        long whole = (long) number;
        return number < (double) whole && whole != Long.MIN_VALUE ? whole - 1 : whole;
    }

    private static int direction(long salt, long i, long j) {
        return (int) HashCommon.murmurHash3(salt + i * 0x9E3779B97F4A7C15L + j * 0xC2B2AE3D27D4EB4FL)
                & (DIRECTIONS - 1);
    }

    /** The direction is in the lowest four bits. */
    private static double slope(int direction, double du, double dv) {
        return COSINES[direction & (DIRECTIONS - 1)] * du
                + COSINES[(direction + DIRECTIONS / 4) & (DIRECTIONS - 1)] * dv;
    }

    private static double blend(double from, double to, double share) {
        return from + (to - from) * share * share * share * (share * (share * 6 - 15) + 10);
    }
}
