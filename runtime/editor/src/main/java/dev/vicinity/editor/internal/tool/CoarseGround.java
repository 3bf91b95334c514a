package dev.vicinity.editor.internal.tool;

import dev.vicinity.editor.internal.command.GroundHeights;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;

/** The terrain between samples that are each taken once. Asking the terrain for every entity would be most of a large drag's cost. */
final class CoarseGround implements GroundHeights {
    private static final int MOST_SAMPLES = 100_000;
    private static final double NOT_TAKEN = Double.POSITIVE_INFINITY;

    private final GroundHeights exact;
    private final double spacing;
    private final Long2DoubleMap samples = new Long2DoubleOpenHashMap();

    CoarseGround(GroundHeights exact, double spacing) {
        this.exact = exact;
        this.spacing = spacing;
        samples.defaultReturnValue(NOT_TAKEN);
    }

    @Override
    public double groundAt(double x, double z) {
        long column = (long) Math.floor(x / spacing);
        long row = (long) Math.floor(z / spacing);
        double alongX = x / spacing - (double) column;
        double near = (1 - alongX) * sample(column, row) + alongX * sample(column + 1, row);
        double far = (1 - alongX) * sample(column, row + 1) + alongX * sample(column + 1, row + 1);
        return near + (z / spacing - (double) row) * (far - near);
    }

    private double sample(long column, long row) {
        long key = (column << Integer.SIZE) + row;
        double height = samples.get(key);
        if (height == NOT_TAKEN) {
            if (samples.size() == MOST_SAMPLES) {
                samples.clear();
            }
            height = exact.groundAt((double) column * spacing, (double) row * spacing);
            samples.put(key, height);
        }
        return height;
    }
}
