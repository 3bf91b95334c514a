package dev.vicinity;

import static dev.vicinity.Studio.BLACK;
import static dev.vicinity.Studio.RED;
import static dev.vicinity.Studio.assertNear;
import static dev.vicinity.Studio.model;

import dev.vicinity.internal.gltf.GltfBuilder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Skins and morphs on the screen. Each file has a red square that its pose moves from the origin to (1, 1, 0). */
@Tag("window")
class DrawnPosesTest {
    private static Studio studio;

    private final GltfBuilder file = new GltfBuilder();

    @BeforeAll
    static void openStudio(@TempDir Path folder) {
        studio = new Studio(folder);
    }

    DrawnPosesTest() {
        file.square(file.add(
                "materials",
                "{pbrMetallicRoughness: {baseColorFactor: [1, 0, 0, 1]}, extensions: {KHR_materials_unlit: {}}}"));
        file.add("nodes", "{mesh: 0}");
    }

    private int forEachCorner(int componentType, String type, double... value) {
        return file.accessor(
                componentType,
                type,
                IntStream.range(0, 4 * value.length)
                        .mapToDouble(i -> value[i % value.length])
                        .toArray());
    }

    private void assertMoved(String name) {
        Picture picture = studio.inTheDark(screen -> {}, model(name));
        assertNear(picture.at(1.4, 1.4, 0), RED);
        assertNear(picture.at(0.6, 0.6, 0), RED);
        assertNear(picture.at(0.4, 0.4, 0), BLACK);
    }

    /** 300 joints are more than a shader takes. The joint mirrors, and a face that is turned away is not drawn. */
    @ParameterizedTest
    @ValueSource(ints = {1, 249, 300})
    void aSkinAfterAMorph(int joints) {
        IntStream.range(0, joints).forEach(i -> file.add("nodes", "{translation: [1, 0, 0], scale: [-1, 1, 1]}"));
        file.add(
                "skins",
                "{joints: %s}",
                Arrays.toString(IntStream.rangeClosed(1, joints).toArray()));
        String primitive = "meshes.0.primitives.0.";
        file.set(
                primitive + "attributes.JOINTS_0",
                "%d",
                forEachCorner(GltfBuilder.UNSIGNED_SHORT, "VEC4", joints - 1, 0, 0, 0));
        file.set(primitive + "attributes.WEIGHTS_0", "%d", forEachCorner(GltfBuilder.FLOAT, "VEC4", 1, 0, 0, 0));
        file.set(primitive + "targets", "[{POSITION: %d}]", forEachCorner(GltfBuilder.FLOAT, "VEC3", 0, 1, 0));
        String name = studio.save(file.set("nodes.0.skin", "0").set("nodes.0.weights", "[1]"));
        assertMoved(name);
        assertMoved(name + "#node0");
    }

    @Test
    void fortyMorphTargetsWithNegativeWeights() {
        String target = "{POSITION: %d}".formatted(forEachCorner(GltfBuilder.FLOAT, "VEC3", -1, -1, 0));
        file.set(
                "meshes.0.primitives.0.targets", Collections.nCopies(40, target).toString());
        String name = studio.save(
                file.set("meshes.0.weights", Collections.nCopies(40, -0.025).toString()));
        assertMoved(name);
        assertMoved(name + "#0");
    }
}
