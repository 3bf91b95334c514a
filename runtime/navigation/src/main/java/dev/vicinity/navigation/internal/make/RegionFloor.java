package dev.vicinity.navigation.internal.make;

import static java.util.Objects.requireNonNull;

import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.TileCodec;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** Gathers the heights of one region that lies on colliders, and thins them to the coarsest grid that is true to them. */
final class RegionFloor {
    /** In metres. */
    private static final double TOLERANCE = 0.04;

    private static final int[] SPACINGS = {32, 8, 4, 2};

    private final IntArrayList xs = new IntArrayList();
    private final IntArrayList zs = new IntArrayList();
    private final DoubleArrayList heights = new DoubleArrayList();

    private int minX = Integer.MAX_VALUE;
    private int maxX = Integer.MIN_VALUE;
    private double lowest = Double.POSITIVE_INFINITY;
    private double highest = Double.NEGATIVE_INFINITY;

    /** Cells come row by row. */
    void add(int x, int z, double height) {
        xs.add(x);
        zs.add(z);
        heights.add(height);
        minX = Math.min(minX, x);
        maxX = Math.max(maxX, x);
        lowest = Math.min(lowest, height);
        highest = Math.max(highest, height);
    }

    HeightGrid thinned() {
        if (highest - lowest <= TOLERANCE) {
            return HeightGrid.level(rounded((lowest + highest) / 2));
        }
        int width = maxX - minX + 1;
        double[] filled = filled(width);
        HeightGrid grid = null;
        for (int i = 0; i < SPACINGS.length && (grid == null || !fits(grid)); i++) {
            grid = sampled(filled, width, SPACINGS[i]);
        }
        return requireNonNull(grid);
    }

    /** The region's rectangle, in which each cell outside the region has the height of the nearest in its row. */
    private double[] filled(int width) {
        int minZ = zs.getInt(0);
        double[] filled = new double[width * (zs.getInt(zs.size() - 1) - minZ + 1)];
        int done = 0;
        for (int i = 0; i < xs.size(); i++) {
            int rowStart = (zs.getInt(i) - minZ) * width;
            boolean endsRow = i + 1 == xs.size() || zs.getInt(i + 1) != zs.getInt(i);
            int end = rowStart + (endsRow ? width : (xs.getInt(i) + xs.getInt(i + 1)) / 2 + 1 - minX);
            Arrays.fill(filled, Math.min(done, end), end, heights.getDouble(i));
            done = end;
        }
        return filled;
    }

    private HeightGrid sampled(double[] filled, int width, int spacing) {
        int depth = filled.length / width;
        int columns = Math.max(2, (width + spacing - 2) / spacing + 1);
        int rows = Math.max(2, (depth + spacing - 2) / spacing + 1);
        double base = rounded(lowest);
        float[] samples = new float[columns * rows];
        for (int i = 0; i < samples.length; i++) {
            int x = i % columns * spacing;
            int z = i / columns * spacing;
            int nearX = Math.min(x, width - 1);
            int nearZ = Math.min(z, depth - 1);
            // A sample beyond the rectangle goes on at the slope from the sample before it, so that a ramp needs few.
            double height = filled[nearZ * width + nearX];
            int backX = Math.max(0, x - spacing);
            int backZ = Math.max(0, z - spacing);
            double beyondX =
                    nearX == backX ? 0 : (height - filled[nearZ * width + backX]) * (x - nearX) / (nearX - backX);
            double beyondZ =
                    nearZ == backZ ? 0 : (height - filled[backZ * width + nearX]) * (z - nearZ) / (nearZ - backZ);
            samples[i] = (float) rounded(height + beyondX + beyondZ - base);
        }
        return new HeightGrid(base, minX + 0.5, zs.getInt(0) + 0.5, spacing, columns, samples);
    }

    private boolean fits(HeightGrid grid) {
        for (int i = 0; i < xs.size(); i++) {
            if (Math.abs(grid.at(xs.getInt(i) + 0.5, zs.getInt(i) + 0.5) - heights.getDouble(i)) > TOLERANCE) {
                return false;
            }
        }
        return true;
    }

    private static double rounded(double height) {
        return Math.rint(height / TileCodec.HEIGHT_UNIT) * TileCodec.HEIGHT_UNIT;
    }
}
