package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.renderer.Camera;
import dev.vicinity.internal.lighting.Lamps;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManyLightsTest {
    private static final double FRAME = 1 / 60.0;

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void aFewShineAtOnceHoweverFarTheyAre() {
        street(Lamps.MOST);
        assertThat(brightness())
                .hasSize(Lamps.MOST)
                .allSatisfy((x, red) -> assertThat(red).isEqualTo(1));
    }

    @Test
    void ofAThousandTheNearestShineFromTheFirstFrameAndSoDoesTheSun() {
        street(1000);
        rig.entities.spawn(EntityRecord.named("sun").withComponent("Light", Table.of("type", "directional")));
        rig.source(5005, 0);
        rig.world.step(FRAME);
        assertThat(rig.world.sceneRoot().getLocalLightList()).hasSize(Lamps.MOST + 1);
        assertThat(brightness()).allSatisfy((x, red) -> {
            assertThat(x).isBetween(4950L, 5060L);
            assertThat(red).isEqualTo(1);
        });
    }

    @Test
    void noneLeapsInBrightnessAsTheCameraGoesAlongThroughOriginJumpsAndOneFlickers() {
        List<Entity> lamps = street(200);
        Camera camera = new Camera(16, 9);
        rig.world.aim(camera);
        rig.world.step(FRAME);
        Map<Long, Float> before = brightness();
        for (int frame = 0; frame < 2000; frame++) {
            if (frame % 300 == 0) {
                rig.world.origin().moveTo(new Vector3d(-frame, 0, 0));
            }
            lamps.get(30).component("Light").set("radius", 10 + 0.01 * (frame % 2));
            rig.world.step(FRAME);
            rig.world.aim(camera);
            camera.setLocation(rig.world.origin().toScene(new Vector3d(frame * 0.5, 0, 0)));
            Map<Long, Float> now = brightness();
            for (long x = 0; x < 1200; x += 10) {
                assertThat(Math.abs(now.getOrDefault(x, 0f) - before.getOrDefault(x, 0f)))
                        .isLessThan(0.04f);
            }
            assertThat(now).hasSizeLessThanOrEqualTo(Lamps.MOST + 4).containsEntry(frame / 20 * 10L, 1f);
            before = now;
        }
    }

    @Test
    void aFloodlightComesBeforeNearerLampsAndADarkLampComesLast() {
        List<Entity> lamps = street(100);
        lamps.get(50).component("Light").set("radius", 400);
        lamps.get(0).component("Light").set("intensity", 0);
        rig.world.step(FRAME);
        assertThat(brightness()).containsKey(500L).doesNotContainKey(0L);
    }

    @Test
    void whenFewAreLeftTheyAllShineAgain() {
        List<Entity> lamps = street(100);
        rig.world.step(FRAME);
        lamps.subList(0, 95).forEach(Entity::destroy);
        rig.world.step(0.5);
        assertThat(brightness())
                .hasSize(5)
                .allSatisfy((x, red) -> assertThat(red).isEqualTo(1));
        lamps.subList(95, 100).forEach(Entity::destroy);
        assertThat(brightness()).isEmpty();
    }

    @Test
    void theLightsOfModelsTakeTheSameTurns(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("lamp.gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "extensionsUsed": ["KHR_lights_punctual"],
                 "nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
                 "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 10}]}}}
                """);
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        try (Vicinity world = new Vicinity(assets)) {
            for (int i = 99; i >= 0; i--) {
                world.entities()
                        .spawn(EntityRecord.named("lamp").at(10 * i, 0, 0).withModel("lamp.gltf"));
            }
            world.step(FRAME);
            assertThat(world.sceneRoot().getLocalLightList())
                    .hasSize(Lamps.MOST)
                    .allSatisfy(light ->
                            assertThat(((PointLight) light).getPosition().x).isLessThan(10 * Lamps.MOST));
        }
    }

    private List<Entity> street(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> rig.entities.spawn(
                        EntityRecord.named("lamp").at(10 * i, 0, 0).withComponent("Light", Table.EMPTY)))
                .toList();
    }

    /** Of each point light in the scene, by its x in the world. */
    private Map<Long, Float> brightness() {
        Map<Long, Float> found = new HashMap<>();
        for (Light light : rig.world.sceneRoot().getLocalLightList()) {
            if (light instanceof PointLight point) {
                found.put(Math.round(rig.world.origin().toWorld(point.getPosition()).x), point.getColor().r);
            }
        }
        return found;
    }

    @Test
    void aSpotTakesANarrowerConeAndAnotherType() {
        Component lamp = street(1).get(0).component("Light");
        lamp.set("type", "spot");
        lamp.set("angle", 10);
        assertThat(rig.world.sceneRoot().getLocalLightList())
                .singleElement()
                .isInstanceOfSatisfying(
                        SpotLight.class,
                        spot -> assertThat(Math.toDegrees(spot.getSpotOuterAngle()))
                                .isCloseTo(5, within(1e-3)));
        assertThat(rig.log).isEmpty();
    }
}
