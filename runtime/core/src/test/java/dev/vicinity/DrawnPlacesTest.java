package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bounding.BoundingBox;
import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.renderer.queue.RenderQueue.ShadowMode;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.instancing.InstancedGeometry;
import com.jme3.scene.shape.Box;
import com.jme3.shader.VarType;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.Triangles;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The matrices and settings with which models are drawn, as instances, copies and nodes of the game's. */
class DrawnPlacesTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final Map<String, Spatial> models = new HashMap<>();
    private final Mesh cube = new Box(0.5f, 0.5f, 0.5f);
    private final Material plain = new Material(Rig.ASSETS, "Common/MatDefs/Misc/Unshaded.j3md");
    private final Random random = new Random(3);

    /** Of every mesh that is drawn. It checks that each lies in its bounds, and that jME will cull its inner side. */
    static List<Matrix4x3d> drawnMatrices(Vicinity world) {
        List<Matrix4x3d> all = new ArrayList<>();
        for (Geometry geometry : Drawn.geometries(world)) {
            for (Matrix4x3d matrix : matricesOf(geometry)) {
                Vector3f scale = geometry.getWorldScale();
                assertThat(matrix.determinant() * scale.x * scale.y * scale.z).isPositive();
                FloatBuffer positions = geometry.getMesh().getFloatBuffer(VertexBuffer.Type.Position);
                for (int i = 0; i < positions.limit(); i += 3) {
                    Vector3d at = matrix.transformPosition(
                            new Vector3d(positions.get(i), positions.get(i + 1), positions.get(i + 2)));
                    for (Spatial above = geometry; above != null; above = above.getParent()) {
                        assertThat(above.getWorldBound()
                                        .distanceToEdge(new Vector3f((float) at.x, (float) at.y, (float) at.z)))
                                .isLessThan(1e-2f);
                    }
                }
                all.add(matrix);
            }
        }
        return all;
    }

    static void assertDrawn(Vicinity world, List<Matrix4x3d> expected) {
        List<Matrix4x3d> drawn = drawnMatrices(world);
        for (Matrix4x3d each : expected) {
            Matrix4x3d twin = drawn.stream()
                    .filter(candidate -> candidate.equals(each, 2e-3))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("nothing is drawn at\n" + each));
            drawn.remove(twin);
        }
        assertThat(drawn).isEmpty();
    }

    @BeforeEach
    void resolve() {
        rig.world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                return models.get(name);
            }
        });
    }

    @Test
    void everyWayOfDrawingGivesTheProductOfTheMatricesThroughRandomPlay() {
        Material glass = plain.clone();
        glass.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
        Node model = node(node(part(plain), part(plain)), part(plain), part(glass));
        model.depthFirstTraversal(each -> each.setLocalTransform(JmeTransforms.toJme(any())));
        models.put("model", model);
        List<Matrix4x3d> parts = new ArrayList<>();
        model.updateGeometricState();
        model.depthFirstTraversal(each -> parts.addAll(each instanceof Geometry part ? matricesOf(part) : List.of()));

        List<Entity> standing = new ArrayList<>();
        for (int round = 0; round < 150; round++) {
            Entity some = standing.isEmpty() ? null : standing.get(random.nextInt(standing.size()));
            switch (standing.size() < 3 ? 0 : random.nextInt(standing.size() > 8 ? 2 : 0, 9)) {
                case 0, 1 -> standing.add(spawn(isShallow(some) ? some : null));
                case 2 -> some.destroy();
                case 3 -> some.setParent(null);
                case 4 -> some.setScale(any().scale());
                case 5 -> some.setRotation(any().rotation());
                case 6 -> some.spatial().move(1, 0, 0);
                case 7 -> some.addComponent("Model", fields());
                default -> rig.world.origin().moveTo(new Vector3d(random.nextInt(50), 0, 0));
            }
            rig.world.step(0);
            standing.removeIf(entity -> !entity.exists());
            Vector3d back = new Vector3d(rig.world.kernel.origin.at()).negate();
            List<Matrix4x3d> expected = new ArrayList<>();
            for (Entity entity : standing) {
                parts.forEach(part -> expected.add(
                        entity.live().worldMatrix().translateLocal(back).mul(part)));
            }
            assertDrawn(rig.world, expected);
        }
    }

    @Test
    void aSpatialUnderAShearKnowsItsPlaceAndCanBeMovedAndCaptured() {
        models.put("model", part(plain));
        Entity leaf = spawn(spawn(spawn(null)));
        leaf.spatial().move(0, 2, 0);
        double y = leaf.live().transform().y();
        assertThat(leaf.position().y).isCloseTo(y + 2, within(1e-5));
        Vector3f reported = leaf.spatial().getWorldTranslation();
        assertThat(leaf.worldPosition().distance(reported.x, reported.y, reported.z))
                .isLessThan(1e-4);

        Spatial copy = leaf.parent().parent().spatial().clone();
        assertThat(rig.world
                        .kernel
                        .assets
                        .spatials()
                        .write(rig.world.kernel.assets.spatials().keep(copy))
                        .bytes())
                .asString(StandardCharsets.ISO_8859_1)
                .doesNotContain("dev.vicinity.internal.render");
    }

    @Test
    void aMeshThatManyNodesUseIsOneDrawCallAndIsNotCopied() {
        Node fence = new Node();
        for (int i = 0; i < 1000; i++) {
            fence.attachChild(part(plain).move(i, 0, 0));
        }
        models.put("fence", fence);
        rig.entities.spawn(EntityRecord.named("").withModel("fence"));
        rig.entities.spawn(EntityRecord.named("").at(0, 0, 3).withModel("fence"));
        assertThat(Drawn.geometries(rig.world)).extracting(Geometry::getMesh).containsExactly(cube);
        assertThat(Drawn.count(rig.world)).isEqualTo(2000);
    }

    @Test
    void renderSettingsHoldWhenInstancedAndNoSpareKeepsThem() {
        MatParamOverride red = new MatParamOverride(VarType.Vector4, "Color", ColorRGBA.Red);
        Geometry own = part(plain);
        own.setShadowMode(ShadowMode.Receive);
        own.setQueueBucket(Bucket.Translucent);
        Node hidden = node(part(plain));
        hidden.setCullHint(Spatial.CullHint.Always);
        Node inner = node(part(plain), own, hidden);
        inner.addMatParamOverride(red);
        Node model = node(inner);
        model.setShadowMode(ShadowMode.Cast);
        model.setQueueBucket(Bucket.Transparent);
        model.setCullHint(Spatial.CullHint.Never);
        models.put("model", model);
        Entity entity = rig.entities.spawn(EntityRecord.named("").withModel("model"));
        assertThat(Drawn.geometries(rig.world))
                .hasOnlyElementsOfType(InstancedGeometry.class)
                .map(DrawnPlacesTest::settings)
                .containsExactly(
                        List.of(ShadowMode.Cast, Bucket.Transparent, Spatial.CullHint.Never, List.of(red)),
                        List.of(ShadowMode.Receive, Bucket.Translucent, Spatial.CullHint.Never, List.of(red)));

        entity.destroy();
        rig.entities.spawn(Rig.rock("", 0, 0));
        rig.world.sceneRoot().setShadowMode(ShadowMode.CastAndReceive);
        assertThat(Drawn.geometries(rig.world))
                .map(DrawnPlacesTest::settings)
                .containsExactly(
                        List.of(ShadowMode.CastAndReceive, Bucket.Opaque, Spatial.CullHint.Dynamic, List.of()));
    }

    @Test
    void aCopyIsTintedOnceWhateverItsPartsShareOrOverride() {
        Geometry overridden = part(plain);
        overridden.addMatParamOverride(new MatParamOverride(VarType.Vector4, "Color", ColorRGBA.Red));
        models.put("model", node(part(plain), part(plain), overridden));
        rig.entities.spawn(EntityRecord.named("")
                .withComponent("Model", Table.of("model", "model", "color", List.of(0.5, 1, 1, 0.5))));
        float red = new ColorRGBA().setAsSrgb(0.5f, 1, 1, 1).r;
        List<Geometry> parts = Drawn.geometries(rig.world);
        assertThat(parts.subList(0, 2))
                .map(part -> part.getMaterial().<ColorRGBA>getParamValue("Color").r)
                .containsOnly(red);
        assertThat(parts.get(2).getWorldMatParamOverrides())
                .last()
                .extracting(MatParamOverride::getValue)
                .isEqualTo(new ColorRGBA(red, 0, 0, 1));
    }

    @Test
    void boundsAndTrianglesAreOfTheVerticesInUseWithTheirOutsideOut() {
        Mesh strip = new Mesh();
        strip.setMode(Mesh.Mode.TriangleStrip);
        strip.setBuffer(VertexBuffer.Type.Position, 3, new float[] {99, 99, 99, 0, -1, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0});
        strip.setBuffer(VertexBuffer.Type.Index, 1, new int[] {1, 2, 3, 4});
        strip.updateBound();
        models.put(
                "diamond",
                new Geometry("", strip, plain).rotate(0, 0, (float) Math.PI / 4).scale(-1, 1, 1));
        Table fields = Table.of("model", "diamond");
        assertThat(rig.world.kernel.assets.extents(fields).max().distance(Math.sqrt(0.5), Math.sqrt(0.5), 0))
                .isLessThan(1e-6);
        try (Lease lease = rig.world.kernel.assets.cache.lease()) {
            Look look = rig.world.kernel.assets.look(fields, lease);
            Triangles triangles = look.triangles(new Matrix4x3d().scale(2));
            assertThat(triangles.positions).hasSize(3 * 4);
            assertThat(triangles.indices).hasSize(3 * 2);
            for (int i = 0; i < triangles.indices.length; i += 3) {
                Vector3d a = corner(triangles, i);
                assertThat(corner(triangles, i + 1)
                                .sub(a)
                                .cross(corner(triangles, i + 2).sub(a))
                                .z)
                        .isCloseTo(8, within(1e-5));
            }
        }
    }

    @Test
    void aNodesBoundIsThatOfItsShearedMesh() {
        models.put("model", part(plain));
        Entity parent = rig.entities.spawn(EntityRecord.named("").scaled(4, 1, 1));
        rig.entities.spawn(
                EntityRecord.named("").rotated(Transform.eulerDegrees(0, 45, 0)).withModel("model"), parent, false);
        Spatial spatial = parent.spatial();
        rig.world.sceneRoot().updateGeometricState();
        Vector3f half = ((BoundingBox) spatial.getWorldBound()).getExtent(null);
        assertThat(new Vector3d(4 * Math.sqrt(0.5), 0.5, Math.sqrt(0.5)).distance(half.x, half.y, half.z))
                .isLessThan(1e-5);
    }

    private static Vector3d corner(Triangles triangles, int index) {
        int at = 3 * triangles.indices[index];
        return new Vector3d(triangles.positions[at], triangles.positions[at + 1], triangles.positions[at + 2]);
    }

    private static List<Object> settings(Geometry part) {
        return List.of(
                part.getShadowMode(),
                part.getQueueBucket(),
                part.getCullHint(),
                List.copyOf(part.getWorldMatParamOverrides()));
    }

    private static List<Matrix4x3d> matricesOf(Geometry geometry) {
        if (!(geometry instanceof InstancedGeometry batch)) {
            Matrix4f m = geometry.getWorldMatrix();
            return List.of(
                    new Matrix4x3d(m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23));
        }
        FloatBuffer floats = (FloatBuffer) batch.getAllInstanceData()[0].getData();
        List<Matrix4x3d> matrices = new ArrayList<>();
        for (int i = 0; i < batch.getNumVisibleInstances(); i++) {
            double[] columns = new double[12];
            for (int at = 0; at < columns.length; at++) {
                columns[at] = floats.get(16 * i + at + at / 3);
            }
            matrices.add(new Matrix4x3d().set(columns));
        }
        return matrices;
    }

    private static boolean isShallow(Entity entity) {
        return entity == null || entity.parent() == null || entity.parent().parent() == null;
    }

    private static Node node(Spatial... children) {
        Node node = new Node();
        List.of(children).forEach(node::attachChild);
        return node;
    }

    private Geometry part(Material material) {
        return new Geometry("part", cube, material);
    }

    private Entity spawn(Entity parent) {
        return rig.entities.spawn(EntityRecord.named("").placed(any()).withComponent("Model", fields()), parent, false);
    }

    /** A tint that is seen through makes it a copy. */
    private Table fields() {
        return Table.of(
                "model",
                "model",
                "color",
                List.of("#ffffff", "#ff0000", "#ffffff80").get(random.nextInt(3)));
    }

    private Transform any() {
        return Transform.IDENTITY
                .withPosition(random.nextDouble(-9, 9), random.nextDouble(-9, 9), random.nextDouble(-9, 9))
                .withRotation(Transform.eulerDegrees(random.nextInt(360), random.nextInt(360), random.nextInt(360)))
                .withScale(size(), size(), size());
    }

    private double size() {
        return (random.nextInt(3) == 0 ? -1 : 1) * random.nextDouble(0.5, 2);
    }
}
