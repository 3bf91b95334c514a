package dev.vicinity.navigation;

import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.floats.FloatList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.recast4j.detour.DefaultQueryFilter;
import org.recast4j.detour.NavMesh;
import org.recast4j.detour.NavMeshBuilder;
import org.recast4j.detour.NavMeshDataCreateParams;
import org.recast4j.detour.NavMeshQuery;
import org.recast4j.detour.StraightPathItem;
import org.recast4j.recast.AreaModification;
import org.recast4j.recast.PolyMesh;
import org.recast4j.recast.RecastBuilder;
import org.recast4j.recast.RecastBuilderConfig;
import org.recast4j.recast.RecastConfig;
import org.recast4j.recast.RecastConstants;
import org.recast4j.recast.geom.SimpleInputGeomProvider;

/** A level town of boxes as one mesh, made and searched by Recast and Detour alone. */
final class WholeMesh {
    private static final int[] FACES = {
        0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3
    };

    private static final float RADIUS = 0.4f;

    private final NavMeshQuery query;

    /** The first box is the ground. */
    WholeMesh(List<Transform> boxes) {
        FloatArrayList corners = new FloatArrayList();
        IntArrayList faces = new IntArrayList();
        for (Transform box : boxes) {
            Arrays.stream(FACES).forEach(corner -> faces.add(corners.size() / 3 + corner));
            for (int i = 0; i < 8; i++) {
                Vector3d at = Placement.of(box)
                        .matrix()
                        .transformPosition(new Vector3d((i & 1) - 0.5, (i >> 1 & 1) - 0.5, (i >> 2) - 0.5));
                corners.addAll(FloatList.of((float) at.x, (float) at.y, (float) at.z));
            }
        }
        SimpleInputGeomProvider town = new SimpleInputGeomProvider(corners.toFloatArray(), faces.toIntArray());
        RecastConfig config = new RecastConfig(
                RecastConstants.PartitionType.MONOTONE,
                0.2f,
                0.1f,
                45,
                true,
                true,
                true,
                1.8f,
                RADIUS,
                0.35f,
                2,
                20,
                0,
                1,
                6,
                0,
                1,
                new AreaModification(1),
                false);
        PolyMesh mesh = new RecastBuilder()
                .build(town, new RecastBuilderConfig(config, town.getMeshBoundsMin(), town.getMeshBoundsMax()))
                .getMesh();
        Arrays.fill(mesh.flags, 1);
        NavMeshDataCreateParams data = new NavMeshDataCreateParams();
        data.verts = mesh.verts;
        data.vertCount = mesh.nverts;
        data.polys = mesh.polys;
        data.polyCount = mesh.npolys;
        data.polyAreas = mesh.areas;
        data.polyFlags = mesh.flags;
        data.nvp = mesh.nvp;
        data.bmin = mesh.bmin;
        data.bmax = mesh.bmax;
        data.cs = mesh.cs;
        data.ch = mesh.ch;
        query = new NavMeshQuery(new NavMesh(NavMeshBuilder.createNavMeshData(data), mesh.nvp, 0));
    }

    /** Infinite if there is no way. */
    double length(Vector3dc from, Vector3dc to) {
        float[] start = {(float) from.x(), 0, (float) from.z()};
        float[] end = {(float) to.x(), 0, (float) to.z()};
        var found = query.findPath(polygonAt(start), polygonAt(end), start, end, new DefaultQueryFilter());
        if (found.failed() || found.status.isPartial()) {
            return Double.POSITIVE_INFINITY;
        }
        List<StraightPathItem> corners = query.findStraightPath(start, end, found.result, 1000, 0).result;
        return IntStream.range(1, corners.size())
                .mapToDouble(i -> Math.hypot(
                        corners.get(i).getPos()[0] - corners.get(i - 1).getPos()[0],
                        corners.get(i).getPos()[2] - corners.get(i - 1).getPos()[2]))
                .sum();
    }

    private long polygonAt(float[] place) {
        var nearest = query.findNearestPoly(place, new float[] {0.01f, 1, 0.01f}, new DefaultQueryFilter()).result;
        return nearest.isOverPoly() ? nearest.getNearestRef() : 0;
    }
}
