package dev.vicinity.inspector.internal.map;

import dev.vicinity.inspector.internal.draw.Box;

/**
 * Which part of the world the map shows. It is seen from above with +Z up the page, which puts +X on the left. All is
 * in doubles and in the world's own coordinates.
 */
public final class MapLens {
    /** The most cells from edge to edge, which bounds what the map costs. */
    static final int MOST_CELLS_ACROSS = 128;

    private static final int FEWEST_CELLS_ACROSS = 3;

    private double width = 1;
    private double height = 1;
    private double cellSize = 1;
    private double centreX;
    private double centreZ;
    private double metresAcross = 1;
    private double mostCellsAcross = MOST_CELLS_ACROSS;

    void setFrame(double newWidth, double newHeight, double newCellSize) {
        width = newWidth;
        height = newHeight;
        cellSize = newCellSize;
        span(metresAcross);
    }

    void setMostCellsAcross(double cells) {
        mostCellsAcross = cells;
    }

    void centreOn(double x, double z) {
        centreX = x;
        centreZ = z;
    }

    /** Metres along the longer side. */
    void span(double metres) {
        metresAcross = Math.max(FEWEST_CELLS_ACROSS * cellSize, Math.min(metres, mostCellsAcross * cellSize));
    }

    /** Zooms only when a ring about the centre no longer fits or has become small, so that it is seen to grow. */
    void keepInSight(double radius) {
        double filled = 2 * radius / (metresPerPoint() * Math.min(width, height));
        if (filled > 1 || filled < 0.2) {
            span(metresAcross * filled / 0.55);
        }
    }

    /** What lies under the given point stays there. */
    void zoom(double factor, double across, double down) {
        double x = worldX(across);
        double z = worldZ(down);
        span(metresAcross / factor);
        centreOn(centreX + x - worldX(across), centreZ + z - worldZ(down));
    }

    void pan(double across, double down) {
        centreOn(centreX + across * metresPerPoint(), centreZ + down * metresPerPoint());
    }

    public double metresPerPoint() {
        return metresAcross / Math.max(width, height);
    }

    public double across(double x) {
        return width / 2 - (x - centreX) / metresPerPoint();
    }

    public double down(double z) {
        return height / 2 - (z - centreZ) / metresPerPoint();
    }

    public double worldX(double across) {
        return centreX - (across - width / 2) * metresPerPoint();
    }

    public double worldZ(double down) {
        return centreZ - (down - height / 2) * metresPerPoint();
    }

    public Box box(double minX, double minZ, double maxX, double maxZ) {
        return new Box(across(maxX), down(maxZ), (maxX - minX) / metresPerPoint(), (maxZ - minZ) / metresPerPoint());
    }

    /** The longest round distance that fits in so many points. */
    double roundMetresWithin(double points) {
        double most = points * metresPerPoint();
        double power = Math.pow(10, Math.floor(Math.log10(most)));
        return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    }
}
