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
        if (amplitude == 0) {
            return 0;
        }
        double u = x / wavelength;
        double v = z / wavelength;
        double sum = 0;
        double weights = 0;
        double weight = 1;
        for (int octave = 0; octave < octaves; octave++) {
            // Each octave is moved and turned, or their zeros and ridges would line up.
            double wave = TO_UNIT_RANGE * octave(HashCommon.murmurHash3(seed * 31 + octave + 1), u + 0.37, v + 0.61);
            sum += weight * (octave == 0 ? wave : detail(wave, sum));
            weights += weight;
            weight *= GAIN;
            double turned = 1.6 * u - 1.2 * v;
            v = 1.2 * u + 1.6 * v;
            u = turned;
        }
        return amplitude * sum / weights;
    }

    @Override
    public double lowest() {
        return -amplitude;
    }

    /** What a finer octave adds to ground of this height. Like the wave, it lies between -1 and 1. */
    private static double detail(double wave, double height) {
        double highness = Math.max(0, Math.min((height - LOWLAND) / (HIGHLAND - LOWLAND), 1));
        return blend(LOWLAND_ROUGHNESS * wave, CREST - (1 + CREST) * Math.abs(wave), highness);
    }

    private static double octave(long salt, double u, double v) {
        long i = (long) Math.floor(u);
        long j = (long) Math.floor(v);
        double du = u - (double) i;
        double dv = v - (double) j;
        double near = blend(slope(salt, i, j, du, dv), slope(salt, i + 1, j, du - 1, dv), du);
        double far = blend(slope(salt, i, j + 1, du, dv - 1), slope(salt, i + 1, j + 1, du - 1, dv - 1), du);
        return blend(near, far, dv);
    }

    private static double slope(long salt, long i, long j, double du, double dv) {
        int direction = (int) HashCommon.murmurHash3(salt + i * 0x9E3779B97F4A7C15L + j * 0xC2B2AE3D27D4EB4FL)
                & (DIRECTIONS - 1);
        return COSINES[direction] * du + COSINES[(direction + DIRECTIONS / 4) & (DIRECTIONS - 1)] * dv;
    }

    private static double blend(double from, double to, double share) {
        return from + (to - from) * share * share * share * (share * (share * 6 - 15) + 10);
    }
}
