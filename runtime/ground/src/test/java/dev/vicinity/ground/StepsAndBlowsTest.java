package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsAndBlowsTest {
    private final Site site = Site.withFigures();
    private final Entity floor = site.spawn(block(0, -1, 0, 200));
    private final List<List<Object>> blows = new ArrayList<>();

    StepsAndBlowsTest() {
        site.world
                .entities()
                .define(new ComponentType("Ears", Table.EMPTY)
                        .on("collided", (self, arguments) -> blows.add(arguments)));
    }

    @AfterEach
    void close() {
        site.close();
    }

    @ParameterizedTest
    @CsvSource({
        "0.25, 0.35, 5, 0, true", "0.35, 0.35, 5, 0, true", "0.15, 0.35, 5, 0, true", "0.3, 0.35, 1, 0, true",
        "0.3, 0.35, 12, 0, true", "0.3, 0.35, 5, 1.5, true", "0.8, 0.9, 5, 0, true", "0.4, 0.35, 5, 0, false",
        "0.25, 0.1, 5, 0, false", "0.25, 0, 5, 0, false", "2, 0.35, 5, 0, false"
    })
    void aCharacterGetsOntoWhatIsWithinItsStepHeight(
            double step, double limit, double speed, double across, boolean climbs) {
        site.spawn(block(42, 0, step, 80));
        Entity hero = walker(Table.of("stepHeight", limit, "speed", speed), across);
        double highest = 0;
        for (int frame = 0; frame < 180; frame++) {
            site.run(1);
            highest = Math.max(highest, hero.position().y());
        }
        assertThat(hero.position().x() > 2.4).isEqualTo(climbs);
        assertThat(highest).isCloseTo(climbs ? step : 0, within(0.06));
    }

    @ParameterizedTest
    @CsvSource({"0.18, 0.28", "0.3, 0.3", "0.25, 1"})
    void aCharacterWalksUpStairs(double rise, double tread) {
        for (int i = 0; i < 8; i++) {
            site.spawn(block(42 + i * tread, i * rise, (i + 1) * rise, 80));
        }
        Entity hero = walker(Table.EMPTY, 0);
        site.run(180);
        assertThat(hero.position().y()).isCloseTo(8 * rise, within(0.03));
    }

    @Test
    void aStepUnderALowCeilingIsAWall() {
        site.spawn(block(42, 0, 0.3, 80));
        site.spawn(block(42, 1.9, 3, 80));
        Entity hero = walker(Table.EMPTY, 0);
        site.run(90);
        assertThat(hero.position().y()).isLessThan(0.03);
    }

    @ParameterizedTest
    @CsvSource({"RigidBody, 0.5, 5", "RigidBody, 0.5, 80", "Character, 0, 5", "Character, 0, 1.3", "Character, 0, 2.1"})
    void aFallIsToldOnceWithItsSpeed(String type, double rest, double drop) {
        site.spawn(EntityRecord.named("faller")
                .at(0, rest + drop, 0)
                .withComponent(type, Table.EMPTY)
                .withComponent("Ears", Table.EMPTY));
        site.run(400);
        assertThat(blows).hasSize(1);
        assertThat(blows.get(0).get(0)).isEqualTo(new EntityRef(floor.id()));
        assertThat((Double) blows.get(0).get(1)).isCloseTo(Math.sqrt(2 * 9.81 * drop), within(0.4));
    }

    @Test
    void aSleepingBodyHearsWhatStrikesItAndNotWhatItLiesOn() {
        site.spawn(Site.body("box", 0, 0.5, 0, Table.EMPTY).withComponent("Ears", Table.EMPTY));
        site.run(200);
        assertThat(blows).isEmpty();
        Entity ball = site.spawn(Site.body("sphere", -1.5, 0.5, 0, Table.of("x", 8)));
        site.run(8);
        assertThat(blows).extracting(blow -> blow.get(0)).containsOnlyOnce(new EntityRef(ball.id()));
    }

    @Test
    void aCharacterThatPressesOnAWallStrikesItOnce() {
        site.spawn(block(42, 0, 3, 80));
        walker(Table.EMPTY, 0).addComponent("Ears", Table.EMPTY);
        site.run(120);
        assertThat(blows).hasSize(1);
        assertThat((Double) blows.get(0).get(1)).isCloseTo(5, within(0.1));
    }

    @Test
    void aRayPassesThroughWhatItIgnoresAndItsDescendants() {
        Entity house = site.spawn(EntityRecord.named("house").withChildren(List.of(block(0, 2, 3, 4))));
        Vector3d from = new Vector3d(0, 9, 0);
        Vector3d to = new Vector3d(0, -9, 0);
        assertThat(site.ground.physics().raycast(from, to, List.of(house)).entity())
                .isEqualTo(floor);
        assertThat(site.ground.physics().raycast(from, to, List.of(house, floor)))
                .isNull();
    }

    private Entity walker(Table fields, double across) {
        Entity hero = site.spawn(EntityRecord.named("hero").withComponent("Character", fields));
        site.ground.physics().move(hero.component("Character"), new Vector3d(1, 0, across));
        return hero;
    }

    private static EntityRecord block(double x, double bottom, double top, double side) {
        return EntityRecord.named("block")
                .at(x, (bottom + top) / 2, 0)
                .scaled(side, top - bottom, side)
                .withComponent("Collider", Table.EMPTY);
    }
}
