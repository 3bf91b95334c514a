package dev.vicinity.benchmarks.probe;

import com.jme3.bounding.BoundingVolume;
import com.jme3.math.FastMath;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.way.Way;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jme3tools.optimize.GeometryBatchFactory;
import org.joml.Vector3d;

/** Counts what half of the land gives the renderer, against one batch for each cell and model. */
final class DrawProbe {
    private static final int HEADINGS = 24;

    /** As shares of the land's half width. The middle is a corner of four cells, which no other place need be. */
    private static final List<Vector3f> PLACES =
            List.of(new Vector3f(), new Vector3f(0.09f, 0, 0.03f), new Vector3f(-0.15f, 0, -0.11f));

    private static final float EYE_HEIGHT = 2;

    private record Batch(BoundingVolume bound, long triangles) {}

    private DrawProbe() {}

    static Figures count(Job job) {
        double radius = StillProbes.SHARE_OF_HALF_WIDTH * job.land().halfWidth();
        try (Way ours = Way.Kind.VICINITY.open(job.land(), job.folder(), radius);
                Way j3o = Way.Kind.J3O.open(job.land(), job.folder(), radius)) {
            ours.settle(new Vector3d());
            j3o.settle(new Vector3d());
            List<Batch> perCell = new ArrayList<>();
            int merged = 0;
            for (Spatial cell : j3o.root().getChildren()) {
                List<Geometry> geometries = new ArrayList<>();
                GeometryBatchFactory.gatherGeoms(cell, geometries);
                Map<Mesh, List<Geometry>> byModel =
                        geometries.stream().collect(Collectors.groupingBy(Geometry::getMesh));
                byModel.values().forEach(same -> perCell.add(batch(same)));
                merged += GeometryBatchFactory.makeBatches(geometries).size();
            }
            return views(ours.root(), perCell, (float) job.land().halfWidth())
                    .put("draws", ours.geometries().size())
                    .put("cells", j3o.root().getQuantity())
                    .put("j3oDraws", j3o.geometries().size())
                    .put("j3oMergedDraws", merged)
                    .put("perCellDraws", perCell.size())
                    .put("allTriangles", (double) triangles(ours.geometries()))
                    .put("j3oTriangles", (double) triangles(j3o.geometries()));
        }
    }

    /** Means over all views, and the ratio in the worst. */
    private static Figures views(Node ours, List<Batch> perCell, float halfWidth) {
        Camera camera = new Camera(1280, 720);
        camera.setFrustumPerspective(55, 16 / 9f, 0.5f, 50_000);
        double views = (double) PLACES.size() * HEADINGS;
        long draws = 0;
        long triangles = 0;
        long perCellTriangles = 0;
        double worst = 0;
        for (Vector3f place : PLACES) {
            for (int heading = 0; heading < HEADINGS; heading++) {
                camera.setFrame(
                        place.mult(halfWidth).setY(EYE_HEIGHT),
                        new Quaternion().fromAngleNormalAxis(FastMath.TWO_PI * heading / HEADINGS, Vector3f.UNIT_Y));
                List<Geometry> submitted = new ArrayList<>();
                camera.setPlaneState(0);
                submit(ours, camera, submitted);
                long least = perCell.stream()
                        .filter(batch -> sees(camera, batch.bound()))
                        .mapToLong(Batch::triangles)
                        .sum();
                draws += submitted.size();
                triangles += triangles(submitted);
                perCellTriangles += least;
                worst = Math.max(worst, (double) triangles(submitted) / least);
            }
        }
        return new Figures()
                .put("drawsInView", draws / views)
                .put("triangles", triangles / views)
                .put("perCellTriangles", perCellTriangles / views)
                .put("worstView", worst);
    }

    /** Walks the scene as jME's {@code RenderManager} does. */
    private static void submit(Spatial spatial, Camera camera, List<Geometry> into) {
        if (!spatial.checkCulling(camera)) {
            return;
        }
        if (spatial instanceof Node node) {
            int planes = camera.getPlaneState();
            for (Spatial child : node.getChildren()) {
                camera.setPlaneState(planes);
                submit(child, camera, into);
            }
        } else if (spatial instanceof Geometry geometry) {
            into.add(geometry);
        }
    }

    private static Batch batch(List<Geometry> geometries) {
        BoundingVolume bound = geometries.get(0).getWorldBound().clone();
        geometries.forEach(geometry -> bound.mergeLocal(geometry.getWorldBound()));
        return new Batch(bound, triangles(geometries));
    }

    static boolean sees(Camera camera, BoundingVolume bound) {
        camera.setPlaneState(0);
        return camera.contains(bound) != Camera.FrustumIntersect.Outside;
    }

    static long triangles(List<Geometry> geometries) {
        return geometries.stream()
                .mapToLong(each -> (long) each.getMesh().getTriangleCount()
                        * (each instanceof InstancedGeometry batch ? batch.getNumVisibleInstances() : 1))
                .sum();
    }
}
