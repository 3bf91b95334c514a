package dev.vicinity;

import static dev.vicinity.Studio.assertNear;
import static dev.vicinity.Studio.linear;
import static dev.vicinity.Studio.model;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.MorphControl;
import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.material.RenderState;
import com.jme3.material.TechniqueDef.LightMode;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.control.LightControl;
import com.jme3.scene.mesh.MorphTarget;
import com.jme3.texture.Image;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import dev.vicinity.Picture.Pixel;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fog, tints and normals, whatever the material's definition, and whether the model is instanced or a copy. */
@Tag("window")
class EveryMaterialTest {
    private static final String GLTF = "dev/vicinity/builtin/Gltf.j3md";
    private static final String OF_THE_GAME = "Game.j3md";

    /** Apart, because daylight mends the definitions of its asset manager. */
    private static Studio plain;

    private static Studio sunny;

    @BeforeAll
    static void openStudios(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve(OF_THE_GAME), """
                MaterialDef Game {
                    Technique {
                        VertexShader GLSL150: Game.vert
                        FragmentShader GLSL150: Game.frag
                        WorldParameters {
                            WorldViewProjectionMatrix
                        }
                    }
                }
                """);
        Files.writeString(folder.resolve("Game.vert"), """
                uniform mat4 g_WorldViewProjectionMatrix;
                in vec3 inPosition;
                void main() { gl_Position = g_WorldViewProjectionMatrix * vec4(inPosition, 1.0); }
                """);
        Files.writeString(folder.resolve("Game.frag"), """
                #import "Common/ShaderLib/GLSLCompat.glsllib"
                void main() { gl_FragColor = vec4(1.0, 1.0, 1.0, 0.0); }
                """);
        plain = new Studio(folder);
        sunny = new Studio(folder);
    }

    /** The fog starts at 40 m and is whole at 100 m. */
    @ParameterizedTest
    @CsvSource({
        GLTF + ", SinglePass",
        Materials.PBR + ", SinglePass",
        Materials.LIGHTING + ", SinglePass",
        Materials.LIGHTING + ", MultiPass",
        Materials.UNSHADED + ", SinglePass",
        OF_THE_GAME + ", SinglePass"
    })
    void fogHidesWhatIsFarAndIsAddedOnceOverAllPasses(String definition, LightMode mode) {
        Consumer<Screen> fog = screen -> {
            screen.renderManager.setPreferredLightMode(mode);
            screen.renderManager.setSinglePassLightBatchSize(1);
            screen.daylight.setFog(100);
        };
        EntityRecord square = model(sunny.name(square(material(sunny, definition), false)), "color", "#000080");
        Pixel clear = sunny.inDaylight(fog.andThen(screen -> screen.daylight.setFog(0)), wide(square, 70))
                .at(0, -1, 0);
        Pixel horizon = sunny.inDaylight(fog).at(0, -1, 0);
        assertThat(clear.distance(horizon)).isGreaterThan(100);
        assertNear(sunny.inDaylight(fog, wide(square, 30)).at(0, -1, 0), clear);
        assertThat(sunny.inDaylight(fog, wide(square, 70)).at(0, -1, 0).r())
                .isBetween(clear.r() + 50, horizon.r() - 30);
        assertNear(sunny.inDaylight(fog, wide(square, 110)).at(0, -1, 0), horizon);
    }

    @Test
    void fogReachesAMaterialThatTheGameDrewBeforeThereWasDaylight(@TempDir Path folder) {
        Studio late = new Studio(folder);
        Geometry own = square(material(late, Materials.LIGHTING), false);
        own.setLocalTranslation(0, 0, -110);
        own.setLocalScale(1000);
        Consumer<Screen> show = screen -> {
            screen.renderManager.setPreferredLightMode(LightMode.SinglePass);
            screen.root().attachChild(own);
        };
        late.inTheDark(show);
        Consumer<Screen> fog = screen -> screen.daylight.setFog(100);
        assertNear(
                late.inDaylight(show.andThen(fog)).at(0, 1, 0),
                sunny.inDaylight(fog).at(0, -1, 0));
    }

    @Test
    void fogKeepsABlendedMaterialsAlphaAndFadesAnAdditiveOneToNothing() {
        Material glow = material(sunny, Materials.UNSHADED);
        glow.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.AlphaAdditive);
        Consumer<Screen> fog = screen -> screen.daylight.setFog(100);
        Picture empty = sunny.inDaylight(fog);
        EntityRecord added = model(sunny.name(square(glow, false)), "color", "#ffffff80");
        assertThat(sunny.inDaylight(fog, wide(added, 30)).differences(empty, 4)).isPositive();
        assertThat(sunny.inDaylight(fog, wide(added, 110)).differences(empty, 4))
                .isZero();
        EntityRecord clear = model(sunny.name(square(material(sunny, GLTF), false)), "color", "#ffffff00");
        assertThat(sunny.inDaylight(fog, wide(clear, 110)).differences(empty, 4))
                .isZero();
    }

    @ParameterizedTest
    @CsvSource({
        GLTF + ", BaseColorMap, UseVertexColor",
        Materials.PBR + ", BaseColorMap, UseVertexColor",
        Materials.LIGHTING + ", DiffuseMap, UseVertexColor",
        Materials.UNSHADED + ", ColorMap, VertexColor",
        OF_THE_GAME + ",,"
    })
    void aTintColoursAMaterialAndItsAlphaMakesItSeeThrough(String definition, String map, String vertexColours) {
        Material material = material(plain, definition);
        Geometry square = square(material, false);
        if (map != null) {
            // The alpha of a material that does not blend was never seen, and must not be now.
            material.setTexture(map, texel(255, 255, 255, 64, ColorSpace.sRGB));
            material.setBoolean(vertexColours, true);
            square.getMesh().setBuffer(VertexBuffer.Type.Color, 4, repeated(1, 1, 1, 1));
        }
        Consumer<Screen> lightOnBlue = screen -> {
            screen.root().addLight(new DirectionalLight(new Vector3f(0, 0, -1)));
            screen.viewPort.setBackgroundColor(ColorRGBA.Blue);
        };
        String name = plain.name(square);
        Pixel solid =
                plain.inTheDark(lightOnBlue, model(name, "color", "#ff0000")).at(0, 0, 0);
        assertThat(solid.r()).isGreaterThan(245);
        assertThat(solid.b()).isLessThan(20);
        Table halfRed = Table.of("r", 1.0).with("a", 0.5);
        Pixel blended =
                plain.inTheDark(lightOnBlue, model(name, "color", halfRed)).at(0, 0, 0);
        assertNear(new Pixel(blended.r(), 0, blended.b()), linear(.5, 0, .5));
    }

    @ParameterizedTest
    @ValueSource(strings = {GLTF, Materials.UNSHADED})
    void aTintsAlphaDoesNotCutOutMore(String definition) {
        Material material = material(plain, definition);
        material.setFloat("AlphaDiscardThreshold", .5f);
        Pixel faint = plain.inTheDark(
                        screen -> screen.root().addLight(new AmbientLight()),
                        model(plain.name(square(material, false)), "color", "#ffffff40"))
                .at(0, 0, 0);
        assertNear(faint, linear(.25, .25, .25));
    }

    /** The normal (1, 0, 1) under a scale of (4, 1, 1) points to (1, 0, 4). Each light takes a pass. */
    @ParameterizedTest
    @CsvSource({
        GLTF + ", SinglePass",
        Materials.PBR + ", SinglePass",
        Materials.LIGHTING + ", SinglePass",
        BuiltinAssets.DEFAULT_MATERIAL + ", MultiPass"
    })
    void normalsFollowAnUnevenScaleAndAMirror(String definition, LightMode mode) {
        for (boolean copied : new boolean[] {false, true}) {
            Geometry square = square(material(plain, definition), copied);
            square.getMesh().setBuffer(VertexBuffer.Type.Normal, 3, repeated(.7071f, 0, .7071f));
            for (int mirror = -1; mirror <= 1; mirror += 2) {
                Vector3f sideways = new Vector3f(-mirror, 0, 0);
                Picture picture = plain.inTheDark(
                        screen -> {
                            screen.renderManager.setPreferredLightMode(mode);
                            screen.root().addLight(new DirectionalLight(sideways, ColorRGBA.Red));
                            screen.root().addLight(new DirectionalLight(new Vector3f(0, 0, -1), ColorRGBA.Green));
                        },
                        model(plain.name(square)).scaled(4 * mirror, 1, 1));
                assertNear(picture.at(0, 0, 0), linear(.245, .97, 0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {Materials.PBR, Materials.LIGHTING})
    void aNormalMapOfJmesOwnKeepsItsUpInAMirror(String definition) {
        Material material = material(plain, definition);
        material.setTexture("NormalMap", texel(128, 218, 218, 255, ColorSpace.Linear));
        material.setFloat("NormalType", 1);
        Geometry square = square(material, false);
        square.getMesh().setBuffer(VertexBuffer.Type.Tangent, 4, repeated(1, 0, 0, 1));
        Picture picture = plain.inTheDark(
                screen -> screen.root().addLight(new DirectionalLight(new Vector3f(0, -1, 0))),
                model(plain.name(square)).scaled(-1, 1, 1));
        assertNear(picture.at(0, 0, 0), linear(.71, .71, .71));
    }

    @Test
    void aModelInMillimetresIsLit() {
        Geometry square = square(material(plain, GLTF), true);
        square.getMesh().setBuffer(VertexBuffer.Type.Position, 3, new float[] {
            -1e3f, -1e3f, 0, 1e3f, -1e3f, 0, 0, 1e3f, 0, 0, 0, 0
        });
        square.getMesh().updateBound();
        Picture picture = plain.inTheDark(
                screen -> screen.root().addLight(new DirectionalLight(new Vector3f(-1, 0, -1))),
                model(plain.name(square)).scaled(.001, .001, .001));
        assertNear(picture.at(0, 0, 0), linear(.71, .71, .71));
    }

    @Test
    void jmeMorphsAMeshWithAGltfMaterial() {
        Geometry square = square(material(plain, GLTF), false);
        MorphTarget shifted = new MorphTarget();
        shifted.setBuffer(VertexBuffer.Type.Position, BufferUtils.createFloatBuffer(repeated(2, 0, 0)));
        square.getMesh().addMorphTarget(shifted);
        square.setMorphState(new float[] {.5f});
        square.addControl(new MorphControl());
        Picture picture =
                plain.inTheDark(screen -> screen.root().addLight(new AmbientLight()), model(plain.name(square)));
        assertNear(picture.at(-.5, 0, 0), Studio.BLACK);
        assertNear(picture.at(1.5, 0, 0), Studio.WHITE);
    }

    private static EntityRecord wide(EntityRecord square, double metresAway) {
        return square.at(0, 0, 5 - metresAway).scaled(1000, 1000, 1);
    }

    /** White and matte. */
    private static Material material(Studio studio, String definition) {
        if (definition.equals(BuiltinAssets.DEFAULT_MATERIAL)) {
            return new BuiltinAssets(studio.assets).material(definition);
        }
        Material material = new Material(studio.assets, definition);
        if (material.getParam("Metallic") != null) {
            material.setFloat("Metallic", 0);
        }
        return material;
    }

    /** 2 m wide. A control keeps a model from being instanced. */
    private static Geometry square(Material material, boolean copied) {
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, new float[] {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
        mesh.setBuffer(VertexBuffer.Type.Normal, 3, repeated(0, 0, 1));
        mesh.setBuffer(VertexBuffer.Type.TexCoord, 2, repeated(0, 0));
        mesh.setBuffer(VertexBuffer.Type.Index, 3, new short[] {0, 1, 2, 0, 2, 3});
        mesh.updateBound();
        Geometry square = new Geometry("square", mesh, material);
        if (copied) {
            square.addControl(new LightControl());
        }
        return square;
    }

    private static float[] repeated(float... vertex) {
        float[] four = new float[4 * vertex.length];
        for (int i = 0; i < four.length; i++) {
            four[i] = vertex[i % vertex.length];
        }
        return four;
    }

    private static Texture2D texel(int r, int g, int b, int a, ColorSpace space) {
        byte[] bytes = {(byte) r, (byte) g, (byte) b, (byte) a};
        return new Texture2D(new Image(Image.Format.RGBA8, 1, 1, BufferUtils.createByteBuffer(bytes), space));
    }
}
