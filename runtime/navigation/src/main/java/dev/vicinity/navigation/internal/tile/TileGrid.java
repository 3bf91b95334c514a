package dev.vicinity.navigation.internal.tile;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import java.util.function.LongConsumer;
import org.joml.Vector3d;

/**
 * How the world is cut into tiles, and each tile into square cells. Tile 0:0 begins at 0. Within a tile, x and z are counted
 * in cells from its least corner, so a tile is the same however far from the origin it lies.
 *
 * @param side in metres
 * @param cells along a side
 * @param columns how many tiles lie along x before the map repeats; 0 if it does not
 */
public record TileGrid(AgentSize size, double side, int cells, int columns, int rows) {
    /**
     * A wall takes the whole of each cell that it touches, which is half a cell on average. With three more kept clear, no gap
     * under two radii is passable, and every straight one of 2.3 radii is.
     */
    private static final double CELLS_IN_A_RADIUS = 3.5;

    private static final int USUAL_CELLS = 280;
    private static final double LEAST_SIDE = 16;
    private static final double GREATEST_SIDE = 128;

    public static TileGrid of(AgentSize size, Torus map) {
        double side = Math.max(LEAST_SIDE, Math.min(size.radius() * USUAL_CELLS / CELLS_IN_A_RADIUS, GREATEST_SIDE));
        if (!map.wraps()) {
            return new TileGrid(size, side, USUAL_CELLS, 0, 0);
        }
        double common = commonMeasure(map.x(), map.z());
        // With three tiles to a period, no tile has the same neighbour on two sides.
        double fitted = common / Math.ceil(common / Math.min(side, shortest(map) / 3) - 1e-9);
        return new TileGrid(
                size,
                fitted,
                (int) Math.ceil(USUAL_CELLS * fitted / side - 1e-9),
                (int) Math.round(map.x() / fitted),
                (int) Math.round(map.z() / fitted));
    }

    /** The side of a cell, in metres. */
    public double cell() {
        return side / cells;
    }

    /** How many cells are kept clear beside a wall or a drop. */
    public int clearance() {
        return Math.max(2, (int) Math.ceil(size.radius() / cell() - 0.51));
    }

    /** How many cells beyond each of its sides bear on a tile. */
    public int border() {
        return clearance() + 3;
    }

    /** The steepest walkable rise over a metre. A ramp of just the agent's slope is walkable, whatever the rounding. */
    public double steepest() {
        return Math.tan(Math.toRadians(size.slope() + 0.1));
    }

    public Torus map() {
        return new Torus(columns * side, rows * side);
    }

    /** Of the tile that holds a coordinate, which may be a repeat. */
    public int index(double coordinate) {
        return (int) Math.floor(coordinate / side);
    }

    /** The {@linkplain CellKey#packed packed} key of a tile, or of that of which it is a repeat. */
    public long key(int x, int z) {
        return CellKey.pack(columns == 0 ? x : Math.floorMod(x, columns), rows == 0 ? z : Math.floorMod(z, rows));
    }

    public long keyAt(double x, double z) {
        return key(index(x), index(z));
    }

    /** A tile and its border, at all heights. */
    public Box area(CellKey tile) {
        double margin = border() * cell();
        return Box.between(
                tile.x() * side - margin,
                -Double.MAX_VALUE,
                tile.z() * side - margin,
                (tile.x() + 1.0) * side + margin,
                Double.MAX_VALUE,
                (tile.z() + 1.0) * side + margin);
    }

    /** How many keys {@link #forEachUnder} would visit. */
    public double countUnder(Box box) {
        Vector3d extent = box.size();
        return (extent.x / side + 2) * (extent.z / side + 2);
    }

    /** Visits the key of each tile that a box bears on. On a map that wraps, it may do so more than once. */
    public void forEachUnder(Box box, LongConsumer visitor) {
        double margin = border() * cell();
        for (int x = index(box.min().x() - margin); x <= index(box.max().x() + margin); x++) {
            for (int z = index(box.min().z() - margin); z <= index(box.max().z() + margin); z++) {
                visitor.accept(key(x, z));
            }
        }
    }

    private static double shortest(Torus map) {
        return map.x() == 0 || map.z() == 0 ? map.x() + map.z() : Math.min(map.x(), map.z());
    }

    /** The longest length of which both are multiples. Periods always have one, since they are multiples of the cells' side. */
    private static double commonMeasure(double one, double other) {
        double rounding = 1e-9 * Math.max(one, other);
        double longer = one;
        double rest = other;
        while (rest > rounding) {
            double next = Math.abs(Math.IEEEremainder(longer, rest));
            longer = rest;
            rest = next;
        }
        return longer;
    }
}
