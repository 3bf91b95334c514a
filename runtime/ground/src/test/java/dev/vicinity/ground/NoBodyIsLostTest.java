package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Entity;
import dev.vicinity.info.CellState;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Seeded play over tiles that come late, with teleports, 100 m/s, flat ground and seams. */
@Tag("slow")
class NoBodyIsLostTest {
    private static final List<String> SHAPES = List.of("box", "sphere", "capsule");

    @TestFactory
    Stream<DynamicTest> noBodyIsEverUnderTheGroundOrStoredThere() {
        return LongStream.range(0, Long.getLong("ground.seeds", 6))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    try (Site site = new Site()) {
                        play(site, new Random(seed), seed % 3 == 0, seed % 4 == 1 ? 1e7 : 0);
                    }
                }));
    }

    private static void play(Site site, Random random, boolean flat, double centre) {
        site.terrain.setDrawn(false);
        site.world.origin().followFirstSource();
        site.streaming.configure(new Settings().budget(random.nextInt(1, 30)));
        site.land(
                centre,
                random.nextInt(-300, 300) + 0.3,
                0,
                "size",
                0,
                "tileSize",
                64,
                "resolution",
                17,
                "noise",
                Table.of("seed", random.nextInt(), "amplitude", flat ? 0 : 60, "wavelength", 400));
        Entity car = site.world
                .entities()
                .spawn(Site.body("sphere", centre, 2, 0, Table.EMPTY)
                        .onGround()
                        .withComponent("StreamingSource", Table.EMPTY));
        List<Entity> bodies = new ArrayList<>(List.of(car));
        for (int i = 0; i < 40; i++) {
            Table velocity = Table.of(
                    "x", random.nextInt(-1, 2) * 70, "y", -random.nextInt(2) * 100, "z", random.nextInt(-1, 2) * 70);
            EntityRecord record = Site.body(
                            SHAPES.get(i % 3),
                            centre + 64 * random.nextInt(-6, 6),
                            1 + 3 * i,
                            i % 2 == 0 ? 0 : random.nextDouble(-90, 90),
                            velocity)
                    .onGround();
            bodies.add(
                    i % 4 == 0
                            ? site.world.entities().spawn(record)
                            : site.world
                                    .entities()
                                    .byId(site.streaming
                                            .add(List.of(record))
                                            .ids()
                                            .get(0)));
        }
        int moves = 0;
        double heading = 100;
        for (int frame = 0; frame < 900; frame++) {
            if (random.nextInt(120) == 0) {
                double x = centre + random.nextInt(-400, 400);
                car.setPosition(x, site.terrain.heightAt(x, 0) + 2, 0);
                heading = x > centre ? -100 : 100;
            }
            Table falling = (Table) car.component("RigidBody").get("velocity");
            car.component("RigidBody").set("velocity", falling.with("x", heading));
            // For seconds on end no tile comes at all.
            site.build(frame / 150 % 2 == 0 ? random.nextInt(3) : 0);
            Vector3d before = car.position();
            if (random.nextInt(40) == 0) {
                site.world.step(random.nextDouble(0.25));
            } else {
                site.world.update(1.0 / 60);
            }
            if (!car.position().equals(before)) {
                moves++;
                assertThat(site.terrain.isReady(before))
                        .as("the car only moves over solid ground")
                        .isTrue();
            }
            for (Entity body : bodies) {
                if (body.exists() || frame % 100 == 0) {
                    assertThat(site.clearance(
                                    body.exists()
                                            ? body.position()
                                            : site.streaming.locate(body.id()).position()))
                            .as("%s in frame %d", body, frame)
                            .isGreaterThanOrEqualTo(0);
                }
            }
            site.streaming.cells(new CellQuery()).stream()
                    .filter(cell -> cell.state() == CellState.RESIDENT)
                    .forEach(cell -> assertThat(
                                    site.streaming.explain(cell.key(), null).reason())
                            .isNotEqualTo("waiting-for-ground"));
        }
        assertThat(moves).as("frames in which the car was not held").isGreaterThan(100);
    }
}
