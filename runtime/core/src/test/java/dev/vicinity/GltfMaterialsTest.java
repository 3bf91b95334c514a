package dev.vicinity;

import static dev.vicinity.Studio.BLACK;
import static dev.vicinity.Studio.BLUE;
import static dev.vicinity.Studio.GREEN;
import static dev.vicinity.Studio.RED;
import static dev.vicinity.Studio.WHITE;
import static dev.vicinity.Studio.assertNear;
import static dev.vicinity.Studio.linear;
import static dev.vicinity.Studio.model;
import static dev.vicinity.Studio.png;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue.ShadowMode;
import com.jme3.shadow.DirectionalLightShadowRenderer;
import dev.vicinity.Picture.Pixel;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.joml.Quaterniond;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each picture is of a square 2 m wide that faces the camera. */
@Tag("window")
class GltfMaterialsTest {
    private static final String UNLIT = "extensions: {KHR_materials_unlit: {}}";
    private static final String MATTE = "pbrMetallicRoughness: {metallicFactor: 0}";
    private static final byte[] QUARTERS = png(2, 0xffff0000, 0xff00ff00, 0xff0000ff, 0xffffffff);
    private static final byte[] FADING = png(3, 0x00ffffff, 0x60ffffff, 0xffffffff);

    private static final Consumer<Screen> AMBIENT =
            screen -> screen.root().addLight(new AmbientLight(new ColorRGBA(.5f, .5f, .5f, 1)));

    private static Studio studio;

    private final GltfBuilder file = new GltfBuilder();

    @BeforeAll
    static void openStudio(@TempDir Path folder) {
        studio = new Studio(folder);
    }

    @Test
    void aTextureIsUprightAndMultipliesTheFactorAndTheVertexColour() {
        square(
                "{pbrMetallicRoughness: {baseColorTexture: {index: %d}, baseColorFactor: [0.5, 1, 1, 1]}, %s}",
                texture(QUARTERS, ""), UNLIT);
        attribute("COLOR_0", file.floats("VEC3", 1, 1, .25, 1, 1, .25, 1, 1, .25, 1, 1, .25));
        assertQuarters(shoot(screen -> {}), linear(.5, 0, 0), GREEN, linear(0, 0, .25), linear(.5, 1, .25));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            offset: [0.5, 0]                              |              | GRWB
            offset: [0.5, 0]                              | wrapS: 33071 | GGWW
            offset: [0, 1]                                | wrapT: 33648 | BWRG
            scale: [0.5, 1]                               |              | RRBB
            rotation: 1.5707963                           |              | BRWG
            rotation: 1.5707963, scale: [0.5, 1]          |              | BBWW
            offset: [0.5, 0], scale: [0.5, 0.5]           |              | GGGG
            texCoord: 1                                   |              | WBGR
            """)
    void aTextureIsTransformedAndWrapped(String transform, String sampler, String quarters) {
        square(
                "{pbrMetallicRoughness: {baseColorTexture: {index: %d, extensions: {KHR_texture_transform: {%s}}}}, %s}",
                texture(QUARTERS, sampler == null ? "" : ", " + sampler), transform, UNLIT);
        attribute("TEXCOORD_1", file.floats("VEC2", 1, 0, 0, 0, 0, 1, 1, 1));
        Pixel[] named = {RED, GREEN, BLUE, WHITE};
        assertQuarters(
                shoot(screen -> {}),
                quarters.chars().mapToObj(each -> named["RGBW".indexOf(each)]).toArray(Pixel[]::new));
    }

    @Test
    void eachTextureHasItsOwnSetAndTransform() {
        int leftOnly = texture(png(2, 0xffffffff, 0xff000000), "");
        square("""
                {pbrMetallicRoughness: {metallicFactor: 0, baseColorFactor: [1, 0, 0, 1], baseColorTexture: {index: %d}},
                 emissiveFactor: [0, 1, 0],
                 emissiveTexture: {index: %1$d, texCoord: 2, extensions: {KHR_texture_transform: {offset: [0.5, 0]}}}}
                """, leftOnly);
        attribute("TEXCOORD_1", file.floats("VEC2", 0, 0, 0, 0, 0, 0, 0, 0));
        attribute("TEXCOORD_2", file.floats("VEC2", 1, 0, 1, 0, 0, 0, 0, 0));
        Picture picture = shoot(AMBIENT);
        for (int x = -1; x <= 1; x += 2) {
            for (int y = -1; y <= 1; y += 2) {
                Pixel pixel = picture.at(x / 2.0, y / 2.0, 0);
                assertThat(pixel.r() > 128).as("red at %d, %d", x, y).isEqualTo(x < 0);
                assertThat(pixel.g() > 128).as("green at %d, %d", x, y).isEqualTo(y < 0);
            }
        }
    }

    @Test
    void aFineTextureBlursToItsMeanFromAfar() {
        int[] chequers = new int[256 * 256];
        Arrays.setAll(chequers, i -> (i + i / 256) % 2 == 0 ? 0xff000000 : 0xffffffff);
        square("{pbrMetallicRoughness: {baseColorTexture: {index: %d}}, %s}", file.texture(png(256, chequers)), UNLIT);
        Picture picture = shoot(screen -> {});
        for (double x = -.8; x < .8; x += .1) {
            assertNear(picture.at(x, x, 0), linear(.5, .5, .5));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            alphaMode: OPAQUE                  | 1 | 1     | 1
            alphaMode: OPAQUE, alphaCutoff: 1  | 1 | 1     | 1
            alphaMode: MASK                    | 0 | 0     | 1
            alphaMode: MASK, alphaCutoff: 0.25 | 0 | 1     | 1
            alphaMode: BLEND                   | 0 | 0.339 | 0.9
            """)
    void alphaIsIgnoredCutsOrBlends(String mode, double left, double middle, double right) {
        square(
                "{%s, pbrMetallicRoughness: {baseColorTexture: {index: %d}, baseColorFactor: [1, 1, 1, 0.9]}, %s}",
                mode, texture(FADING, ""), UNLIT);
        Picture picture = shoot(screen -> {});
        assertNear(picture.at(-.7, 0, 0), linear(left, left, left));
        assertNear(picture.at(0, 0, 0), linear(middle, middle, middle));
        assertNear(picture.at(.7, 0, 0), linear(right, right, right));
    }

    @Test
    void theSolidPartOfABlendedMeshHidesItsOwnFartherTriangles() {
        file.add(
                "nodes",
                "{mesh: %d}",
                file.mesh(
                        "{attributes: {POSITION: %d, COLOR_0: %d}, material: %d}",
                        file.floats("VEC3", -1, -1, 0, 1, -1, 0, 0, 1, 0, -1, -1, -1, 1, -1, -1, 0, 1, -1),
                        file.floats("VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1),
                        file.add("materials", "{alphaMode: BLEND, %s}", UNLIT)));
        assertNear(shoot(screen -> {}).at(0, 0, 0), RED);
    }

    @Test
    void emissionHasItsStrengthAndIsAddedOnceHoweverManyPassesTheLightsTake() {
        square("{emissiveFactor: [0, 0.1, 0], extensions: {KHR_materials_emissive_strength: {emissiveStrength: 3}}}");
        Picture picture = shoot(screen -> {
            for (int i = 0; i < 3; i++) {
                sun(0, 0, 1).accept(screen);
            }
        });
        assertNear(picture.at(0, 0, 0), linear(0, .3, 0));
    }

    @ParameterizedTest
    @CsvSource({"0, 0.5", "0.5, 0.25", "1, 0"})
    void ambientLightNeedsNoProbeAndIsOccludedByStrength(double strength, double light) {
        square(
                "{%s, occlusionTexture: {index: %d, strength: %s}}",
                MATTE, texture(png(2, 0xff00ffff, 0xffff0000), ""), strength);
        Picture picture = shoot(AMBIENT);
        assertNear(picture.at(-.5, 0, 0), linear(light, light, light));
        assertNear(picture.at(.5, 0, 0), linear(.5, .5, .5));
    }

    @Test
    void greenIsRoughnessAndBlueIsMetal() {
        square(
                "{pbrMetallicRoughness: {baseColorFactor: [1, 0, 0, 1], metallicRoughnessTexture: {index: %d}}}",
                texture(png(3, 0xff00ff00, 0xff00ffff, 0xff0010ff), ""));
        Picture picture = shoot(sun(-1, 0, -1));
        // Only a metal's highlight has its colour, and only a smooth one's is too narrow to be seen from here.
        assertThat(picture.at(-.7, 0, 0).b()).isGreaterThan(10);
        assertThat(picture.at(0, 0, 0).b()).isLessThan(4);
        assertThat(picture.at(0, 0, 0).r()).isGreaterThan(150);
        assertThat(picture.at(.7, 0, 0).r()).isLessThan(80);
    }

    @Test
    void theDefaultMaterialIsAWhiteRoughMetal() {
        file.add("nodes", "{mesh: %d, scale: [2, 2, 2]}", file.square(-1));
        Picture unnamed = shoot(sun(-1, 0, -1));
        file.set(
                "meshes.0.primitives.0.material",
                "%d",
                file.add("materials", "{pbrMetallicRoughness: {metallicFactor: 1, roughnessFactor: 1}}"));
        assertThat(unnamed.at(0, 0, 0).brightness()).isGreaterThan(150);
        assertThat(unnamed.differences(shoot(sun(-1, 0, -1)), 1)).isZero();
    }

    @Test
    void polishedMetalShowsItsShapeInDaylight() {
        file.add(
                "nodes",
                "{mesh: %d}",
                file.cube(file.add("materials", "{pbrMetallicRoughness: {roughnessFactor: 0}}")));
        Picture picture = studio.inDaylight(
                screen -> screen.look(new Vector3f(0, 3, 3), Vector3f.ZERO), model(studio.save(file)));
        assertThat(picture.at(0, .5, 0).brightness())
                .isGreaterThan(picture.at(0, 0, .5).brightness() + 15);
    }

    @Test
    void specularGlossinessGivesTheDiffuseColour() {
        square(
                "{extensions: {KHR_materials_pbrSpecularGlossiness: {diffuseTexture: {index: %d},"
                        + " specularFactor: [0, 0, 0], glossinessFactor: 0}}}",
                texture(QUARTERS, ""));
        assertQuarters(shoot(AMBIENT), linear(.5, 0, 0), linear(0, .5, 0), linear(0, 0, .5), linear(.5, .5, .5));
    }

    /** The map's left half leans 45 degrees to the right, and its right half as far upwards. */
    @ParameterizedTest
    @CsvSource({"false, 1", "true, 1", "false, -1", "true, -1"})
    void aNormalMapLeansTheSurfaceWithOrWithoutTangentsAndInAMirror(boolean tangents, int mirror) {
        square("{%s, normalTexture: {index: %d}}", MATTE, texture(png(2, 0xffda80da, 0xff80dada), ""));
        if (tangents) {
            attribute("TANGENT", file.floats("VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1));
        }
        EntityRecord placed = model(studio.save(file)).scaled(mirror, 1, 1);
        Picture fromTheSide = studio.inTheDark(sun(-mirror, 0, 0), placed);
        assertNear(fromTheSide.at(-.5 * mirror, 0, 0), linear(.71, .71, .71));
        assertThat(fromTheSide.at(.5 * mirror, 0, 0).brightness()).isLessThan(30);
        Picture fromAbove = studio.inTheDark(sun(0, -1, 0), placed);
        assertThat(fromAbove.at(-.5 * mirror, 0, 0).brightness()).isLessThan(30);
        assertNear(fromAbove.at(.5 * mirror, 0, 0), linear(.71, .71, .71));
    }

    @Test
    void aNormalMapsScaleFlattensIt() {
        square("{%s, normalTexture: {index: %d, scale: 0.25}}", MATTE, texture(png(1, 0xffda80da), ""));
        assertNear(shoot(sun(-1, 0, 0)).at(0, 0, 0), linear(.245, .245, .245));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, -1})
    void theBackOfADoubleSidedFaceIsLitByEveryLightAsItsFrontIs(int mirror) {
        square("{%s, doubleSided: true}", MATTE);
        Consumer<Screen> twoLights = sun(-1, 0, -.4f).andThen(sun(1, 0, -.4f));
        EntityRecord placed = model(studio.save(file)).scaled(mirror, 1, 1);
        Pixel front = studio.inTheDark(twoLights, placed).at(0, 0, 0);
        assertNear(front, linear(.75, .75, .75));
        Quaterniond about = new Quaterniond().rotateY(Math.PI);
        assertNear(studio.inTheDark(twoLights, placed.rotated(about)).at(0, 0, 0), front);
        file.set("materials.0.doubleSided", "false");
        EntityRecord oneSided = model(studio.save(file)).scaled(mirror, 1, 1);
        assertNear(studio.inTheDark(twoLights, oneSided.rotated(about)).at(0, 0, 0), BLACK);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void pointsAndLinesWithNoNormalsShowTheirColourUnlit(int mode) {
        file.add(
                "nodes",
                "{mesh: %d}",
                file.mesh(
                        "{attributes: {POSITION: %d}, mode: %d, material: %d}",
                        file.floats("VEC3", -1, -.3, 0, 1, .3, 0),
                        mode,
                        file.add("materials", "{pbrMetallicRoughness: {baseColorFactor: [0, 1, 0, 1]}}")));
        assertThat(shoot(screen -> {}).count(GREEN::equals)).isGreaterThanOrEqualTo(mode == 0 ? 2 : 50);
    }

    @Test
    void whatIsCutOutCastsNoShadow() {
        square("{%s}", MATTE);
        int leaf = file.add(
                "materials",
                "{alphaMode: MASK, pbrMetallicRoughness: {baseColorTexture: {index: %d, extensions:"
                        + " {KHR_texture_transform: {offset: [0.5, 0]}}}}}",
                texture(png(2, 0x00ffffff, 0xffffffff), ""));
        file.add("nodes", "{mesh: %d, translation: [0, 1.5, 1.5], scale: [2, 1, 1]}", file.square(leaf));
        Picture picture = shoot(screen -> {
            DirectionalLight sun = new DirectionalLight(new Vector3f(0, -1, -1));
            DirectionalLightShadowRenderer shadows = new DirectionalLightShadowRenderer(studio.assets, 256, 1);
            shadows.setLight(sun);
            shadows.setShadowIntensity(1);
            screen.root().addLight(sun);
            screen.root().setShadowMode(ShadowMode.CastAndReceive);
            screen.viewPort.addProcessor(shadows);
        });
        assertNear(picture.at(-.5, 0, 0), BLACK);
        assertNear(picture.at(.5, 0, 0), linear(.71, .71, .71));
    }

    @Test
    void theTechniquesOfBloomAndAmbientOcclusionDrawEmissionAndNormals() {
        square("{emissiveFactor: [1, 0, 0]}");
        assertNear(shoot(forced("Glow")).at(0, 0, 0), RED);
        assertNear(shoot(forced("PreNormalPass")).at(0, 0, 0), linear(.5, .5, 0));
    }

    private static Consumer<Screen> forced(String technique) {
        return AMBIENT.andThen(screen -> screen.renderManager.setForcedTechnique(technique));
    }

    private static Consumer<Screen> sun(float x, float y, float z) {
        return screen -> screen.root().addLight(new DirectionalLight(new Vector3f(x, y, z)));
    }

    private void square(String material, Object... values) {
        file.add("nodes", "{mesh: %d, scale: [2, 2, 2]}", file.square(file.add("materials", material, values)));
    }

    private void attribute(String name, int accessor) {
        file.set("meshes.0.primitives.0.attributes." + name, "%d", accessor);
    }

    /** With sharp texels. */
    private int texture(byte[] png, String moreOfTheSampler) {
        int texture = file.texture(png);
        int sampler = file.add("samplers", "{magFilter: 9728, minFilter: 9728%s}", moreOfTheSampler);
        file.set("textures." + texture + ".sampler", "%d", sampler);
        return texture;
    }

    private Picture shoot(Consumer<Screen> setUp) {
        return studio.inTheDark(setUp, model(studio.save(file)));
    }

    /** From the top left, by rows. */
    private static void assertQuarters(Picture picture, Pixel... quarters) {
        for (int i = 0; i < 4; i++) {
            assertNear(picture.at(i % 2 - .5, i < 2 ? .5 : -.5, 0), quarters[i]);
        }
    }
}
