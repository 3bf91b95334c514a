package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Explanation;
import dev.vicinity.info.Stats;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded towns with shared art of two weights, in two layers, under changing limits. {@code -Dlimits.seeds} plays more. */
class RandomLimitsTest {
    private static final double HEAD_START = 32;
    private static final double SLACK = 20;

    private Rig rig;
    private Random random;
    private long limit;
    private int legsCut;

    static IntStream seeds() {
        // In seed 15 the source's own cell needs the room of cells that are cut after it has begun to wait.
        // In seed 25 there is room for a refused piece, but not for the load that it is part of as well.
        return IntStream.concat(IntStream.of(15, 25), IntStream.range(0, Integer.getInteger("limits.seeds", 4)))
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theLimitHoldsAtEveryMomentTheNearestStandAndHoveringChangesNothing(int seed) {
        random = new Random(seed);
        try (Rig opened = new Rig(Town.ASSETS)) {
            rig = opened;
            build();
            StreamingPoint source = rig.source(0, 0);
            for (int leg = 0; leg < 6; leg++) {
                // The own cells of both layers and the proxies' box always have room.
                limit = 300_000L + random.nextInt(500_000);
                rig.streaming.configure(new Settings().memoryLimit(limit).budget(1 + random.nextInt(40)));
                rig.streaming.flush();
                fly(source);
                rig.streaming.flush();
                checkTheNearestStand();
                hover(source);
            }
            assertThat(legsCut).isPositive();
            assertThat(rig.messages()).isEmpty();
        }
    }

    private void build() {
        rig.draw();
        int names = 5 + random.nextInt(300);
        for (int cell = 0; cell < 121; cell++) {
            for (String layer : List.of("default", "more")) {
                String model = (random.nextInt(5) == 0 ? "palace" : "house") + random.nextInt(names) + ".glb";
                rig.streaming.add(
                        Collections.nCopies(random.nextInt(30), Town.in(cell % 11 - 5, cell / 11 - 5, model)),
                        new Filing().layer(layer));
            }
        }
        if (random.nextBoolean()) {
            rig.streaming.deriveProxies(new ProxyOptions());
            StreamingPoint tour = rig.source(0, 0);
            rig.streaming.flush();
            tour.remove();
        }
    }

    private void fly(StreamingPoint source) {
        Vector3d from = source.position();
        Vector3d to = new Vector3d(random.nextInt(-300, 300), 0, random.nextInt(-300, 300));
        int frames = 1 + random.nextInt(60);
        for (int frame = 1; frame <= frames; frame++) {
            source.setPosition(from.lerp(to, (double) frame / frames, new Vector3d()));
            frame();
        }
    }

    private void hover(StreamingPoint source) {
        // Another limit has the cells ranked from just here.
        rig.streaming.configure(new Settings().memoryLimit(++limit));
        rig.streaming.flush();
        Vector3d middle = source.position();
        List<String> events = new ArrayList<>();
        Runnable cancel = rig.streaming.on(CellEvent.Kind.LOADED, event -> events.add(event.layer() + event.key()));
        for (int frame = 0; frame < 40; frame++) {
            source.setPosition(new Vector3d(middle).add(random.nextDouble(-9, 9), 0, random.nextDouble(-9, 9)));
            frame();
        }
        cancel.run();
        assertThat(events).doesNotHaveDuplicates();
    }

    private void checkTheNearestStand() {
        Double ring = rig.streaming.sources().get(0).memoryRadius();
        for (CellInfo cell : rig.streaming.cells(new CellQuery())) {
            Explanation why = rig.streaming.explain(cell.key(), cell.layer());
            double distance = why.sources().get(0).distance();
            if (cell.state() == CellState.RESIDENT) {
                assertThat(ring == null || distance <= ring + HEAD_START + 2 * SLACK)
                        .as(why.text())
                        .isTrue();
            } else if (distance <= 120) {
                assertThat(why.reason()).isEqualTo("memory");
                assertThat(distance).isGreaterThanOrEqualTo(ring);
            }
        }
        if (ring != null) {
            legsCut++;
            assertThat(used()).as("room that is left unused").isGreaterThan(limit / 4);
        }
    }

    private void frame() {
        if (random.nextInt(6) == 0) {
            rig.world.step(0.02);
        } else {
            rig.world.update(0.02);
        }
        for (int jobs = random.nextInt(12); jobs >= 0; jobs--) {
            assertThat(used()).isLessThanOrEqualTo(limit);
            rig.worker.run(1);
        }
    }

    private long used() {
        Stats stats = rig.streaming.stats();
        return stats.bytesResident() + stats.bytesArt();
    }
}
