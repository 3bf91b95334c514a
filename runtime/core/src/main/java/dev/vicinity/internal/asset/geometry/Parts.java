package dev.vicinity.internal.asset.geometry;

import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.renderer.queue.RenderQueue.ShadowMode;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.Spatial.CullHint;
import dev.vicinity.internal.shading.Materials;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Quaterniondc;

/**
 * A model that has no moving parts, as the draw calls that show any number of it.
 *
 * @param instanced one draw call for each part, however many entities and places it has
 * @param sorted the parts that are seen through, which take one draw call for each entity and place, furthest first
 * @param triangles those of the instanced parts, in all their places
 * @param mostPoses the most places that an instanced part has
 */
public record Parts(List<Layout> instanced, List<Layout> sorted, long triangles, int mostPoses) {
    /** From this threshold up a blended material is a cut-out with soft edges, as jME's own importers write foliage. */
    private static final float CUT_OUT = 0.25f;

    /** A place of a mesh in its model. The rotation is the nearest to the matrix. */
    public record Pose(Matrix4x3dc matrix, Quaterniondc rotation) {}

    /** Parts that stand in the same places, and so can share instance buffers. */
    public static final class Layout {
        public final List<Pose> poses;
        public final List<Part> parts;

        /** Whether its one place is the model's own, as it mostly is. */
        public final boolean isAtOrigin;

        private Layout(List<Pose> poses, List<Part> parts) {
            this.poses = List.copyOf(poses);
            this.parts = List.copyOf(parts);
            this.isAtOrigin = poses.size() == 1 && poses.get(0).matrix().equals(new Matrix4x3d(), 0);
        }
    }

    /** A mesh, and how it is drawn by its own settings and by those that it inherits within its model. */
    public record Part(
            Mesh mesh,
            Material material,
            Bucket bucket,
            ShadowMode shadows,
            CullHint culling,
            List<MatParamOverride> overrides,
            boolean mirrored,
            boolean takesTint) {

        /** For a geometry that has no overrides. */
        public void applyTo(Geometry geometry) {
            geometry.setMesh(mesh);
            geometry.setMaterial(material);
            geometry.setQueueBucket(bucket);
            geometry.setShadowMode(shadows);
            geometry.setCullHint(culling);
            for (int i = 0; i < overrides.size(); i++) {
                geometry.addMatParamOverride(overrides.get(i));
            }
        }

        private Part forInstances() {
            Material instanced = Materials.forInstances(material, mesh);
            return new Part(mesh, instanced, bucket, shadows, culling, overrides, mirrored, takesTint);
        }
    }

    public static Parts of(List<PlacedGeometry> geometries) {
        Map<Part, List<Pose>> solid = new LinkedHashMap<>();
        Map<Part, List<Pose>> seenThrough = new LinkedHashMap<>();
        for (PlacedGeometry each : geometries) {
            if (!each.hidden()) {
                Part part = part(each);
                (isSeenThrough(part.material()) ? seenThrough : solid)
                        .computeIfAbsent(part, unused -> new ArrayList<>())
                        .add(new Pose(each.matrix(), each.place().transform().rotation()));
            }
        }
        long triangles = solid.entrySet().stream()
                .mapToLong(part -> (long) part.getKey().mesh().getTriangleCount()
                        * part.getValue().size())
                .sum();
        int mostPoses = solid.values().stream().mapToInt(List::size).max().orElse(0);
        return new Parts(
                layouts(solid, Part::forInstances), layouts(seenThrough, Function.identity()), triangles, mostPoses);
    }

    /** The nearest setting on the way up that is not {@code inherit}, or else that. */
    public static <T> T inherited(Spatial spatial, Function<Spatial, T> setting, T inherit) {
        T own = setting.apply(spatial);
        return own.equals(inherit) && spatial.getParent() != null
                ? inherited(spatial.getParent(), setting, inherit)
                : own;
    }

    public boolean takeTint() {
        return instanced.stream().flatMap(layout -> layout.parts.stream()).allMatch(Part::takesTint);
    }

    private static Part part(PlacedGeometry placed) {
        Geometry geometry = placed.geometry();
        return new Part(
                geometry.getMesh(),
                geometry.getMaterial(),
                inherited(geometry, Spatial::getLocalQueueBucket, Bucket.Inherit),
                inherited(geometry, Spatial::getLocalShadowMode, ShadowMode.Inherit),
                inherited(geometry, Spatial::getLocalCullHint, CullHint.Inherit),
                List.copyOf(geometry.getWorldMatParamOverrides()),
                placed.place().isMirrored(),
                Materials.takesInstanceTint(geometry.getMaterial(), geometry.getMesh()));
    }

    private static boolean isSeenThrough(Material material) {
        return Materials.isBlended(material)
                && !(material.getParamValue("AlphaDiscardThreshold") instanceof Float threshold
                        && threshold >= CUT_OUT
                        && material.getAdditionalRenderState().isDepthWrite());
    }

    private static List<Layout> layouts(Map<Part, List<Pose>> places, Function<Part, Part> prepare) {
        Map<List<Pose>, List<Part>> together = new LinkedHashMap<>();
        places.forEach((part, poses) ->
                together.computeIfAbsent(poses, unused -> new ArrayList<>()).add(prepare.apply(part)));
        return together.entrySet().stream()
                .map(entry -> new Layout(entry.getKey(), entry.getValue()))
                .toList();
    }
}
