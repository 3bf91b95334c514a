package dev.vicinity.internal.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergerTest {
    private static final Assets ASSETS = new Assets(new DesktopAssetManager(true), new ArtCache(Runnable::run));

    private final Merger merger = new Merger(null);

    private static Reduction reduce(Table components) {
        return ASSETS.reducer.reduce(components, ASSETS.cache.lease());
    }

    private EntityRecord merge(List<EntityRecord> records, double side) {
        return merger.merge(records, side, MergerTest::reduce);
    }

    private static EntityRecord prop(String mesh, double x, double z, double width, double height) {
        return EntityRecord.named(mesh)
                .at(x, height / 2, z)
                .scaled(width, height, width)
                .withModel("@builtin::meshes." + mesh);
    }

    private static List<EntityRecord> forest(int trees, double x, double z, double side) {
        Random random = new Random(Double.hashCode(31 * x + z));
        return Stream.generate(() -> prop("tree", x + side * random.nextDouble(), z + side * random.nextDouble(), 6, 12)
                        .rotated(Transform.eulerDegrees(0, 360 * random.nextDouble(), 0)))
                .limit(trees)
                .toList();
    }

    private static List<Triangle> triangles(EntityRecord proxy) {
        return Triangle.allOf(FarGeometry.of((Table) proxy.components().get(Builtin.MERGED)));
    }

    private static DoubleStream along(int axis, EntityRecord proxy) {
        return triangles(proxy).stream()
                .flatMap(each -> Stream.of(each.a(), each.b(), each.c()))
                .mapToDouble(corner ->
                        corner.get(axis) + proxy.transform().position().get(axis));
    }

    private static Vector3d normal(Triangle each) {
        return each.b().sub(each.a(), new Vector3d()).cross(each.c().sub(each.a(), new Vector3d()));
    }

    private static double areaFromAbove(EntityRecord proxy) {
        return triangles(proxy).stream()
                .mapToDouble(each -> Math.max(0, normal(each).y) / 2)
                .sum();
    }

    @Test
    void theVerticesAreThoseOfItsTriangles() {
        EntityRecord mirrored = prop("house", 30, 5, 10, 8).scaled(-10, 8, 10);
        EntityRecord proxy = merge(List.of(prop("house", 5, 5, 10, 8), mirrored, prop("tree", 9, 40, 6, 12)), 64);
        List<Triangle> triangles = triangles(proxy);
        FarVertices vertices =
                FarGeometry.of((Table) proxy.components().get(Builtin.MERGED)).vertices(false);

        assertThat(vertices.count()).isEqualTo(3 * triangles.size()).isPositive();
        for (int vertex = 0; vertex < vertices.count(); vertex++) {
            Triangle triangle = triangles.get(vertex / 3);
            for (int axis = 0; axis < 3; axis++) {
                assertThat(vertices.positions[3 * vertex + axis])
                        .isEqualTo((float) List.of(triangle.a(), triangle.b(), triangle.c())
                                .get(vertex % 3)
                                .get(axis))
                        .isBetween((float) vertices.least().get(axis), (float)
                                vertices.most().get(axis));
                assertThat(vertices.normals[4 * vertex + axis]).isEqualTo((byte)
                        Math.round(normal(triangle).normalize(Byte.MAX_VALUE).get(axis)));
                assertThat(vertices.colours[4 * vertex + axis]).isEqualTo((byte)
                        Math.round(255 * Blend.linear(triangle.colour()).get(axis)));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {64, 128, 256, 512})
    void aHouseKeepsItsRedRoofOverPaleWalls(double side) {
        List<Triangle> house = triangles(merge(List.of(prop("house", 5, 5, 10, 8)), side));

        assertThat(house).hasSizeBetween(6, 40);
        assertThat(house.stream().filter(each -> Math.abs(normal(each).normalize().y - 0.8) < 0.17))
                .hasSizeGreaterThan(1)
                .allSatisfy(roof -> assertThat(roof.colour() >> 16).isGreaterThan(3 * (roof.colour() & 0xff) / 2));
        assertThat(house).anySatisfy(wall -> {
            assertThat(Math.abs(normal(wall).normalize().y)).isLessThan(0.3);
            assertThat(wall.colour() & 0xff).isGreaterThan(0x90);
        });
    }

    @ParameterizedTest
    @ValueSource(doubles = {64, 128, 256, 512})
    void aTreeKeepsItsHeightItsTipAndItsGreen(double side) {
        EntityRecord proxy = merge(List.of(prop("tree", 5, 5, 6, 12)), side);

        assertThat(triangles(proxy)).hasSizeBetween(4, 32);
        assertThat(along(1, proxy).max().orElseThrow()).isCloseTo(12, within(0.2));
        assertThat(along(1, proxy).filter(y -> y > 11).distinct()).hasSize(1);
        assertThat(triangles(proxy).stream().filter(each -> normal(each).normalize().y > 0.1))
                .isNotEmpty()
                .allSatisfy(each -> assertThat(each.colour() >> 8 & 0xff).isGreaterThan(each.colour() >> 16));
    }

    @Test
    void everyLevelOfAForestCostsAboutTheSameAndCoversAsMuchGround() {
        double cover = areaFromAbove(block(0, 0, 0)) / (64 * 64);
        for (int level = 1; level <= 4; level++) {
            EntityRecord block = block(level, 0, 0);
            double side = 64 << level;
            assertThat(triangles(block)).hasSizeBetween(700, FarGeometry.MOST_TRIANGLES);
            assertThat(areaFromAbove(block) / (side * side)).isBetween(0.4 * cover, 1.2 * cover);
        }
    }

    private EntityRecord block(int level, double x, double z) {
        double half = 32 << level;
        return merge(
                level == 0
                        ? forest(40, x, z, 64)
                        : List.of(
                                block(level - 1, x, z),
                                block(level - 1, x + half, z),
                                block(level - 1, x, z + half),
                                block(level - 1, x + half, z + half)),
                2 * half);
    }

    @Test
    void theResultDependsNeitherOnOrderNorOnWhatWasMergedBefore() {
        List<EntityRecord> trees = new ArrayList<>(forest(3000, 0, 0, 64));
        merge(trees, 512);
        EntityRecord first = merge(trees, 64);
        Collections.shuffle(trees, new Random(1));

        assertThat(new Merger(null).merge(trees, 64, MergerTest::reduce)).isEqualTo(first);
        assertThat(triangles(first)).hasSizeBetween(500, FarGeometry.MOST_TRIANGLES);
    }

    @Test
    void whatIsTooSmallToSeeOrHasNoModelIsLeftOut() {
        List<EntityRecord> records = List.of(prop("rock", 5, 5, 1, 1), EntityRecord.named("marker"));

        assertThat(triangles(merge(records, 64))).isNotEmpty();
        assertThat(triangles(merge(records, 256))).isEmpty();
    }

    @Test
    void aTintedMirroredChildFarFromTheOriginIsWhereAndAsItWouldBeDrawn() {
        EntityRecord child = EntityRecord.named("child")
                .at(3, 0, 0)
                .scaled(-4, 4, 4)
                .withComponent("Model", Table.of("model", "@builtin::meshes.cube", "color", "#4080c0"));
        EntityRecord proxy = merge(
                List.of(EntityRecord.named("root").at(5e9, 0, 0).scaled(2, 2, 2).withChildren(List.of(child))), 64);

        assertThat(along(0, proxy).min().orElseThrow()).isCloseTo(5e9 + 2, within(0.01));
        assertThat(along(0, proxy).max().orElseThrow()).isCloseTo(5e9 + 10, within(0.01));
        assertThat(triangles(proxy)).hasSize(12).allSatisfy(each -> {
            assertThat(each.colour()).isEqualTo(0x4080c0);
            assertThat(normal(each).dot(each.a())).isPositive();
        });
    }

    @Test
    void aHollowModelIsNotFilledIn() {
        Node gate = new Node();
        gate.attachChild(cube(1, 12, 4).move(-6, 0, 0));
        gate.attachChild(cube(1, 12, 4).move(6, 0, 0));
        gate.attachChild(cube(13, 1, 4).move(0, 6, 0));
        EntityRecord proxy = merger.merge(
                List.of(EntityRecord.named("gate").withModel("gate")),
                64,
                unused -> reduce(Table.of(
                        Builtin.SPATIAL,
                        Table.of(
                                "data",
                                ASSETS.spatials().write(ASSETS.spatials().keep(gate))))));

        assertThat(triangles(proxy).stream()
                        .mapToDouble(each -> Math.max(0, normal(each).z) / 2)
                        .sum())
                .isBetween(10.0, 50.0);
    }

    private static Spatial cube(float width, float height, float depth) {
        return new BuiltinAssets(ASSETS.manager())
                .model("@builtin::meshes.cube")
                .scale(width, height, depth);
    }

    @Test
    void damagedBytesAreRefusedOrGiveBoundedGeometry() {
        Table fields = (Table) block(0, 0, 0).components().get(Builtin.MERGED);
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 500; i++) {
            byte[] data = ((Blob) fields.get("data")).bytes().clone();
            data[random.nextInt(data.length)] = (byte) random.nextInt(256);
            try {
                assertThat(Triangle.allOf(FarGeometry.of(fields.with("data", new Blob(data)))))
                        .hasSizeLessThanOrEqualTo(FarGeometry.MOST_TRIANGLES)
                        .allMatch(each -> each.a().isFinite());
            } catch (DamagedDataException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 499);
    }
}
