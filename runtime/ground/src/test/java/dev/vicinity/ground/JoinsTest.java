package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.record.Table;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinsTest {
    @ParameterizedTest
    @CsvSource({
        "terrain, sphere, 20, 1",
        "terrain, sphere, 60, 1",
        "terrain, sphere, 5, 0.2",
        "terrain, sphere, 30, 4",
        "grid, sphere, 20, 1",
        "grid, sphere, 4, 0.2",
        "mesh, sphere, 20, 1",
        "box, sphere, 20, 1",
        "terrain, box, 20, 1",
        "box, box, 20, 1",
        "grid, box, 20, 1",
        "grid, box, 12, 1",
        "grid, box, 5, 1",
        "terrain, box, 5, 1",
        "mesh, box, 20, 1",
        "terrain, character, 20, 1"
    })
    void aBodyCrossesTheJoinsOfAFlatFloorAsOneBox(String floor, String kind, double speed, double size) {
        try (Site site = Site.withFigures()) {
            if (floor.equals("terrain")) {
                site.land(0, 0, 0, "tileSize", 32, "resolution", 17);
            } else {
                IntStream.range(0, 40)
                        .forEach(i -> site.spawn(Figures.floor(floor, 8).at(8 * i, 0, 3)));
            }
            Entity body = site.spawn(Figures.body(kind)
                    .at(0, size / 2, 3.3)
                    .scaled(size, size, size)
                    .withComponent("StreamingSource", Table.EMPTY));
            site.streaming.flush();
            site.run(30);
            double hop = 0;
            double sink = 0;
            double top = size / 2 + 0.0125;
            for (int frame = 0; frame < 600; frame++) {
                if (kind.equals("character")) {
                    body.addComponent("Character", Table.of("speed", speed, "direction", vector(1, 0, 0)));
                } else if (frame == 0 || kind.equals("box")) {
                    Table velocity = (Table) body.component("RigidBody").get("velocity");
                    double spin = kind.equals("box") ? 0 : -2 * speed / size;
                    body.addComponent(
                            "RigidBody",
                            Table.of("velocity", velocity.with("x", speed), "angularVelocity", vector(0, 0, spin)));
                }
                site.run(1);
                hop = Math.max(hop, body.position().y - top);
                sink = Math.max(sink, size / 2 - body.position().y);
            }
            assertThat(hop).isLessThan(0.01);
            assertThat(sink).isLessThan(0.025);
            assertThat(body.position().z).isCloseTo(3.3, within(kind.equals("box") ? 0.3 : 0.1));
            assertThat(body.position().x).isCloseTo(10 * speed, within(0.5 * speed));
        }
    }

    @Test
    void aLowKerbAndARampAreNoJoins() {
        try (Site site = Site.withFigures()) {
            site.spawn(Figures.floor("grid", 100));
            site.spawn(Figures.collider("size", vector(1, 0.2, 2)).at(5, 0, 0));
            site.spawn(Figures.floor("thin", 10).at(5, 0, 20).rotated(new Quaterniond().rotateZ(0.15)));
            Table velocity = Table.of("velocity", vector(8, 0, 0));
            Entity plank = site.spawn(
                    Figures.body("box").at(2, 0.03, 0).scaled(1, 0.05, 1).withComponent("RigidBody", velocity));
            Entity ball = site.spawn(Figures.body("sphere").at(2, 0.5, 20).withComponent("RigidBody", velocity));
            site.run(60);
            assertThat(plank.position().x).isLessThan(4.05);
            assertThat(ball.position().y).isGreaterThan(0.7);
        }
    }
}
