package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TunnellingTest {
    private static final List<String> KINDS = List.of("box", "sphere", "capsule", "hull", "table");
    private static final int SHOTS = Integer.getInteger("ground.shots", 25);

    @ParameterizedTest
    @ValueSource(strings = {"box", "thin", "mesh", "grid", "terrain"})
    void noBodyOfAnyShapeOrSizeFallsThroughAFloor(String floor) {
        try (Site site = Site.withFigures()) {
            site.source(0, 0);
            site.spawn(Figures.floor(floor, floor.equals("grid") ? 120 : 400));
            site.streaming.flush();
            Random random = new Random(1);
            List<String> lost = new ArrayList<>();
            for (int shot = 0; shot < SHOTS; shot++) {
                EntityRecord record = anyBody(shot, random)
                        .at(random.nextDouble(-2, 2), random.nextDouble(2, 3), random.nextDouble(-2, 2))
                        .withComponent(
                                "RigidBody", anyMotion(random, vector(random.nextDouble(-3, 3), -anySpeed(random), 0)));
                Entity body = site.spawn(record);
                site.run(70);
                // The origin of a table is not in any of its parts.
                if (body.position().y < (record.children().isEmpty() ? 0 : -0.02)
                        && body.position().length() < 55) {
                    lost.add(shot + " " + record.transform() + " at " + body.position());
                }
                body.destroy();
            }
            assertThat(lost).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"thin", "mesh", "grid", "heavy body"})
    void noBodyPassesThroughAWall(String wall) {
        try (Site site = Site.withFigures()) {
            Random random = new Random(2);
            List<String> lost = new ArrayList<>();
            for (int shot = 0; shot < SHOTS; shot++) {
                EntityRecord upright = Figures.floor(wall.equals("heavy body") ? "thin" : wall, 60)
                        .rotated(new Quaterniond().rotateZ(Math.PI / 2));
                Entity barrier = site.spawn(
                        wall.equals("heavy body")
                                ? upright.withComponent("RigidBody", Table.of("mass", 1e4))
                                : upright);
                EntityRecord record = anyBody(shot, random)
                        .at(-random.nextDouble(2, 4), random.nextDouble(), random.nextDouble())
                        .withComponent("RigidBody", anyMotion(random, vector(5 + 0.95 * anySpeed(random), 0, 0)));
                Entity body = site.spawn(record);
                site.run(45);
                if (body.position().x > barrier.position().x + 0.02
                        && body.position().length() < 28) {
                    lost.add(shot + " " + record.transform() + " at " + body.position());
                }
                body.destroy();
                barrier.destroy();
            }
            assertThat(lost).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"thin", "grid"})
    void aCharacterNeitherRunsThroughAWallNorFallsThroughAFloor(String kind) {
        try (Site site = Site.withFigures()) {
            site.spawn(Figures.floor(kind, 100));
            site.spawn(Figures.floor(kind, 100).at(20, 0, 0).rotated(new Quaterniond().rotateZ(Math.PI / 2)));
            Entity hero = site.spawn(EntityRecord.named("hero").at(0, 7, 0));
            Component character =
                    hero.addComponent("Character", Table.of("speed", 100, "velocity", vector(0, -100, 0)));
            site.run(30);
            site.ground.physics().move(character, new Vector3d(1, 0, 0));
            site.run(60);
            assertThat(hero.position().distance(19.65, 0, 0)).isLessThan(0.1);
        }
    }

    @Test
    void twoSmallBodiesMeetHeadOnWhereverATickFindsThem() {
        try (Site site = new Site()) {
            for (double gap = 3; gap < 6.4; gap += 0.2) {
                EntityRecord pellet = Figures.collider("shape", "sphere").scaled(0.05, 0.05, 0.05);
                Entity left = site.spawn(pellet.withComponent("RigidBody", Table.of("velocity", vector(100, 0, 0))));
                Entity right = site.spawn(
                        pellet.at(gap, 0, 0).withComponent("RigidBody", Table.of("velocity", vector(-100, 0, 0))));
                site.run(6);
                assertThat(left.position().x).isLessThan(right.position().x).isCloseTo(gap / 2, within(0.3));
                left.destroy();
                right.destroy();
            }
        }
    }

    @Test
    void aPlateIsStoppedByBarsThatMissItsMiddle() {
        try (Site site = new Site()) {
            for (double z : new double[] {-0.6, 0.6}) {
                site.spawn(Figures.collider("size", vector(0.02, 20, 0.02)).at(7.3, 0, z));
            }
            Entity plate = site.spawn(Figures.collider("size", vector(0.05, 2, 2))
                    .withComponent("RigidBody", Table.of("velocity", vector(100, 0, 0))));
            site.run(12);
            assertThat(plate.position().x).isLessThan(7.3);
        }
    }

    @Test
    void aHeavyLoadDoesNotPressABookThroughAFloor() {
        try (Site site = Site.withFigures()) {
            site.spawn(Figures.floor("grid", 10));
            Entity book = site.spawn(Figures.body("box").at(0.1, 0.02, 0.1).scaled(0.2, 0.03, 0.3));
            site.spawn(Figures.body("box").at(0.1, 3, 0.1).withComponent("RigidBody", Table.of("mass", 5000)));
            site.run(300);
            assertThat(book.position().y).isPositive();
        }
    }

    private static EntityRecord anyBody(int shot, Random random) {
        String kind = KINDS.get(shot % KINDS.size());
        boolean isEven = random.nextBoolean();
        double size = anySize(random);
        return Figures.body(kind)
                .scaled(size, isEven ? size : anySize(random), isEven ? size : anySize(random))
                .rotated(new Quaterniond().rotateXYZ(random.nextDouble(7), random.nextDouble(7), random.nextDouble(7)));
    }

    /** From 5 mm to 2 m. */
    private static double anySize(Random random) {
        return 0.005 * Math.pow(400, random.nextDouble());
    }

    private static double anySpeed(Random random) {
        return random.nextBoolean() ? 100 : random.nextDouble(30);
    }

    private static Table anyMotion(Random random, Table velocity) {
        return Table.of(
                "velocity", velocity, "angularVelocity", vector(random.nextInt(2) * 20, 0, random.nextDouble(5)));
    }
}
