package dev.vicinity.benchmarks.meter;

/**
 * How large the lands are, in cells; how long a probe runs, in seconds of CPU; how many laps of the flight it
 * takes until code that runs once for each cell is compiled; how far the flights over terrain go, in
 * legs of 8 km and in laps; and how many heavy models the shorter flight over art has, and how large their textures are.
 */
public record Scale(
        int small,
        int medium,
        int large,
        double longestWarmUp,
        double roundSeconds,
        int rounds,
        int warmUpLaps,
        int legs,
        int laps,
        int models,
        int textureSide) {
    public static final Scale FULL = new Scale(1_000, 10_000, 100_000, 12, 0.5, 5, 50, 16, 200, 300, 2048);
    public static final Scale QUICK = new Scale(1_000, 2_000, 5_000, 10, 0.25, 3, 40, 4, 40, 30, 2048);

    /** A size that is the same at every scale that measures. One of a single round only shows that a probe runs, and has a tenth. */
    public int fixed(int size) {
        return rounds > 1 ? size : size / 10;
    }

    /** How many rounds a probe takes whose turns are short. */
    int shortRounds() {
        return 5 * rounds;
    }
}
