package dev.vicinity.navigation.internal.make;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.navigation.internal.tile.Fingerprint;
import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.BitSet;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The landscape under a tile and its border.
 *
 * @param minX with the next three, where the landscape ends, in the tile's cells
 * @param holes the cells of the tile and its border, row by row, whose middles lie in a hole
 */
record TerrainPatch(HeightGrid heights, double minX, double minZ, double maxX, double maxZ, BitSet holes) {
    /** A landscape with samples closer than this many cells is thinned. */
    private static final double FINEST = 4;

    /** Null if none of the landscape is there. It throws what the landscape's heights do. */
    static @Nullable TerrainPatch under(CellKey tile, TileGrid grid, Landscape landscape) {
        Box area = grid.area(tile);
        long stride = (long) Math.ceil(FINEST * grid.cell() / landscape.spacing);
        long[] columns =
                samples(area.min().x() - landscape.originX, area.max().x() - landscape.originX, stride, landscape);
        long[] rows =
                samples(area.min().z() - landscape.originZ, area.max().z() - landscape.originZ, stride, landscape);
        DoubleUnaryOperator toX =
                index -> (landscape.originX - tile.x() * grid.side() + index * landscape.spacing) / grid.cell();
        DoubleUnaryOperator toZ =
                index -> (landscape.originZ - tile.z() * grid.side() + index * landscape.spacing) / grid.cell();
        double minX = toX.applyAsDouble((double) landscape.clamp(columns[0]));
        double minZ = toZ.applyAsDouble((double) landscape.clamp(rows[0]));
        double maxX = toX.applyAsDouble((double) landscape.clamp(columns[columns.length - 1]));
        double maxZ = toZ.applyAsDouble((double) landscape.clamp(rows[rows.length - 1]));
        if (minX == maxX || minZ == maxZ) {
            return null;
        }
        double[] heights = landscape.grid(columns, rows);
        float[] samples = new float[heights.length];
        boolean isLevel = true;
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (float) (heights[i] - heights[0]);
            isLevel &= samples[i] == 0;
        }
        HeightGrid surface = isLevel
                ? HeightGrid.level(heights[0])
                : new HeightGrid(
                        heights[0],
                        toX.applyAsDouble((double) columns[0]),
                        toZ.applyAsDouble((double) rows[0]),
                        (double) stride * landscape.spacing / grid.cell(),
                        columns.length,
                        samples);
        return new TerrainPatch(surface, minX, minZ, maxX, maxZ, holes(tile, grid, landscape));
    }

    boolean covers(double x, double z) {
        return x >= minX && x <= maxX && z >= minZ && z <= maxZ;
    }

    /** Whether all of it can be walked on, right across the tile and its border. */
    boolean isOpen(TileGrid grid) {
        double first = 0.5 - grid.border();
        double last = grid.cells() - first;
        return holes.isEmpty()
                && covers(first, first)
                && covers(last, last)
                && heights.steepestRise() <= grid.steepest() * grid.cell();
    }

    void addTo(Fingerprint print) {
        heights.addTo(print).add(minX).add(minZ).add(maxX).add(maxZ);
        for (long word : holes.toLongArray()) {
            print.addBits(word);
        }
    }

    private static BitSet holes(CellKey tile, TileGrid grid, Landscape landscape) {
        if (!landscape.stamps.hasHoles()) {
            return new BitSet();
        }
        double[] x = middles(tile.x(), grid);
        double[] z = middles(tile.z(), grid);
        return landscape
                .stamps
                .over(x[0], z[0], x[x.length - 1], z[z.length - 1])
                .inHoles(x, z);
    }

    private static double[] middles(int tile, TileGrid grid) {
        return IntStream.range(-grid.border(), grid.cells() + grid.border())
                .mapToDouble(cell -> tile * grid.side() + (cell + 0.5) * grid.cell())
                .toArray();
    }

    private static long[] samples(double from, double to, long stride, Landscape landscape) {
        double spacing = (double) stride * landscape.spacing;
        return LongStream.rangeClosed((long) Math.floor(from / spacing), (long) Math.ceil(to / spacing))
                .map(index -> index * stride)
                .toArray();
    }
}
