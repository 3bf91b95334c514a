package dev.vicinity.benchmarks.meter;

import java.util.stream.DoubleStream;

/** The median of a ratio over rounds, and the range of the middle half of those rounds. */
public record Ratio(double median, double lowerQuartile, double upperQuartile) {
    /** A ratio that was taken once. */
    public static Ratio single(double ratio) {
        return new Ratio(ratio, ratio, ratio);
    }

    static Ratio of(DoubleStream rounds) {
        double[] sorted = rounds.sorted().toArray();
        int quarter = sorted.length / 4;
        return new Ratio(sorted[sorted.length / 2], sorted[quarter], sorted[sorted.length - 1 - quarter]);
    }

    public boolean hasSpread() {
        return lowerQuartile < upperQuartile;
    }
}
