package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import dev.vicinity.Entity;
import dev.vicinity.Route;
import dev.vicinity.Vicinity;
import dev.vicinity.ground.Ground;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A camera's flight over terrain, through several jumps of the origin, flown again by other kinds of source. */
class GroundRouteTest {
    private static final double FAR = 1e7;
    private static final double FRAME = 1.0 / 60;

    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final List<Vector3dc> flight = new ArrayList<>();
    private Route route;

    @BeforeEach
    void record() {
        try (Vicinity first = new Vicinity(new DesktopAssetManager(true))) {
            List<Vector3dc> jumps = new ArrayList<>();
            Camera camera = new Camera(4, 3);
            first.origin().moveTo(new Vector3d(FAR, 0, 0));
            first.origin().follow(camera);
            first.origin().onJump(jumps::add);
            camera.setLocation(new Vector3f(0, 200, 0));
            first.streaming().addSource(camera, Radii.NONE).setName("Player");
            try (Route.Recording recording = Route.record(first)) {
                for (int frame = 1; frame <= 600; frame++) {
                    camera.setLocation(camera.getLocation().add(2, 0, 0));
                    first.step(FRAME);
                    flight.add(new Vector3d(FAR + 2 * frame, 200, 0));
                }
                route = recording.route();
            }
            assertThat(jumps).hasSize(2);
        }
        Ground.of(world).terrain().setDrawn(false);
        world.origin().followFirstSource();
        world.entities().spawn("Ground").addComponent("TerrainStream", Table.of("size", 0, "noise", Table.EMPTY));
    }

    @AfterEach
    void close() {
        world.close();
    }

    @ParameterizedTest
    @CsvSource({"Character, false", "RigidBody, false", "RigidBody, true"})
    void aBodyKeepsToTheRouteAndSoDoesItsRider(String type, boolean rides) {
        Entity player = source();
        Entity body = rides ? world.entities().spawn("cart") : player;
        body.setPosition(FAR, 200, 0);
        body.addComponent("Collider", Table.EMPTY);
        body.addComponent(type, Table.of("velocity", Table.of("y", 3)));
        if (rides) {
            player.setParent(body);
        }
        fly(player);
    }

    @Test
    void aBodyIsHandedBackAtRest() {
        Entity player = source();
        player.addComponent("Character", Table.EMPTY);
        fly(player);
        for (int frame = 0; frame < 60; frame++) {
            world.step(FRAME);
        }
        assertThat(200 - player.position().y).as("a second's fall").isBetween(4.5, 5.5);
    }

    private Entity source() {
        Entity player = world.entities().spawn("Player");
        player.addComponent("StreamingSource", Table.EMPTY);
        return player;
    }

    private void fly(Entity player) {
        try (Route.Replay replay = route.replay(world)) {
            for (Vector3dc place : flight) {
                world.step(FRAME);
                assertThat(player.worldPosition().distance(place)).isLessThan(1e-3);
            }
            assertThat(replay.isOver()).isTrue();
        }
    }
}
