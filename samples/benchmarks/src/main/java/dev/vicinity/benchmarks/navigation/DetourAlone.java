package dev.vicinity.benchmarks.navigation;

import dev.vicinity.info.FloorPolygon;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.navigation.internal.tile.AgentSize;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3i;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.NavMeshParams;
import org.recast4j.detour.NavMeshQuery;
import org.recast4j.detour.QueryFilter;
import org.recast4j.detour.StraightPathItem;

/** The polygons of a world's tiles in a mesh of Detour's own, and its usual way to a path. */
final class DetourAlone {
    private static final TileGrid GRID = TileGrid.of(AgentSize.USUAL, Torus.NONE);
    private static final int MOST_CORNERS = 8;
    private static final int NONE = 0xffff;
    private static final int ON_SIDE = 0x8000;
    private static final float HEIGHT_UNIT = 0.05f;
    private static final float LOWEST = -100;
    private static final float[] AROUND = {1, 2, 1};

    private final NavMeshQuery query;
    private final QueryFilter filter = new DefaultQueryFilter();

    DetourAlone(List<FloorPolygon> floors) {
        Map<CellKey, List<FloorPolygon>> tiles = floors.stream().collect(Collectors.groupingBy(DetourAlone::tileOf));
        NavMeshParams params = new NavMeshParams();
        params.tileWidth = (float) GRID.side();
        params.tileHeight = (float) GRID.side();
        params.maxTiles = tiles.size();
        NavMesh mesh = new NavMesh(params, MOST_CORNERS);
        tiles.forEach((key, polygons) -> mesh.addTile(NavMeshBuilder.createNavMeshData(tile(key, polygons)), 0, 0));
        query = new NavMeshQuery(mesh);
    }

    /** Empty if it does not get there. */
    List<StraightPathItem> path(Vector3dc from, Vector3dc to) {
        var start = query.findNearestPoly(floats(from), AROUND, filter).result;
        var end = query.findNearestPoly(floats(to), AROUND, filter).result;
        var corridor = query.findPath(
                start.getNearestRef(), end.getNearestRef(), start.getNearestPos(), end.getNearestPos(), filter);
        return corridor.failed() || corridor.status.isPartial()
                ? List.of()
                : query.findStraightPath(
                                start.getNearestPos(), end.getNearestPos(), corridor.result, Integer.MAX_VALUE, 0)
                        .result;
    }

    private static NavMeshDataCreateParams tile(CellKey key, List<FloorPolygon> polygons) {
        NavMeshDataCreateParams tile = new NavMeshDataCreateParams();
        tile.bmin = new float[] {(float) (key.x() * GRID.side()), LOWEST, (float) (key.z() * GRID.side())};
        tile.bmax = new float[] {tile.bmin[0] + (float) GRID.side(), -LOWEST, tile.bmin[2] + (float) GRID.side()};
        List<Vector3i> corners = new ArrayList<>();
        int[][] numbers = polygons.stream()
                .map(polygon -> polygon.corners().stream()
                        .mapToInt(corner -> numberOf(corner, tile.bmin, corners))
                        .toArray())
                .toArray(int[][]::new);
        Map<List<Integer>, Integer> owners = new HashMap<>();
        for (int polygon = 0; polygon < numbers.length; polygon++) {
            for (int i = 0; i < numbers[polygon].length; i++) {
                owners.put(List.of(numbers[polygon][i], numbers[polygon][(i + 1) % numbers[polygon].length]), polygon);
            }
        }
        tile.polys = new int[2 * MOST_CORNERS * numbers.length];
        Arrays.fill(tile.polys, NONE);
        for (int polygon = 0; polygon < numbers.length; polygon++) {
            for (int i = 0; i < numbers[polygon].length; i++) {
                int from = numbers[polygon][i];
                int to = numbers[polygon][(i + 1) % numbers[polygon].length];
                tile.polys[2 * MOST_CORNERS * polygon + i] = from;
                tile.polys[2 * MOST_CORNERS * polygon + MOST_CORNERS + i] =
                        owners.getOrDefault(List.of(to, from), side(corners.get(from), corners.get(to)));
            }
        }
        tile.verts = corners.stream()
                .flatMapToInt(corner -> IntStream.of(corner.x, corner.y, corner.z))
                .toArray();
        tile.vertCount = corners.size();
        tile.polyCount = numbers.length;
        tile.polyFlags = IntStream.range(0, numbers.length).map(polygon -> 1).toArray();
        tile.polyAreas = tile.polyFlags;
        tile.nvp = MOST_CORNERS;
        tile.tileX = key.x();
        tile.tileZ = key.z();
        tile.cs = (float) GRID.cell();
        tile.ch = HEIGHT_UNIT;
        tile.walkableClimb = 1;
        return tile;
    }

    private static int numberOf(Vector3dc corner, float[] origin, List<Vector3i> known) {
        Vector3i point = new Vector3i(
                (int) Math.round((corner.x() - origin[0]) / GRID.cell()),
                (int) Math.round((corner.y() - origin[1]) / HEIGHT_UNIT),
                (int) Math.round((corner.z() - origin[2]) / GRID.cell()));
        for (int i = 0; i < known.size(); i++) {
            if (known.get(i).x == point.x
                    && known.get(i).z == point.z
                    && Math.abs(known.get(i).y - point.y) * HEIGHT_UNIT < 1) {
                return i;
            }
        }
        known.add(point);
        return known.size() - 1;
    }

    private static int side(Vector3i from, Vector3i to) {
        if (from.x == to.x && from.x % GRID.cells() == 0) {
            return ON_SIDE | (from.x == 0 ? 0 : 2);
        }
        return from.z == to.z && from.z % GRID.cells() == 0 ? ON_SIDE | (from.z == 0 ? 3 : 1) : NONE;
    }

    private static CellKey tileOf(FloorPolygon floor) {
        Vector3d middle = new Vector3d();
        floor.corners().forEach(middle::add);
        middle.div(floor.corners().size());
        return new CellKey(GRID.index(middle.x), GRID.index(middle.z));
    }

    private static float[] floats(Vector3dc place) {
        return new float[] {(float) place.x(), (float) place.y(), (float) place.z()};
    }
}
