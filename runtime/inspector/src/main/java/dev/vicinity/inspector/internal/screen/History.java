package dev.vicinity.inspector.internal.screen;

import java.util.Arrays;

/** The last minute of one quantity. Each quarter of a second keeps its highest value, so no spike is lost. */
public final class History {
    static final int SECONDS = 60;
    public static final int SLOTS = 4 * SECONDS;

    private final double[] highest = new double[SLOTS];
    private long newest;

    public History() {
        Arrays.fill(highest, Double.NaN);
    }

    public void record(double seconds, double value) {
        long slot = (long) (seconds * SLOTS / SECONDS);
        newest = Math.max(newest, slot - SLOTS);
        while (newest < slot) {
            highest[Math.floorMod(++newest, SLOTS)] = Double.NaN;
        }
        int at = Math.floorMod(newest, SLOTS);
        highest[at] = Double.isNaN(highest[at]) ? value : Math.max(highest[at], value);
    }

    /** Slot 0 is the oldest. NaN where nothing was recorded. */
    public double at(int slot) {
        return highest[Math.floorMod(newest + 1 + slot, SLOTS)];
    }

    public double peak() {
        return Arrays.stream(highest)
                .filter(value -> !Double.isNaN(value))
                .max()
                .orElse(0);
    }
}
