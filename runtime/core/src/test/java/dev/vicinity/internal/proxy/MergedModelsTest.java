package dev.vicinity.internal.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Merged proxies of glTF files have the shape and the colours that were authored. */
class MergedModelsTest {
    private static final EntityRecord MODEL = EntityRecord.named("model").withModel("model.glb");

    private final GltfBuilder file = new GltfBuilder();

    @TempDir
    Path folder;

    /** In world space. */
    private List<Triangle> merged(EntityRecord record) {
        file.write(folder.resolve("model.glb"));
        AssetManager manager = new DesktopAssetManager(true);
        manager.registerLocator(folder.toString(), FileLocator.class);
        Assets assets = new Assets(manager, new ArtCache(Runnable::run));
        try (Lease lease = assets.cache.lease()) {
            return triangles(new Merger(null).merge(List.of(record), 64, model -> assets.reducer.reduce(model, lease)));
        }
    }

    private static List<Triangle> triangles(EntityRecord proxy) {
        Vector3d at = proxy.transform().position();
        return Triangle.allOf(FarGeometry.of((Table) proxy.components().get(Builtin.MERGED))).stream()
                .map(each -> new Triangle(
                        each.a().add(at, new Vector3d()),
                        each.b().add(at, new Vector3d()),
                        each.c().add(at, new Vector3d()),
                        each.colour(),
                        each.opacity()))
                .toList();
    }

    private static Vector3d normal(Triangle each) {
        return Triangles.normal(Triangles.of(each.a(), each.b(), each.c()), new Vector3d());
    }

    private static Vector3d furthest(List<Triangle> triangles) {
        Vector3d most = new Vector3d(Double.NEGATIVE_INFINITY);
        triangles.stream()
                .<Vector3dc>flatMap(each -> Stream.of(each.a(), each.b(), each.c()))
                .forEach(most::max);
        return most;
    }

    /** Red, green, blue and a half clear white, from left to right. */
    private int stripes() throws IOException {
        BufferedImage picture = new BufferedImage(4, 1, BufferedImage.TYPE_INT_ARGB);
        picture.setRGB(0, 0, 4, 1, new int[] {0xffff0000, 0xff00ff00, 0xff0000ff, 0x80ffffff}, 0, 4);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(picture, "png", png);
        return file.texture(png.toByteArray());
    }

    /** Its first set of texture coordinates is all in the red stripe, and its second at {@code u}. */
    private void triangle(int material, double u) {
        file.add(
                "nodes",
                "{mesh: %d}",
                file.mesh(
                        "{attributes: {POSITION: %d, TEXCOORD_0: %d, TEXCOORD_1: %d}, material: %d}",
                        file.floats("VEC3", 0, 0, 0, 9, 0, 0, 0, 9, 0),
                        file.floats("VEC2", .1, 0, .1, 0, .1, 0),
                        file.floats("VEC2", u, 0, u, 0, u, 0),
                        material));
    }

    @Test
    void aTurnedChildOfAStretchedMirroredNodeIsShearedAndShowsItsOutside() {
        int child = file.add("nodes", "{mesh: %d, rotation: [0, 0, 0.38268343, 0.92387953]}", file.cube(-1));
        file.add("nodes", "{children: [%d], scale: [-20, 8, 6]}", child);

        List<Triangle> triangles = merged(MODEL);

        assertThat(furthest(triangles).distance(10 * Math.sqrt(2), 4 * Math.sqrt(2), 3))
                .isLessThan(0.05);
        assertThat(triangles).hasSize(12).allMatch(each -> normal(each).dot(each.a()) > 0);
    }

    @Test
    void soIsATurnedChildOfAStretchedEntity() {
        file.add("nodes", "{mesh: %d}", file.cube(-1));
        EntityRecord parent = EntityRecord.named("parent")
                .scaled(-20, 8, 6)
                .withChildren(List.of(MODEL.rotated(Transform.eulerDegrees(0, 0, 45))));

        List<Triangle> triangles = merged(parent);

        assertThat(furthest(triangles).distance(10 * Math.sqrt(2), 4 * Math.sqrt(2), 3))
                .isLessThan(0.05);
        assertThat(triangles).isNotEmpty().allMatch(each -> normal(each).dot(each.a()) > 0);
    }

    @Test
    void morphWeightsCountAndLinesDoNot() {
        int corners = file.floats("VEC3", 0, 0, 0, 9, 0, 0, 0, 9, 0);
        int mesh = file.mesh(
                "{attributes: {POSITION: %d}, targets: [{POSITION: %d}]}",
                corners, file.floats("VEC3", 0, 0, 0, 0, 0, 0, 0, 8, 0));
        file.add("nodes", "{mesh: %d, weights: [0.5]}", mesh);
        file.add("nodes", "{mesh: %d, scale: [5, 5, 5]}", file.mesh("{attributes: {POSITION: %d}, mode: 3}", corners));

        assertThat(furthest(merged(MODEL)).distance(9, 13, 0)).isLessThan(0.05);
    }

    @ParameterizedTest
    @CsvSource({
        "10497, 0.4, 0, 00ff00",
        "10497, 0.4, 0.25, 0000ff",
        "10497, 1.4, 0, 00ff00",
        "33648, 1.4, 0, 0000ff",
        "33071, -0.4, 0, ff0000"
    })
    void aTextureIsReadByItsSetItsTransformAndItsWrap(int wrap, double u, double offset, String colour)
            throws IOException {
        int texture = stripes();
        file.set("textures.0.sampler", "%d", file.add("samplers", "{wrapS: %d}", wrap));
        triangle(
                file.add(
                        "materials",
                        "{pbrMetallicRoughness: {baseColorTexture: {index: %d, texCoord: 1, extensions: {KHR_texture_transform: {offset: [%f, 0]}}}}}",
                        texture,
                        offset),
                u);

        assertThat(merged(MODEL)).singleElement().extracting(Triangle::colour).isEqualTo(Integer.parseInt(colour, 16));
    }

    @ParameterizedTest
    @CsvSource({"MASK, 0.4, 1", "MASK, 0.6, 0", "OPAQUE, 0.6, 1", "BLEND, 0.6, 1"})
    void whatIsUnderTheCutoffIsLeftOutAndGlassIsOpaque(String mode, double cutoff, int triangles) throws IOException {
        triangle(
                file.add(
                        "materials",
                        "{alphaMode: %s, alphaCutoff: %f, pbrMetallicRoughness: {baseColorTexture: {index: %d, texCoord: 1}}}",
                        mode,
                        cutoff,
                        stripes()),
                0.875);

        assertThat(merged(MODEL)).hasSize(triangles).allMatch(each -> each.opacity() == 1);
    }

    /** {@code -Dmerge.rows=708} makes it a million triangles. */
    @Test
    void aFineTwoSidedSheetKeepsItsAreaOnBothSides() {
        int rows = Integer.getInteger("merge.rows", 150);
        double[] positions = IntStream.range(0, 3 * (rows + 1) * (rows + 1))
                .mapToDouble(i -> 30.0 / rows * (i % 3 == 0 ? i / 3 % (rows + 1) : i % 3 == 1 ? i / 3 / (rows + 1) : 0))
                .toArray();
        double[] indices = IntStream.range(0, rows * rows)
                .map(square -> square + square / rows)
                .flatMap(a -> IntStream.of(a, a + 1, a + rows + 2, a, a + rows + 2, a + rows + 1))
                .asDoubleStream()
                .toArray();
        file.add(
                "nodes",
                "{mesh: %d}",
                file.mesh(
                        "{attributes: {POSITION: %d}, indices: %d, material: %d}",
                        file.floats("VEC3", positions),
                        file.accessor(GltfBuilder.UNSIGNED_INT, "SCALAR", indices),
                        file.add("materials", "{doubleSided: true}")));

        List<Triangle> triangles = merged(MODEL);

        for (int side : List.of(-1, 1)) {
            assertThat(triangles.stream()
                            .mapToDouble(each -> Math.max(0, side * normal(each).z) / 2)
                            .sum())
                    .isCloseTo(900, within(20.0));
        }
    }

    @Test
    void aProxyInTheStoredFormatIsDrawnAndMergedUpward() {
        ByteWriter out = new ByteWriter();
        out.signed(-77);
        List.of(256, 3).forEach(out::unsigned);
        List.of(-2048, -2048, 0, 2048, -2048, 0, 0, 2048, 0).forEach(out::signed);
        List.of(1, 0, 1, 2, 0x336699, 1).forEach(out::unsigned);
        List.of(20, 0, 0, 0, 20, 0, 0, 0, 20, 2, 0, 0).forEach(out::signed);
        out.unsigned(0xffffff);
        EntityRecord stored = EntityRecord.named("proxy")
                .withComponent(Builtin.MERGED, Table.of("data", new Blob(out.toArray()), "unit", 0.5));

        for (EntityRecord proxy :
                List.of(stored, new Merger(null).merge(List.of(stored), 128, unused -> Reduction.NOTHING))) {
            assertThat(triangles(proxy))
                    .containsExactly(new Triangle(
                            new Vector3d(-4, -5, 0), new Vector3d(6, -5, 0), new Vector3d(1, 5, 0), 0x336699, 1));
        }
    }
}
