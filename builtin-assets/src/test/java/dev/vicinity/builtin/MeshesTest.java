package dev.vicinity.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.bounding.BoundingBox;
import com.jme3.collision.CollisionResult;
import com.jme3.collision.CollisionResults;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.MatParam;
import com.jme3.math.FastMath;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Texture;
import com.jme3.util.BufferUtils;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeshesTest {
    static final List<String> SOLIDS = List.of("rock", "tree", "house", "cube", "sphere");
    static final List<String> ALL = List.of("rock", "tree", "house", "cube", "sphere", "plane");
    private static final AssetManager ASSETS = new DesktopAssetManager(true);

    @ParameterizedTest
    @FieldSource("SOLIDS")
    void nearlyFillsTheUnitBoxAndRestsOnItsFloor(String name) {
        BoundingBox box = (BoundingBox) model(name).getModelBound();
        for (int axis = 0; axis < 3; axis++) {
            assertThat(box.getMin(null).get(axis)).isBetween(-0.5f, -0.42f);
            assertThat(box.getMax(null).get(axis)).isBetween(0.42f, 0.5f);
        }
        assertThat(box.getMin(null).y).isCloseTo(-0.5f, within(1e-6f));
    }

    @ParameterizedTest
    @CsvSource({"rock, 50", "tree, 70", "house, 100"})
    void keepsToItsTriangleBudget(String name, int budget) {
        assertThat(model(name).getTriangleCount()).isLessThan(budget);
    }

    @ParameterizedTest
    @FieldSource("ALL")
    void normalsAreUnitAndAgreeWithTheWinding(String name) {
        Mesh mesh = model(name).getMesh();
        Vector3f[] positions = BufferUtils.getVector3Array(mesh.getFloatBuffer(VertexBuffer.Type.Position));
        Vector3f[] normals = BufferUtils.getVector3Array(mesh.getFloatBuffer(VertexBuffer.Type.Normal));
        float leastAgreement = name.equals("sphere") ? 0.95f : 0.9999f;
        int[] corners = new int[3];
        for (int triangle = 0; triangle < mesh.getTriangleCount(); triangle++) {
            mesh.getTriangle(triangle, corners);
            Vector3f wound =
                    FastMath.computeNormal(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
            for (int corner : corners) {
                assertThat(normals[corner].length()).isCloseTo(1, within(1e-5f));
                assertThat(normals[corner].dot(wound)).isGreaterThan(leastAgreement);
            }
        }
    }

    /** A majority, because a glancing ray can slip behind a window. */
    @ParameterizedTest
    @FieldSource("SOLIDS")
    void everyTriangleSeenFromOutsideShowsItsFront(String name) {
        Geometry solid = model(name);
        solid.updateGeometricState();
        Random random = new Random(1);
        int[] frontLessBack = new int[solid.getTriangleCount()];
        for (int i = 0; i < 20_000; i++) {
            Vector3f eye = inUnitBox(random).normalizeLocal().multLocal(3);
            Ray ray = new Ray(eye, inUnitBox(random).subtractLocal(eye).normalizeLocal());
            CollisionResults hits = new CollisionResults();
            if (solid.collideWith(ray, hits) > 0) {
                CollisionResult hit = hits.getClosestCollision();
                frontLessBack[hit.getTriangleIndex()] += hit.getContactNormal().dot(ray.direction) < 0 ? 1 : -1;
            }
        }
        assertThat(Arrays.stream(frontLessBack).min().orElseThrow()).isNotNegative();
        assertThat(Arrays.stream(frontLessBack).sum()).isGreaterThan(5_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cube", "sphere", "plane"})
    void plainShapesSpanAWholeTexture(String name) {
        var uvs = BufferUtils.getVector2Array(model(name).getMesh().getFloatBuffer(VertexBuffer.Type.TexCoord));
        assertThat(uvs).allMatch(uv -> uv.x >= 0 && uv.x <= 1 && uv.y >= 0 && uv.y <= 1);
        assertThat(uvs).anyMatch(uv -> uv.x == 0 && uv.y == 0).anyMatch(uv -> uv.x == 1 && uv.y == 1);
    }

    @ParameterizedTest
    @FieldSource("ALL")
    void leavesVertexColourFreeForATint(String name) {
        assertThat(model(name).getMesh().getBuffer(VertexBuffer.Type.Color)).isNull();
    }

    @ParameterizedTest
    @FieldSource("ALL")
    void isBuiltTheSameEachTime(String name) {
        assertSameMesh(model(name).getMesh(), model(name).getMesh());
    }

    @ParameterizedTest
    @FieldSource("ALL")
    void survivesSavingAndLoading(String name) {
        Geometry original = model(name);
        Geometry loaded = BinaryExporter.saveAndLoad(ASSETS, original);
        assertSameMesh(loaded.getMesh(), original.getMesh());
        assertThat(loaded.getMaterial().getParams())
                .hasSameSizeAs(original.getMaterial().getParams());
        for (MatParam param : original.getMaterial().getParams()) {
            Object value = loaded.getMaterial().getParam(param.getName()).getValue();
            if (param.getValue() instanceof Texture texture) {
                Texture copy = (Texture) value;
                assertThat(copy.getImage().getData(0).rewind())
                        .isEqualTo(texture.getImage().getData(0).rewind());
                assertThat(copy.getImage().getColorSpace())
                        .isEqualTo(texture.getImage().getColorSpace());
                assertThat(copy.getMinFilter()).isEqualTo(texture.getMinFilter());
            } else {
                assertThat(value).isEqualTo(param.getValue());
            }
        }
    }

    private static void assertSameMesh(Mesh actual, Mesh expected) {
        assertThat(actual).isNotSameAs(expected);
        for (VertexBuffer.Type type : List.of(
                VertexBuffer.Type.Position,
                VertexBuffer.Type.Normal,
                VertexBuffer.Type.TexCoord,
                VertexBuffer.Type.Index)) {
            assertThat(actual.getBuffer(type).getDataReadOnly())
                    .isEqualTo(expected.getBuffer(type).getDataReadOnly());
        }
    }

    private static Vector3f inUnitBox(Random random) {
        return new Vector3f(random.nextFloat(), random.nextFloat(), random.nextFloat()).subtractLocal(0.5f, 0.5f, 0.5f);
    }

    private static Geometry model(String name) {
        return new BuiltinAssets(ASSETS).model("@builtin::meshes." + name);
    }
}
