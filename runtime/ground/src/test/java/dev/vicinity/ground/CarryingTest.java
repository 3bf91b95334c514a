package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.record.Table;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CarryingTest {
    private final Site site = Site.withFigures();

    @BeforeEach
    void layAFloor() {
        site.spawn(Figures.floor("box", 900));
    }

    @AfterEach
    void close() {
        site.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"moves", "shrinks", "is destroyed", "loses its collider", "is offset"})
    void whatSleepsOnASupportFallsWhenThat(String happens) {
        for (int mass : new int[] {0, 100}) {
            for (String kind : List.of("box", "character")) {
                Entity cart = site.spawn(Figures.collider()
                        .at(0, 2, 0)
                        .scaled(4, 4, 4)
                        .withComponent("RigidBody", Table.of("mass", mass)));
                Entity rider = site.spawn(Figures.body(kind).at(1.4, 4.5, 0));
                site.run(150);
                assertThat(rider.position().y).isCloseTo(4.5, within(0.03));
                switch (happens) {
                    case "moves" -> cart.setPosition(30, 2, 0);
                    case "shrinks" -> cart.setScale(new Vector3d(0.5));
                    case "is destroyed" -> cart.destroy();
                    case "is offset" -> cart.component("Collider").set("offset", vector(3, 0, 0));
                    default -> List.of("RigidBody", "Collider").forEach(cart::removeComponent);
                }
                site.run(90);
                assertThat(rider.position().distance(1.4, 0.5, 0))
                        .as(kind + " on " + mass)
                        .isLessThan(0.1);
                if (cart.exists()) {
                    cart.destroy();
                }
                rider.destroy();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "box, box, 2, 0, 0",
        "hull, grid, 5, 0, 0",
        "sphere, box, 1, 1, 0",
        "table, mesh, 0, -12, 0",
        "box, thin, 0, 60, 0",
        "box, box, 90, 0, 0",
        "box, box, 0, 0, 1",
        "character, box, 8, 0, 0",
        "character, grid, 1, -15, 2",
        "character, thin, 0, 30, 0"
    })
    void aColliderThatSlidesOrTurnsCarriesWhatLiesOnIt(
            String kind, String deck, double across, double up, double spin) {
        Entity platform = site.spawn(Figures.floor(deck, 8).at(0, 50, 0));
        Entity rider = site.spawn(Figures.body(kind).at(2, 50.5, 0));
        Entity onTop = kind.equals("box") ? site.spawn(Figures.body(kind).at(2, 51.5, 0)) : null;
        site.run(150);
        for (int frame = 1; frame <= 150; frame++) {
            platform.setPosition(across * frame / 60, 50 + up * frame / 60, 0);
            platform.setRotation(new Quaterniond().rotateY(spin * frame / 60));
            site.run(1);
            Vector3d seat =
                    platform.rotation().transform(new Vector3d(2, 0.5, 0)).add(platform.position());
            assertThat(rider.position().distance(seat)).as("frame " + frame).isLessThan(0.05);
            assertThat(onTop == null ? 0 : onTop.position().distance(seat.add(0, 1, 0)))
                    .isLessThan(0.05);
        }
    }

    @Test
    void whatTheGameCarriesItselfIsNotCarriedTwice() {
        Entity platform = site.spawn(Figures.floor("box", 8).at(0, 5, 0));
        Entity child = site.spawn(Figures.body("box").at(2, 5.5, 0));
        child.setParent(platform);
        Entity led = site.spawn(Figures.body("box").at(-2, 5.5, 0));
        site.run(10);
        for (int frame = 1; frame <= 60; frame++) {
            platform.setPosition(frame / 10.0, 5, 0);
            site.under(0, 0);
            led.setPosition(led.position().add(0.1, 0, 0));
            site.run(1);
        }
        assertThat(child.worldPosition().x).isCloseTo(8, within(0.05));
        assertThat(led.position().x).isCloseTo(4, within(0.05));
    }

    @Test
    void aCharacterThatJumpsOnATrainLandsWhereItStood() {
        Entity train = site.spawn(Figures.floor("box", 8).at(0, 5, 0));
        Entity hero = site.spawn(Figures.body("character").at(0, 5.5, 0));
        site.run(10);
        for (int frame = 1; frame <= 120; frame++) {
            train.setPosition(frame / 6.0, 5, 0);
            assertThat(frame != 20 || site.ground.physics().jump(hero.component("Character")))
                    .isTrue();
            site.run(1);
        }
        assertThat(hero.position().distance(20, 5.5, 0)).isLessThan(0.5);
    }

    @Test
    void aCharacterRidesOnABody() {
        Entity raft =
                site.spawn(Figures.floor("box", 8).at(0, 1, 0).withComponent("RigidBody", Table.of("mass", 5000)));
        Entity hero = site.spawn(Figures.body("character").at(0, 1.5, 0));
        site.run(150);
        for (int frame = 0; frame < 120; frame++) {
            raft.component("RigidBody").set("velocity", vector(3, 0, 0));
            site.run(1);
        }
        assertThat(hero.position().x).isGreaterThan(5).isCloseTo(raft.position().x, within(0.4));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 20, 100})
    void aThinWallThatSlidesShovesWhatIsInItsWay(double speed) {
        Entity wall = site.spawn(Figures.collider("size", vector(0.02, 6, 6)));
        Entity crate = site.spawn(Figures.body("box").at(0.4, 0.1, 0).scaled(0.2, 0.2, 0.2));
        site.run(150);
        for (int frame = 1; frame <= 60; frame++) {
            wall.setPosition(speed * frame / 60, 0, 0);
            site.run(1);
        }
        assertThat(crate.position().x).isBetween(speed, speed + 0.5);
    }

    @ParameterizedTest
    @CsvSource({"mesh, 0.0005", "mesh, 0.01", "grid, 0.003", "grid, 0.1", "thin, 0.01", "thin, 1"})
    void aPressDoesNotPushABookThroughAFloor(String floor, double stride) {
        site.spawn(Figures.floor(floor, 10).at(0, 5, 0));
        Entity press = site.spawn(Figures.collider().at(0, 5.55, 0));
        Entity book = site.spawn(Figures.body("box").at(0.1, 5.015, 0.1).scaled(0.2, 0.03, 0.3));
        site.run(5);
        for (int frame = 1; frame <= 200; frame++) {
            press.setPosition(0, Math.max(5.3, 5.55 - stride * frame), 0);
            site.run(1);
        }
        press.destroy();
        site.run(60);
        assertThat(book.position().y).isCloseTo(5.015, within(0.01));
    }

    @Test
    void aBeamScrapesACrateOffItsPlatform() {
        Entity platform = site.spawn(Figures.floor("box", 4).at(0, 3, 0));
        site.spawn(Figures.collider("size", vector(0.02, 2, 9)).at(3, 4.1, 0));
        Entity crate = site.spawn(Figures.body("box").at(0, 3.5, 0));
        for (int frame = 1; frame <= 200; frame++) {
            platform.setPosition(frame / 3.0, 3, 0);
            site.run(1);
        }
        assertThat(crate.position().x).isLessThan(3);
        assertThat(crate.position().y).isLessThan(1);
    }
}
