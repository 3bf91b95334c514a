package dev.vicinity.navigation.internal.make;

import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;

/** Puts figures and the terrain into {@link Voxels}. A triangle takes the whole of each cell that it touches. */
final class Rasteriser {
    /** Where in a cell its inside is sampled: beside the middle, which the diagonals of square faces run through. */
    private static final double SAMPLE_X = 0.50314;

    private static final double SAMPLE_Z = 0.49859;

    private final Voxels voxels;
    private final Insides insides = new Insides();

    /** The triangle, and what is left of it after each of the two cuts for a row. */
    private final Vector3d[] triangle = points(3);

    private final Vector3d[] cut = points(4);
    private final Vector3d[] strip = points(5);

    private double cell;
    private double steepestRise;
    private int border;

    // The triangle's slopes, in metres over a cell, and its lowest and highest.
    private double riseX;
    private double riseZ;
    private double rise;
    private double lowest;
    private double highest;

    Rasteriser(Voxels voxels) {
        this.voxels = voxels;
    }

    void begin(TileGrid grid) {
        voxels.clear(grid);
        insides.clear(voxels.width() * voxels.width());
        cell = grid.cell();
        border = grid.border();
        steepestRise = grid.steepest() * cell;
    }

    /** {@code place} puts the figure in metres from the tile's least corner. */
    void add(Figure figure, Matrix4x3dc place) {
        Matrix4x3d toCells = new Matrix4x3d()
                .translation(border, 0, border)
                .scale(1 / cell, 1, 1 / cell)
                .mul(place);
        boolean isMirrored = place.determinant() < 0;
        float[] positions = figure.positions;
        for (int first = 0; first < figure.indices.length; first += 3) {
            for (int corner = 0; corner < 3; corner++) {
                int at = 3 * figure.indices[first + corner];
                toCells.transformPosition(triangle[corner].set(positions[at], positions[at + 1], positions[at + 2]));
            }
            if (triangle[0].isFinite() && triangle[1].isFinite() && triangle[2].isFinite()) {
                addTriangle(isMirrored);
            }
        }
        insides.fill(voxels);
    }

    void add(TerrainPatch terrain) {
        HeightGrid heights = terrain.heights();
        for (int row = 0; row < voxels.width(); row++) {
            for (int column = 0; column < voxels.width(); column++) {
                double x = column - border + 0.5;
                double z = row - border + 0.5;
                if (terrain.covers(x, z) && !terrain.holes().get(row * voxels.width() + column)) {
                    double middle = heights.at(x, z);
                    double up = heights.riseAt(x, z);
                    if (up <= steepestRise) {
                        voxels.addSurface(
                                row * voxels.width() + column, middle - up / 2, middle + up / 2, middle, up, true);
                    } else {
                        voxels.addSolid(row * voxels.width() + column, middle - up / 2, middle + up / 2);
                    }
                }
            }
        }
    }

    private void addTriangle(boolean isMirrored) {
        Vector3d a = triangle[0];
        Vector3d b = triangle[1];
        Vector3d c = triangle[2];
        if (Math.max(a.x, Math.max(b.x, c.x)) < 0 || Math.min(a.x, Math.min(b.x, c.x)) >= voxels.width()) {
            return;
        }
        double up = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
        riseX = ((b.z - a.z) * (c.y - a.y) - (b.y - a.y) * (c.z - a.z)) / up;
        riseZ = ((b.y - a.y) * (c.x - a.x) - (b.x - a.x) * (c.y - a.y)) / up;
        rise = Math.sqrt(riseX * riseX + riseZ * riseZ);
        lowest = Math.min(a.y, Math.min(b.y, c.y));
        highest = Math.max(a.y, Math.max(b.y, c.y));
        int lastRow = last(Math.max(a.z, Math.max(b.z, c.z)));
        for (int row = first(Math.min(a.z, Math.min(b.z, c.z))); row <= lastRow; row++) {
            addStrip(row, clip(cut, clip(triangle, 3, row, 1, cut), row + 1, -1, strip));
            if (Double.isFinite(rise)) {
                addFaces(row, (up > 0) != isMirrored);
            }
        }
    }

    private void addStrip(int row, int corners) {
        double minX = Double.POSITIVE_INFINITY;
        double maxX = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < corners; i++) {
            minX = Math.min(minX, strip[i].x);
            maxX = Math.max(maxX, strip[i].x);
        }
        int lastColumn = last(maxX);
        for (int column = first(minX); column <= lastColumn; column++) {
            if (lowest == highest) {
                addSpan(row, column, lowest, highest);
            } else {
                addPartOfStrip(row, column, corners);
            }
        }
    }

    private void addPartOfStrip(int row, int column, int corners) {
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < corners; i++) {
            Vector3d from = strip[i];
            Vector3d to = strip[i + 1 == corners ? 0 : i + 1];
            if (Math.max(from.x, to.x) >= column && Math.min(from.x, to.x) <= column + 1) {
                double one = heightWithin(column, from, to);
                double other = heightWithin(column, to, from);
                low = Math.min(low, Math.min(one, other));
                high = Math.max(high, Math.max(one, other));
            }
        }
        if (low <= high) {
            addSpan(row, column, low, high);
        }
    }

    private void addSpan(int row, int column, double low, double high) {
        if (rise <= steepestRise) {
            double middle = low == high ? low : Math.max(low, Math.min(planeAt(column + 0.5, row + 0.5), high));
            voxels.addSurface(row * voxels.width() + column, low, high, middle, rise, false);
        } else {
            voxels.addSolid(row * voxels.width() + column, low, high);
        }
    }

    /** Notes the triangle in each cell of a row whose sample it covers. Of two that share an edge, just one has a sample on that. */
    private void addFaces(int row, boolean looksUp) {
        double z = row + SAMPLE_Z;
        double minX = Double.POSITIVE_INFINITY;
        double maxX = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < 3; i++) {
            boolean ascends = triangle[i].z < triangle[(i + 1) % 3].z;
            Vector3d near = triangle[ascends ? i : (i + 1) % 3];
            Vector3d far = triangle[ascends ? (i + 1) % 3 : i];
            if (near.z <= z && z < far.z) {
                double x = near.x + (far.x - near.x) * (z - near.z) / (far.z - near.z);
                minX = Math.min(minX, x);
                maxX = Math.max(maxX, x);
            }
        }
        int lastColumn = last(Math.ceil(maxX - SAMPLE_X) - 1);
        for (int column = first(Math.ceil(minX - SAMPLE_X)); column <= lastColumn; column++) {
            insides.add(
                    row * voxels.width() + column,
                    Math.max(lowest, Math.min(planeAt(column + SAMPLE_X, z), highest)),
                    looksUp);
        }
    }

    private double planeAt(double x, double z) {
        return triangle[0].y + riseX * (x - triangle[0].x) + riseZ * (z - triangle[0].z);
    }

    private int first(double coordinate) {
        return (int) Math.max(0, Math.floor(coordinate));
    }

    private int last(double coordinate) {
        return (int) Math.min(voxels.width() - 1, Math.floor(coordinate));
    }

    /** Of the end of an edge, or of where the edge leaves a column on its way to that end. */
    private static double heightWithin(int column, Vector3d end, Vector3d other) {
        double x = end.x < column ? column : end.x > column + 1 ? column + 1 : end.x;
        return x == end.x ? end.y : end.y + (other.y - end.y) * (x - end.x) / (other.x - end.x);
    }

    /** Keeps the part of a polygon on one side of a z, and returns how many corners that has. */
    private static int clip(Vector3d[] polygon, int corners, double z, int side, Vector3d[] kept) {
        int count = 0;
        for (int i = 0; i < corners && count < kept.length; i++) {
            Vector3d from = polygon[i];
            Vector3d to = polygon[i + 1 == corners ? 0 : i + 1];
            double here = side * (from.z - z);
            double there = side * (to.z - z);
            if (here >= 0) {
                kept[count++].set(from);
            }
            if (here * there < 0 && count < kept.length) {
                from.lerp(to, here / (here - there), kept[count++]);
            }
        }
        return count;
    }

    private static Vector3d[] points(int count) {
        return Stream.generate(Vector3d::new).limit(count).toArray(Vector3d[]::new);
    }
}
