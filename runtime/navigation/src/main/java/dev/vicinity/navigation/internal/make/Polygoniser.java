package dev.vicinity.navigation.internal.make;

import static java.util.Objects.requireNonNull;

import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.Outline;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.recast4j.recast.CompactCell;
import org.recast4j.recast.CompactHeightfield;
import org.recast4j.recast.Contour;
import org.recast4j.recast.ContourSet;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastConstants;
import org.recast4j.recast.RecastContour;
import org.recast4j.recast.RecastMesh;
import org.recast4j.recast.RecastRegion;
import org.recast4j.recast.Telemetry;

/** Has Recast cover {@link Floors} with convex polygons. */
final class Polygoniser {
    /** Keeps Recast's complaints off the console, and times nothing. */
    private static final class Complaints extends Telemetry {
        private boolean any;

        @Override
        public void startTimer(String name) {}

        @Override
        public void stopTimer(String name) {}

        @Override
        public void warn(String complaint) {
            any = true;
        }
    }

    /** By how many cells an edge may stray. Where a smoothed outline crosses itself the next is tried, and the last is exact. */
    private static final float[] STRAYS = {0.95f, 0.75f, 0.5f, 0};

    /** A floor of fewer cells, with no way off it, is left out. */
    private static final int SMALLEST_ISLAND = 16;

    private static final int MOST_CORNERS = 8;

    /** Recast's mark of an edge on the tile's side. */
    private static final int ON_SIDE = 0x8000;

    private Polygoniser() {}

    static List<Outline> cover(Floors floors, TileGrid grid, @Nullable HeightGrid terrain) {
        CompactHeightfield field = floors.field;
        Complaints complaints = new Complaints();

        // The sweep is much the quicker, but has room for only so many runs.
        if (floors.mostRunsInARow() < field.width - 1) {
            RecastRegion.buildRegionsMonotone(complaints, field, SMALLEST_ISLAND, 0);
        } else {
            RecastRegion.buildDistanceField(complaints, field);
            RecastRegion.buildRegions(complaints, field, SMALLEST_ISLAND, 0);
        }
        HeightGrid[] heights = heightsOfRegions(floors, terrain);
        for (int attempt = 0; ; attempt++) {
            boolean isLast = attempt == STRAYS.length - 1;
            complaints.any = false;
            try {
                List<Outline> outlines = outlines(mesh(field, STRAYS[attempt], complaints), heights);
                if (outlines.stream().allMatch(Outline::isConvex) && (isLast || !complaints.any)) {
                    return outlines;
                } else if (isLast) {
                    throw new IllegalStateException("Recast has turned a polygon inside out");
                }
            } catch (RuntimeException e) {
                if (isLast) {
                    throw e;
                }
            }
        }
    }

    private static PolyMesh mesh(CompactHeightfield field, float stray, Complaints complaints) {
        ContourSet contours = RecastContour.buildContours(complaints, field, stray, 0, 0);
        for (Contour contour : contours.conts) {
            for (int i = 0; i < contour.nverts; i++) {
                // Recast would take such a corner out, and join polygons of different regions over it.
                contour.verts[4 * i + 3] &= ~RecastConstants.RC_BORDER_VERTEX;
            }
        }
        return RecastMesh.buildPolyMesh(complaints, contours, MOST_CORNERS);
    }

    private static @Nullable HeightGrid[] heightsOfRegions(Floors floors, @Nullable HeightGrid terrain) {
        CompactHeightfield field = floors.field;
        RegionFloor[] onColliders = new RegionFloor[field.maxRegions + 1];
        int border = field.borderSize;
        for (int z = border; z < field.height - border; z++) {
            for (int x = border; x < field.width - border; x++) {
                CompactCell cell = field.cells[z * field.width + x];
                for (int floor = cell.index; floor < cell.index + cell.count; floor++) {
                    int region = field.areas[floor] == Floors.COLLIDER ? field.spans[floor].reg : 0;
                    if (region > 0) {
                        onColliders[region] = onColliders[region] == null ? new RegionFloor() : onColliders[region];
                        onColliders[region].add(x - border, z - border, floors.height(floor));
                    }
                }
            }
        }
        return Arrays.stream(onColliders)
                .map(region -> region == null ? terrain : region.thinned())
                .toArray(HeightGrid[]::new);
    }

    private static List<Outline> outlines(PolyMesh mesh, @Nullable HeightGrid[] heights) {
        List<Outline> outlines = new ArrayList<>(mesh.npolys);
        for (int polygon = 0; polygon < mesh.npolys; polygon++) {
            int first = 2 * polygon * mesh.nvp;
            int edges = 0;
            while (edges < mesh.nvp && mesh.polys[first + edges] != RecastConstants.RC_MESH_NULL_IDX) {
                edges++;
            }
            int[] corners = new int[2 * edges];
            int[] across = new int[edges];
            for (int i = 0; i < edges; i++) {
                corners[2 * i] = mesh.verts[3 * mesh.polys[first + i]];
                corners[2 * i + 1] = mesh.verts[3 * mesh.polys[first + i] + 2];
                int beyond = mesh.polys[first + mesh.nvp + i];
                across[i] = beyond == RecastConstants.RC_MESH_NULL_IDX
                        ? Outline.WALL
                        : beyond >= ON_SIDE ? Outline.border(beyond - ON_SIDE) : beyond;
            }
            outlines.add(new Outline(corners, across, requireNonNull(heights[mesh.regs[polygon]])));
        }
        return outlines;
    }
}
