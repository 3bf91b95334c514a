package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.light.PointLight;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Node;
import dev.vicinity.info.Stats;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OriginTest {
    private static final double FAR = 1e7;

    private final Rig rig = new Rig();
    private final Origin origin = rig.world.origin();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void anOriginJustBelowZeroGivesNoPlaceANegativeZero() {
        rig.source(5000, -1);
        rig.world.origin().followFirstSource();
        rig.world.step(0);
        assertThat(rig.world.origin().position().x()).isPositive();
        rig.streaming.capture(new Node("chest"), new Filing());
        // Boxed doubles tell the two zeros apart.
        assertThat(List.of(
                        rig.world.origin().position().z(),
                        rig.entities.find("chest").position().z()))
                .containsExactly(0.0, 0.0);
    }

    @Test
    void itStaysPutUntilItIsAskedAndThenRocksOneCentimetreApartAreDrawnSo() {
        rig.streaming.add(List.of(Rig.rock("a", FAR, 0), Rig.rock("b", FAR + 0.01, 0)));
        rig.visit(rig.source(FAR, 0), FAR, 0);
        assertThat(origin.position()).isEqualTo(new Vector3d());
        assertThat(gap()).isZero();

        Stats before = rig.streaming.stats();
        origin.followFirstSource();
        rig.streaming.step();
        assertThat(gap()).isCloseTo(0.01f, within(1e-4f));
        assertThat(rig.streaming.stats()).isEqualTo(before);
        assertThat(rig.entities.find("b").position().x).isEqualTo(FAR + 0.01);
    }

    @Test
    void afterAnyNumberOfJumpsAllIsDrawnWhereItStandsAndHasNotMoved() {
        Random random = new Random(5);
        Vector3d place = new Vector3d(FAR + 0.123, 7, -3.456);
        Entity mounted = rig.entities.spawn(
                Rig.rock("mounted", 0, 0).at(place.x, place.y, place.z).withChildren(List.of(Rig.rock("child", 0, 0))));
        mounted.spatial();
        rig.entities.spawn(
                Rig.rock("instanced", 0, 0).at(place.x, place.y, place.z).withComponent("Light", Table.EMPTY));
        for (int jump = 0; jump < 300; jump++) {
            origin.moveTo(new Vector3d(
                    FAR + random.nextDouble(-500, 500), random.nextDouble(-500, 500), random.nextDouble(-500, 500)));
            rig.world.step(0);
            Vector3f expected = origin.toScene(place);
            assertThat(Drawn.positions(rig.world)).hasSize(3).allMatch(at -> at.distance(expected) < 0.001);
            assertThat(Drawn.geometries(rig.world))
                    .allMatch(each -> each.getWorldBound().distanceTo(expected) < 1);
            assertThat(((PointLight) rig.world.sceneRoot().getLocalLightList().get(0)).getPosition())
                    .isEqualTo(expected);
        }
        assertThat(mounted.position()).isEqualTo(place);
        mounted.spatial().move(2, 0, 0);
        origin.moveTo(new Vector3d());
        assertThat(mounted.position().distance(place.add(2, 0, 0))).isLessThan(0.001);
    }

    @Test
    void aCameraIsCarriedAlongAndTheGameIsToldOfEachJump() {
        Camera camera = new Camera(4, 3);
        rig.streaming.addSource(camera, Radii.NONE);
        Vector3d told = new Vector3d();
        origin.follow(camera);
        origin.onJump(told::add);
        for (int frame = 1; frame <= 1000; frame++) {
            camera.setLocation(camera.getLocation().add(100.25f, 0, 0));
            rig.world.step(0);
            assertThat(rig.streaming.sources().get(0).position().x()).isEqualTo(100.25 * frame);
            assertThat(camera.getLocation().length()).isLessThanOrEqualTo(512);
        }
        assertThat(told).isEqualTo(origin.position());

        Node own = new Node("own");
        own.setLocalTranslation(1, 2, 3);
        rig.streaming.capture(own);
        assertThat(rig.entities.find("own").position())
                .isEqualTo(origin.position().add(1, 2, 3));
    }

    @Test
    void aCameraComponentLeadsIt() {
        origin.follow(rig.entities.spawn("player"));
        rig.entities.spawn(EntityRecord.named("eye").at(FAR + 0.25, 0, 0).withComponent("Camera", Table.EMPTY));
        rig.world.step(0);
        Camera camera = new Camera(4, 3);
        rig.world.aim(camera);
        assertThat(origin.toWorld(camera.getLocation())).isEqualTo(new Vector3d(FAR + 0.25, 0, 0));
    }

    @Test
    void onAMapThatWrapsAllIsDrawnOnTheViewersSide() {
        rig.streaming.configure(new Settings().wrap(1024, 0));
        rig.streaming.add(List.of(Rig.rock("east", 1020, 0), Rig.rock("west", 4, 0)));
        StreamingPoint source = rig.source(0, 0);
        rig.streaming.flush();
        rig.entities.find("west").spatial();
        for (int seam : List.of(0, 1024, -3072)) {
            rig.visit(source, seam + 20, 0);
            assertThat(Drawn.positions(rig.world))
                    .extracting(at -> at.x)
                    .containsExactlyInAnyOrder(seam - 4f, seam + 4f);
        }
        assertThat(List.of(
                        rig.entities.find("east").position().x,
                        rig.entities.find("west").position().x))
                .containsExactly(1020.0, 4.0);
    }

    private float gap() {
        List<Vector3f> drawn = Drawn.positions(rig.world);
        return drawn.get(0).distance(drawn.get(1));
    }
}
