package dev.vicinity.scenes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.info.Stats;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OrchardTest {
    private static final Vector3f FAR_AWAY = new Vector3f(50_000, 0, 0);

    private final AssetManager assets = new DesktopAssetManager(true);
    private final Vicinity world = new Vicinity(assets);
    private final Camera camera = new Camera(640, 480);

    @BeforeEach
    void followTheCamera() {
        world.streaming().addSource(camera, new Radii(160.0, 200.0));
    }

    @AfterEach
    void close() {
        world.close();
    }

    @Test
    void treesStandAroundTheCameraAndBoxesBeyondThem() {
        Orchard.plant(world, assets);
        flyTo(new Vector3f(600, 30, -600));

        Stats stats = world.streaming().stats();
        assertThat(stats.entitiesTotal()).isEqualTo(150 * 150);
        double reach = 160 + Math.hypot(64, 64);
        assertThat(world.entities().findAll("tree"))
                .hasSizeGreaterThan((int) (Math.PI * 10 * 10))
                .allMatch(tree -> Math.hypot(tree.position().x - 600, tree.position().z + 600) <= reach);
        assertThat(world.entities().findAll("*"))
                .filteredOn(entity -> !entity.name().equals("tree") && entity.hasComponent("Model"))
                .hasSizeGreaterThan((int) stats.entitiesResident())
                .allMatch(box ->
                        OrchardAssets.LEAVES.equals(box.component("Model").get("material")));
    }

    @Test
    void aTreeIsDrawnWithTheGamesOwnModel() {
        Orchard.plant(world, assets);
        flyTo(Vector3f.ZERO);

        Node tree = (Node) world.entities().find("tree").spatial();
        assertThat(tree.descendantMatches(Geometry.class))
                .extracting(Geometry::getName)
                .containsExactlyInAnyOrder("crown", "trunk");
    }

    @Test
    void aTreeGrowsOnlyWhileItStandsAndKeepsItsHeight() {
        Orchard.plant(world, assets);
        flyTo(Vector3f.ZERO);
        Entity tree = world.entities().find("tree");
        double planted = tree.scale().y;
        tree.addComponent(Orchard.GROWTH, Table.of("metresPerSecond", 0.5));
        world.step(1);

        flyTo(FAR_AWAY);
        assertThat(tree.exists()).isFalse();
        world.step(1);
        flyTo(Vector3f.ZERO);
        assertThat(tree.scale().y).isEqualTo(planted + 0.5);

        world.step(1);
        assertThat(tree.scale().y).isCloseTo(planted + 1, within(1e-9));
    }

    @Test
    void aBalloonReturnsWhereItDriftedToWithAllThatItHad() {
        Balloons.launch(world, assets);
        Entity balloon = world.entities().find("balloon_1");
        Spatial original = balloon.spatial();
        Vector3f home = original.getWorldTranslation().clone();
        flyTo(home);
        Vector3d launched = balloon.position();
        world.step(5);
        Vector3d drifted = balloon.position();
        assertThat(drifted.distance(launched)).isGreaterThanOrEqualTo(5);
        original.setUserData("passengers", 17);

        flyTo(FAR_AWAY);
        assertThat(world.streaming().stats().groups()).isEqualTo(Balloons.COUNT);
        assertThat(world.streaming().stats().groupsResident()).isZero();
        flyTo(home);

        assertThat(balloon.position()).isEqualTo(drifted);
        assertThat(balloon.spatial()).isNotSameAs(original);
        assertThat(balloon.spatial().<Integer>getUserData("passengers")).isEqualTo(17);
        assertThat(colour(balloon.spatial())).isEqualTo(colour(original));
        world.step(5);
        assertThat(balloon.position().distance(launched)).isCloseTo(2 * drifted.distance(launched), within(0.01));
    }

    private void flyTo(Vector3f place) {
        camera.setLocation(place);
        world.streaming().flush();
    }

    private static ColorRGBA colour(Spatial balloon) {
        return ((Geometry) ((Node) balloon).getChild("envelope")).getMaterial().getParamValue("Diffuse");
    }
}
