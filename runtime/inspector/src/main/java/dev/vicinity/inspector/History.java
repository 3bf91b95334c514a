package dev.vicinity.inspector;

import java.util.Arrays;

/** The last minute of one quantity. Each quarter of a second keeps its highest value, so no spike is lost. */
final class History {
    static final int SECONDS = 60;
    static final int SLOTS = 4 * SECONDS;

    private final double[] highest = new double[SLOTS];
    private long newest;

    History() {
        Arrays.fill(highest, Double.NaN);
    }

    void record(double seconds, double value) {
        long slot = (long) (seconds * SLOTS / SECONDS);
        newest = Math.max(newest, slot - SLOTS);
        while (newest < slot) {
            highest[Math.floorMod(++newest, SLOTS)] = Double.NaN;
        }
        int at = Math.floorMod(newest, SLOTS);
        highest[at] = Double.isNaN(highest[at]) ? value : Math.max(highest[at], value);
    }

    /** Slot 0 is the oldest. NaN where nothing was recorded. */
    double at(int slot) {
        return highest[Math.floorMod(newest + 1 + slot, SLOTS)];
    }

    double peak() {
        return Arrays.stream(highest)
                .filter(value -> !Double.isNaN(value))
                .max()
                .orElse(0);
    }
}
