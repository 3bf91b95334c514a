package dev.vicinity.ground.internal.shape;

import dev.vicinity.ground.internal.stamp.Imprints;
import dev.vicinity.ground.internal.stamp.Touching;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Values;
import java.util.Arrays;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Heights sampled on a lattice, and the triangles between the samples. Each square is cut from its least corner to its
 * greatest, as Bullet and the drawn tiles cut it. Sample (0, 0) lies at {@link #originX}, {@link #originZ}.
 */
public final class Landscape implements Relief {
    /** Metres above or below the terrain's entity. */
    public static final double HIGHEST = 1e6;

    public final double originX;
    public final double originZ;
    public final double spacing;

    /** Squares of the lattice along a tile's side, and that side in metres. */
    public final int tileSquares;

    public final double tileSide;

    public final Imprints stamps;

    private final Heights heights;
    private final Vector3d centre;
    private final double half;

    /** The least and greatest index of a sample. */
    private final long first;

    private final long last;

    /** A size of 0 is endless. Any other is filled with whole squares, which may make them a little smaller than asked. */
    public Landscape(Heights heights, Vector3dc centre, double size, double tileSize, int resolution) {
        this.heights = heights;
        this.stamps = Imprints.NONE;
        this.centre = new Vector3d(centre);
        this.half = size / 2;
        this.tileSquares = resolution - 1;
        double asked = tileSize / tileSquares;
        this.first = size == 0 ? Long.MIN_VALUE : 0;
        this.last = size == 0 ? Long.MAX_VALUE : Math.max(1, (long) Math.ceil(size / asked - 1e-6));
        this.spacing = size == 0 ? asked : size / (double) last;
        this.tileSide = spacing * tileSquares;
        this.originX = centre.x() - half;
        this.originZ = centre.z() - half;
    }

    private Landscape(Landscape same, Imprints stamps) {
        this.stamps = stamps;
        this.heights = same.heights;
        this.centre = same.centre;
        this.half = same.half;
        this.tileSquares = same.tileSquares;
        this.first = same.first;
        this.last = same.last;
        this.spacing = same.spacing;
        this.tileSide = same.tileSide;
        this.originX = same.originX;
        this.originZ = same.originZ;
    }

    /** The same heights and lattice under other stamps. */
    public Landscape under(Imprints others) {
        return new Landscape(this, others);
    }

    /** Where some columns of samples lie in the world. */
    public double[] xOf(long[] columns) {
        return Arrays.stream(columns)
                .mapToDouble(index -> originX + (double) clamp(index) * spacing)
                .toArray();
    }

    public double[] zOf(long[] rows) {
        return Arrays.stream(rows)
                .mapToDouble(index -> originZ + (double) clamp(index) * spacing)
                .toArray();
    }

    /** How far a sample lies along the side of a landscape that has one, from 0 to 1. */
    public double share(long index) {
        return (double) index / (double) last;
    }

    public boolean contains(double x, double z) {
        return half == 0 || (Math.abs(x - centre.x) <= half && Math.abs(z - centre.z) <= half);
    }

    /** Whether any of the landscape lies in a square that has this many of the lattice's along a side. */
    public boolean has(CellKey square, long squares) {
        return Math.min(square.x(), square.z()) * squares >= first && Math.max(square.x(), square.z()) * squares < last;
    }

    /** In metres, along an axis. */
    public double toBorderOfTile(double x, double z) {
        return Math.min(
                Math.abs(Math.IEEEremainder(x - originX, tileSide)),
                Math.abs(Math.IEEEremainder(z - originZ, tileSide)));
    }

    /** The nearest index that is on the landscape. */
    public long clamp(long index) {
        return Math.max(first, Math.min(index, last));
    }

    /** The height of the terrain's entity. */
    public double base() {
        return centre.y;
    }

    /** With no stamps. Not a number if it is not known. */
    public double lowest() {
        return centre.y + heights.lowest();
    }

    /** The samples where some ascending columns and rows cross, row by row. Throws an {@link IllegalStateException} if one cannot be had. */
    public double[] grid(long[] columns, long[] rows) {
        double[] grid = new double[columns.length * rows.length];
        long[] row = new long[columns.length];
        for (int j = 0; j < rows.length; j++) {
            Arrays.fill(row, rows[j]);
            System.arraycopy(samples(columns, row), 0, grid, j * columns.length, columns.length);
        }
        if (!stamps.isEmpty()) {
            double[] x = xOf(columns);
            double[] z = zOf(rows);
            stamps.over(x[0], z[0], x[x.length - 1], z[z.length - 1]).shape(x, z, grid);
        }
        return grid;
    }

    private double[] samples(long[] i, long[] j) {
        double[] x = new double[i.length];
        double[] z = new double[i.length];
        for (int at = 0; at < x.length; at++) {
            x[at] = metres(i[at]);
            z[at] = metres(j[at]);
        }
        double[] samples = heights.atAll(x, z);
        for (int at = 0; at < samples.length; at++) {
            if (!(Math.abs(samples[at]) <= HIGHEST)) {
                throw new IllegalStateException("the height at x = " + Values.describe(metres(i[at])) + ", z = "
                        + Values.describe(metres(j[at]))
                        + " is " + Values.describe(samples[at]) + ", not within " + Values.describe(HIGHEST)
                        + " m of the terrain's entity");
            }
            samples[at] += centre.y;
        }
        return samples;
    }

    private double metres(long index) {
        return (double) clamp(index) * spacing - half;
    }

    @Override
    public double heightAt(double x, double z) {
        return contains(x, z) ? surface(x, z, null, null) : Double.NaN;
    }

    /** The height as the stamps before one leave it. Off the landscape it is that of the nearest edge. */
    public double heightBefore(StoredStamp stamp, double x, double z) {
        return half == 0
                ? surface(x, z, stamp, null)
                : surface(
                        Math.max(originX, Math.min(x, centre.x + half)),
                        Math.max(originZ, Math.min(z, centre.z + half)),
                        stamp,
                        null);
    }

    @Override
    public boolean isHole(double x, double z) {
        return stamps.isHole(x, z);
    }

    @Override
    public boolean isStamped(double x, double z) {
        return stamps.covers(x, z);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Only the landscapes that differ by their stamps alone share a centre.
    public GroundArea changesSince(Relief earlier) {
        return earlier instanceof Landscape other && other.centre == centre
                ? stamps.changesSince(other.stamps)
                : GroundArea.EVERYWHERE;
    }

    public Vector3d normalAt(double x, double z) {
        Vector3d normal = new Vector3d();
        surface(x, z, null, normal);
        return normal;
    }

    private double surface(double x, double z, @Nullable StoredStamp before, @Nullable Vector3d normal) {
        double u = (x - originX) / spacing;
        double v = (z - originZ) / spacing;
        long i = clamp(Math.min((long) Math.floor(u), last - 1));
        long j = clamp(Math.min((long) Math.floor(v), last - 1));
        double du = u - (double) i;
        double dv = v - (double) j;
        long[] columns = {i, i + 1, du >= dv ? i + 1 : i};
        long[] rows = {j, j + 1, du >= dv ? j : j + 1};
        double[] corners = samples(columns, rows);
        if (!stamps.isEmpty()) {
            shape(columns, rows, corners, before);
        }
        double least = corners[0];
        double greatest = corners[1];
        double third = corners[2];
        double alongX = du >= dv ? third - least : greatest - third;
        double alongZ = du >= dv ? greatest - third : third - least;
        if (normal != null) {
            normal.set(0 - alongX, spacing, 0 - alongZ).normalize();
        }
        return least + du * alongX + dv * alongZ;
    }

    /** Applies the stamps to a triangle's corners, of which the first is the least and the second the greatest. */
    private void shape(long[] columns, long[] rows, double[] corners, @Nullable StoredStamp before) {
        double minX = originX + (double) columns[0] * spacing;
        double minZ = originZ + (double) rows[0] * spacing;
        Touching all = stamps.over(minX, minZ, minX + spacing, minZ + spacing);
        Touching touching = before == null ? all : all.before(before);
        for (int i = 0; i < corners.length; i++) {
            corners[i] = touching.shape(
                    originX + (double) columns[i] * spacing, originZ + (double) rows[i] * spacing, corners[i]);
        }
    }
}
