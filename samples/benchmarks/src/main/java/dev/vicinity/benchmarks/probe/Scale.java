package dev.vicinity.benchmarks.probe;

/** How large the lands are, in cells, and how long a probe runs, in seconds of CPU. */
public record Scale(int small, int medium, int large, double longestWarmUp, double roundSeconds, int rounds) {
    public static final Scale FULL = new Scale(1_000, 10_000, 100_000, 20, 0.5, 5);
    public static final Scale QUICK = new Scale(1_000, 2_000, 5_000, 10, 0.25, 3);
}
