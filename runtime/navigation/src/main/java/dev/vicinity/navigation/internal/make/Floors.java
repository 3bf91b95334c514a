package dev.vicinity.navigation.internal.make;

import dev.vicinity.navigation.internal.tile.AgentSize;
import dev.vicinity.navigation.internal.tile.Outline;
import dev.vicinity.navigation.internal.tile.TileGrid;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.recast4j.recast.CompactCell;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.CompactSpan;
import org.recast4j.recast.RecastCommon;
import org.recast4j.recast.RecastConstants;

/** The walkable tops of {@link Voxels}, linked to their neighbours, in Recast's form. One object serves tile after tile. */
final class Floors {
    /** The kinds of floor. No region has both, so those on the terrain can take their heights from that. */
    static final int TERRAIN = 1;

    static final int COLLIDER = 2;

    /** The most floors above one another that Recast can link. */
    static final int MOST_STOREYS = RecastConstants.RC_NOT_CONNECTED;

    /** Recast only uses the heights that it is given to tell the corners of storeys apart. */
    private static final double HEIGHT_UNIT = 0.05;

    private static final int BITS_OF_A_LINK = 6;

    final CompactHeightfield field = new CompactHeightfield();

    /** By floor. */
    private int[] spans = {};

    private double[] heights = {};
    private boolean hasStoreys;

    Floors() {
        field.cells = new CompactCell[0];
        field.spans = new CompactSpan[0];
        field.areas = new int[0];
    }

    double height(int floor) {
        return heights[floor];
    }

    void find(Voxels voxels, TileGrid grid) {
        int width = voxels.width();
        if (field.cells.length != width * width) {
            field.cells = Stream.generate(CompactCell::new)
                    .limit((long) width * width)
                    .toArray(CompactCell[]::new);
        }
        field.width = width;
        field.height = width;
        field.borderSize = grid.border();
        field.cs = (float) grid.cell();
        field.ch = (float) HEIGHT_UNIT;
        hasStoreys = false;
        int count = 0;
        for (int column = 0; column < width * width; column++) {
            CompactCell cell = field.cells[column];
            cell.index = count;
            for (int span = voxels.first(column);
                    span != Voxels.NONE && count - cell.index < MOST_STOREYS;
                    span = voxels.next(span)) {
                if (voxels.isFloor(span)) {
                    set(count++, voxels, span);
                }
            }
            cell.count = count - cell.index;
            hasStoreys |= cell.count > 1;
        }
        field.spanCount = count;
        for (int row = 0; row < width; row++) {
            for (int column = row * width; column < (row + 1) * width; column++) {
                if (column > row * width) {
                    link(field.cells[column], field.cells[column - 1], 0, voxels, grid.size());
                }
                if (row > 0) {
                    link(field.cells[column], field.cells[column - width], 3, voxels, grid.size());
                }
            }
        }
    }

    /**
     * Takes away so many cells of floor beside each wall and drop. Rings go by corners too and by sides only in turn, which keeps about
     * as far in every direction. Recast's own erosion hugs corners, and goes over every cell thrice.
     */
    void erode(int rings) {
        IntArrayList ring = new IntArrayList();
        for (int column = 0; column < field.cells.length; column++) {
            CompactCell cell = field.cells[column];
            for (int floor = cell.index; floor < cell.index + cell.count; floor++) {
                for (int side = 0; side < Outline.SIDES; side++) {
                    if (linkOf(floor, side) == RecastConstants.RC_NOT_CONNECTED) {
                        takeAway(column, floor, ring);
                        takeAwayBeside(column, floor, (side + 1) % Outline.SIDES, false, ring);
                        takeAwayBeside(column, floor, (side + 3) % Outline.SIDES, false, ring);
                    }
                }
            }
        }
        for (int number = 1; number < rings; number++) {
            IntArrayList next = new IntArrayList();
            for (int i = 0; i < ring.size(); i += 2) {
                for (int side = 0; side < Outline.SIDES; side++) {
                    takeAwayBeside(ring.getInt(i), ring.getInt(i + 1), side, number % 2 == 0, next);
                }
            }
            ring = next;
        }
    }

    /** No row has more runs of linked floors of one kind than this. */
    int mostRunsInARow() {
        if (!hasStoreys) {
            return field.width - 2 * field.borderSize;
        }
        int most = 0;
        for (int row = 0; row < field.height; row++) {
            int runs = 0;
            for (int column = row * field.width + 1; column < (row + 1) * field.width; column++) {
                CompactCell cell = field.cells[column];
                for (int floor = cell.index; floor < cell.index + cell.count; floor++) {
                    int before = linkOf(floor, 0);
                    boolean goesOn = before != RecastConstants.RC_NOT_CONNECTED
                            && column % field.width != field.borderSize
                            && field.areas[field.cells[column - 1].index + before] == field.areas[floor];
                    runs += goesOn || field.areas[floor] == RecastConstants.RC_NULL_AREA ? 0 : 1;
                }
            }
            most = Math.max(most, runs);
        }
        return most;
    }

    private void takeAwayBeside(int column, int floor, int side, boolean byCornerToo, IntArrayList ring) {
        int link = linkOf(floor, side);
        if (link != RecastConstants.RC_NOT_CONNECTED) {
            int beside = column + Outline.stepX(side) + Outline.stepZ(side) * field.width;
            takeAway(beside, field.cells[beside].index + link, ring);
            if (byCornerToo) {
                takeAwayBeside(beside, field.cells[beside].index + link, (side + 1) % Outline.SIDES, false, ring);
            }
        }
    }

    /** A ring lists the column and the floor of each that it has taken. */
    private void takeAway(int column, int floor, IntArrayList ring) {
        if (field.areas[floor] != RecastConstants.RC_NULL_AREA) {
            field.areas[floor] = RecastConstants.RC_NULL_AREA;
            ring.add(column);
            ring.add(floor);
        }
    }

    /** The place of a floor's neighbour among the floors of the next cell. */
    private int linkOf(int floor, int side) {
        return (field.spans[floor].con >> (BITS_OF_A_LINK * side)) & RecastConstants.RC_NOT_CONNECTED;
    }

    private void set(int floor, Voxels voxels, int span) {
        if (floor == field.spans.length) {
            int more = Math.max(field.cells.length, floor + floor / 4);
            spans = Arrays.copyOf(spans, more);
            heights = Arrays.copyOf(heights, more);
            field.areas = Arrays.copyOf(field.areas, more);
            CompactSpan[] known = field.spans;
            field.spans = IntStream.range(0, more)
                    .mapToObj(i -> i < floor ? known[i] : new CompactSpan())
                    .toArray(CompactSpan[]::new);
        }
        spans[floor] = span;
        heights[floor] = voxels.floor(span);
        field.areas[floor] = voxels.isBareTerrain(span) ? TERRAIN : COLLIDER;
        CompactSpan compact = field.spans[floor];
        compact.y = (int) ((heights[floor] - heights[0]) / HEIGHT_UNIT);
        compact.reg = 0;
        // No neighbour on any side.
        compact.con = -1;
    }

    /** A slope adds its rise to the step, so that it can be walked on however small the step is. */
    private void link(CompactCell cell, CompactCell beside, int side, Voxels voxels, AgentSize size) {
        for (int one = cell.index; one < cell.index + cell.count; one++) {
            for (int other = beside.index; other < beside.index + beside.count; other++) {
                double apart = Math.abs(heights[one] - heights[other]) - size.step() - Voxels.SLACK;
                double needed =
                        (heights[one] > heights[other] ? heights[one] : heights[other]) + size.height() - Voxels.SLACK;
                if ((apart <= 0 || apart <= Math.max(voxels.rise(spans[one]), voxels.rise(spans[other])))
                        && voxels.ceiling(spans[one]) >= needed
                        && voxels.ceiling(spans[other]) >= needed) {
                    RecastCommon.SetCon(field.spans[one], side, other - beside.index);
                    RecastCommon.SetCon(field.spans[other], (side + 2) % Outline.SIDES, one - cell.index);
                    break;
                }
            }
        }
    }
}
