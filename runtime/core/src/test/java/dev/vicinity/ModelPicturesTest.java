package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.jme3.anim.AnimComposer;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.collision.CollisionResults;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.Picture.Pixel;
import dev.vicinity.builtin.Atmosphere;
import dev.vicinity.builtin.Daylight;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Winding, shear and the order of blending, by pixels. */
@Tag("window")
class ModelPicturesTest {
    private static final AssetManager ASSETS = new DesktopAssetManager(true);
    private static final Pixel RED = Pixel.of(0xff0000);
    private static final Pixel BLACK = Pixel.of(0);

    enum Way {
        INSTANCE,
        COPY,
        MOUNT
    }

    @TempDir
    private static Path folder;

    private static int files;

    private Rig rig;
    private Screen screen;

    @BeforeAll
    static void findFiles() {
        ASSETS.registerLocator(folder.toString(), FileLocator.class);
    }

    @BeforeEach
    void open() {
        rig = new Rig(ASSETS);
        screen = Screen.dark(rig.world);
    }

    @AfterEach
    void close() {
        rig.close();
        if (screen != null) {
            screen.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aMirrorInTheFileTheEntityOrItsParentShowsTheOutside(Way way) {
        for (int inFile : new int[] {1, -1}) {
            GltfBuilder file = new GltfBuilder();
            file.add("nodes", "{mesh: %d, scale: [%d, 1, 1]}", file.square(unlit(file, "1, 0, 0, 1")), inFile);
            Entity parent = rig.entities.spawn(EntityRecord.named(""));
            Entity square = spawn(way, file, Transform.IDENTITY, parent);
            for (int mirrors = 0; mirrors < 4; mirrors++) {
                square.setScale(new Vector3d(1, mirrors % 2 == 0 ? 1 : -1, 1));
                parent.setScale(new Vector3d(mirrors < 2 ? 1 : -1, 1, 1));
                assertThat(fromZ(5).at(0, 0, 0)).isEqualTo(RED);
                assertThat(fromZ(-5).at(0, 0, 0)).isEqualTo(BLACK);
            }
            parent.destroy();
        }
    }

    @Test
    void mirroredAndPlainInstancesShowSideBySide() {
        GltfBuilder file = new GltfBuilder();
        file.add("nodes", "{mesh: %d}", file.square(unlit(file, "1, 0, 0, 1")));
        String name = save(file);
        rig.entities.spawn(EntityRecord.named("").at(0.6, 0, 0).withModel(name));
        rig.entities.spawn(EntityRecord.named("").at(1.7, 0, 0).scaled(-1, 1, 1).withModel(name));
        Picture picture = fromZ(6);
        assertThat(List.of(picture.at(0.6, 0, 0), picture.at(1.7, 0, 0))).containsOnly(RED);
    }

    @ParameterizedTest
    @EnumSource
    void aTurnedSquareUnderAStretchIsARhombus(Way way) {
        GltfBuilder plain = new GltfBuilder();
        plain.add("nodes", "{mesh: %d}", plain.square(unlit(plain, "1, 0, 0, 1")));
        Entity parent = rig.entities.spawn(EntityRecord.named("").scaled(2.5, 1, 1));
        spawn(way, plain, Transform.IDENTITY.withRotation(Transform.eulerDegrees(0, 0, 45)), parent);
        Picture byEntities = fromZ(5);
        assertThat(List.of(byEntities.at(1.55, 0, 0), byEntities.at(-1.55, 0, 0), byEntities.at(0, 0.6, 0)))
                .containsOnly(RED);
        assertThat(List.of(byEntities.at(0.9, 0.5, 0), byEntities.at(-0.9, 0.5, 0), byEntities.at(0, 0.8, 0)))
                .containsOnly(BLACK);

        screen.root().collideWith(new Ray(new Vector3f(0, 0, 5), new Vector3f(0, 0, -1)), new CollisionResults());
        assertThat(fromZ(5).differences(byEntities, 0)).as("after a ray").isZero();

        parent.destroy();
        GltfBuilder sheared = new GltfBuilder();
        int square = sheared.square(unlit(sheared, "1, 0, 0, 1"));
        sheared.add("nodes", "{mesh: %d, rotation: [0, 0, 0.38268343, 0.92387953]}", square);
        sheared.add("nodes", "{scale: [2.5, 1, 1], children: [0]}");
        spawn(way, sheared, Transform.IDENTITY, null);
        assertThat(fromZ(5).differences(byEntities, 0)).isLessThan(8);
    }

    @Test
    void aNodeThatAnAnimationTurnsUnderAStretchIsShearedAsItTurns() {
        GltfBuilder file = new GltfBuilder();
        int turning = file.add("nodes", "{mesh: %d}", file.square(-1));
        file.add("nodes", "{scale: [-3, 1, 1], children: [%d]}", turning);
        file.add(
                "animations",
                "{name: 'turn', channels: [{sampler: 0, target: {node: %d, path: 'rotation'}}], samplers: [{input: %d, output: %d}]}",
                turning,
                file.floats("SCALAR", 0, 1),
                file.floats("VEC4", 0, 0, 0, 1, 0, 0, Math.sqrt(0.5), Math.sqrt(0.5)));
        rig.entities.spawn(EntityRecord.named("").scaled(1, 2, 1).withModel(save(file)));
        screen.root().depthFirstTraversal(each -> {
            if (each.getControl(AnimComposer.class) != null) {
                each.getControl(AnimComposer.class).setCurrentAction("turn");
            }
        });
        rig.world.step(0.5);
        DrawnPlacesTest.assertDrawn(
                rig.world, List.of(new Matrix4x3d().scale(-3, 2, 1).rotateZ(Math.PI / 4)));
    }

    @Test
    void blendedPartsAreDrawnFurthestFirstAcrossBatchesAndTiles() {
        GltfBuilder file = new GltfBuilder();
        int glass = unlit(file, "1, 1, 1, 0.5");
        file.set("materials.0.alphaMode", "'BLEND'").set("materials.0.doubleSided", "true");
        file.add("nodes", "{mesh: %d}", file.square(glass));
        file.add("nodes", "{mesh: %d, translation: [0, 9, 0]}", file.square(unlit(file, "1, 1, 1, 1")));
        String pane = save(file);
        GltfBuilder solid = new GltfBuilder();
        solid.add("nodes", "{mesh: %d}", solid.square(unlit(solid, "1, 1, 1, 1")));
        solid.set("materials.0.doubleSided", "true");

        spawn(pane, "#0000ff", 1.5);
        spawn(pane, "#ff0000", 0.5);
        spawn(save(solid), "#00ff0080", 1);
        spawn(pane, "#000000", -1);
        // Each pane lets half of what is behind it through.
        assertNear(fromZ(5).at(0, 0, 0), 0.125, 0.25, 0.5);
        assertNear(fromZ(-5).at(0, 0, 0), 0.25, 0.125, 0.0625);
        assertThat(Drawn.geometries(rig.world))
                .filteredOn(InstancedGeometry.class::isInstance)
                .as("the opaque parts, in two tiles")
                .hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void aModelsLightShinesOnOthersAsAnImportsDoes(Way way) {
        GltfBuilder wall = new GltfBuilder();
        int matt = wall.add("materials", "{pbrMetallicRoughness: {metallicFactor: 0}}");
        wall.add("nodes", "{mesh: %d, scale: [4, 4, 1]}", wall.square(matt));
        rig.entities.spawn(EntityRecord.named("").withModel(save(wall)));
        GltfBuilder lamp = new GltfBuilder();
        lamp.set(
                "extensions",
                "{KHR_lights_punctual: {lights: [{type: 'spot', intensity: 2, range: 9, spot: {outerConeAngle: 0.3}}]}}");
        lamp.add("nodes", "{translation: [0.5, 0, 0], extensions: {KHR_lights_punctual: {light: 0}}}");
        lamp.add("nodes", "{translation: [0, 0, 2], scale: [2, 1, 1], children: [0]}");
        lamp.add("nodes", "{mesh: %d, translation: [0, 50, 0]}", lamp.triangle());

        Entity model = spawn(way, lamp, Transform.IDENTITY, null);
        Picture lit = fromZ(5);
        assertThat(lit.at(1, 0, 0).brightness()).isGreaterThan(lit.at(-1, 0, 0).brightness() + 30);
        model.setPosition(-2, 0, 0);
        assertThat(fromZ(5).at(-1, 0, 0).brightness())
                .isGreaterThan(lit.at(-1, 0, 0).brightness() + 30);
        model.destroy();
        assertThat(screen.root().getLocalLightList()).isEmpty();

        rig.entities.importScene(save(lamp));
        Picture imported = fromZ(5);
        assertThat(imported.at(1, 0, 0).distance(lit.at(1, 0, 0))).isLessThan(4);
    }

    private static int unlit(GltfBuilder file, String colour) {
        return file.add(
                "materials",
                "{pbrMetallicRoughness: {baseColorFactor: [%s]}, extensions: {KHR_materials_unlit: {}}}",
                colour);
    }

    private static String save(GltfBuilder file) {
        String name = files++ + ".glb";
        file.write(folder.resolve(name));
        return name;
    }

    @ParameterizedTest
    @EnumSource
    void theSunsShadowIsCastInAPlainGameAndGoesWithItsCaster(Way way) {
        Daylight daylight = shadows();
        GltfBuilder file = new GltfBuilder();
        file.add("nodes", "{mesh: %d}", file.square(unlit(file, "1, 0, 0, 1")));
        Entity caster = spawn(way, file, EntityRecord.named("").at(4, 0, 4).transform(), null);
        Picture shaded = fromZ(5);
        int lit = shaded.at(-1.5, 0, 0).brightness();
        assertThat(shaded.at(0, 0, 0).brightness()).isLessThan(lit * 3 / 4);

        daylight.setShadows(screen.viewPort, 0);
        assertThat(fromZ(5).at(0, 0, 0).brightness()).isCloseTo(lit, withinPercentage(5));
        daylight.setShadows(screen.viewPort, 30);
        assertThat(fromZ(5).differences(shaded, 0)).isZero();
        caster.destroy();
        assertThat(fromZ(5).at(0, 0, 0).brightness()).isCloseTo(lit, withinPercentage(5));
    }

    /** The one at x = 4 is out of view, and is drawn only for its shadow. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void aControlThatThrowsAsItIsDrawnStopsNoOtherAndEndsNoFrame(int x) {
        shadows();
        Spatial cube = rig.entities
                .spawn(EntityRecord.named("").at(x, 0, x).withModel("@builtin::meshes.cube"))
                .spatial();
        Picture before = fromZ(5);
        List<String> ran = new ArrayList<>();
        for (Spatial each : List.of(screen.root(), cube)) {
            each.addControl(drawing(() -> {
                throw new IllegalStateException("no paint");
            }));
            each.addControl(drawing(() -> ran.add(each.getName())));
        }
        screen.draw();
        assertThat(ran).containsExactly("Vicinity", "");
        assertThat(screen.picture().differences(before, 0)).isZero();
        assertThat(rig.world.errorCount()).isEqualTo(2);
        assertThat(rig.messages()).contains("no paint (in a control)");

        Node game = new Node();
        game.attachChild(screen.root());
        screen.viewPort.clearScenes();
        screen.viewPort.attachScene(game);
        game.updateGeometricState();
        screen.draw();
        assertThat(ran).hasSize(4);
        assertThat(screen.picture().differences(before, 0)).isZero();
    }

    /** On a white wall at z = 0, from a sun that is behind the camera and to its right. */
    private Daylight shadows() {
        Daylight daylight = new Daylight(ASSETS);
        daylight.attachTo(screen.root());
        daylight.set(Atmosphere.day().withSun(new Vector3f(-1, 0, -1), ColorRGBA.White, 1));
        daylight.setShadows(screen.viewPort, 30);
        rig.entities.spawn(
                EntityRecord.named("wall").at(0, 0, -0.5).scaled(9, 9, 1).withModel("@builtin::meshes.cube"));
        return daylight;
    }

    private static AbstractControl drawing(Runnable work) {
        return new AbstractControl() {
            @Override
            protected void controlUpdate(float seconds) {}

            @Override
            protected void controlRender(RenderManager manager, ViewPort viewPort) {
                work.run();
            }
        };
    }

    private static void assertNear(Pixel pixel, double r, double g, double b) {
        assertThat(pixel.distance(new Pixel(srgb(r), srgb(g), srgb(b))))
                .as("how far %s is off", pixel)
                .isLessThan(5);
    }

    private static int srgb(double linear) {
        return (int) Math.round(255 * (1.055 * Math.pow(linear, 1 / 2.4) - 0.055));
    }

    private Picture fromZ(float z) {
        return screen.look(new Vector3f(0, 0, z), Vector3f.ZERO).shoot();
    }

    private void spawn(String model, String colour, double z) {
        rig.entities.spawn(
                EntityRecord.named("").at(0, 0, z).withComponent("Model", Table.of("model", model, "color", colour)));
    }

    /** An animation, even of nothing that shows, makes a model a copy. */
    private Entity spawn(Way way, GltfBuilder file, Transform place, Entity parent) {
        if (way == Way.COPY) {
            file.add(
                    "animations",
                    "{channels: [{sampler: 0, target: {node: %d, path: 'translation'}}], samplers: [{input: %d, output: %d}]}",
                    file.add("nodes", "{}"),
                    file.floats("SCALAR", 0, 1),
                    file.floats("VEC3", 0, 0, 0, 1, 0, 0));
        }
        Entity entity = rig.entities.spawn(EntityRecord.named("").placed(place).withModel(save(file)), parent, false);
        if (way == Way.MOUNT) {
            entity.spatial();
        }
        assertThat(entity.live().visual.getClass().getSimpleName()).isEqualToIgnoringCase(way.name());
        return entity;
    }
}
