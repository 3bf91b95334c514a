package dev.vicinity.navigation.internal.tile;

/**
 * The heights of a floor, in metres, over a tile's cells. Each square between four samples is two triangles, cut as the
 * landscape's are. Beyond the outermost samples it goes on level.
 */
public final class HeightGrid {
    final double base;
    final double firstX;
    final double firstZ;
    final double spacing;
    final int columns;

    /** Row by row, from the base. Empty for a level floor. */
    final float[] samples;

    private final int rows;

    /** It keeps the array, which has at least two columns and two rows. */
    public HeightGrid(double base, double firstX, double firstZ, double spacing, int columns, float[] samples) {
        this.base = base;
        this.firstX = firstX;
        this.firstZ = firstZ;
        this.spacing = spacing;
        this.columns = columns;
        this.rows = samples.length / columns;
        this.samples = samples;
    }

    public static HeightGrid level(double height) {
        return new HeightGrid(height, 0, 0, 1, 1, new float[0]);
    }

    public boolean isLevel() {
        return rows == 0;
    }

    public double at(double x, double z) {
        if (isLevel()) {
            return base;
        }
        double u = Math.max(0, Math.min((x - firstX) / spacing, columns - 1));
        double v = Math.max(0, Math.min((z - firstZ) / spacing, rows - 1));
        int column = Math.min((int) u, columns - 2);
        int row = Math.min((int) v, rows - 2);
        int least = row * columns + column;
        double du = u - column;
        double dv = v - row;
        double third = samples[du >= dv ? least + 1 : least + columns];
        return base
                + samples[least]
                + Math.max(du, dv) * (third - samples[least])
                + Math.min(du, dv) * (samples[least + columns + 1] - third);
    }

    /** By how many metres it rises over one cell, in the steepest direction. */
    public double riseAt(double x, double z) {
        if (isLevel()) {
            return 0;
        }
        double u = (x - firstX) / spacing;
        double v = (z - firstZ) / spacing;
        int column = Math.max(0, Math.min((int) u, columns - 2));
        int row = Math.max(0, Math.min((int) v, rows - 2));
        return rise(row * columns + column, u - column >= v - row);
    }

    public double steepestRise() {
        double steepest = 0;
        for (int row = 0; row < rows - 1; row++) {
            for (int least = row * columns; least < (row + 1) * columns - 1; least++) {
                steepest = Math.max(steepest, Math.max(rise(least, true), rise(least, false)));
            }
        }
        return steepest;
    }

    /** Differs, but for chance, between any two grids that differ. */
    public Fingerprint addTo(Fingerprint print) {
        print.add(base).add(firstX).add(firstZ).add(spacing).add(columns);
        for (float sample : samples) {
            print.add(sample);
        }
        return print;
    }

    public long bytes() {
        return 80 + (long) Float.BYTES * samples.length;
    }

    private double rise(int least, boolean isAlongXFirst) {
        double third = samples[isAlongXFirst ? least + 1 : least + columns];
        double first = third - samples[least];
        double second = samples[least + columns + 1] - third;
        return Math.sqrt(first * first + second * second) / spacing;
    }
}
