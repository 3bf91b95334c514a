package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellEvent;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Seeded swaps among three layers, over a slow worker and a small budget, with a moving source. */
@Tag("slow")
class SwapTest {
    private static final List<String> LAYERS = List.of("village", "ruin", "rebuilt");
    private static final int CELLS = 12;

    @TestFactory
    Stream<DynamicTest> noSquareShowsTwoLayersOrNone(@TempDir Path folder) {
        return LongStream.range(0, Long.getLong("swap.seeds", 40))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    try (Rig rig = new Rig()) {
                        play(rig, new Random(seed), seed % 3 == 0 ? folder.resolve(seed + ".world") : null);
                    } catch (AssertionError e) {
                        throw new AssertionError("seed " + seed + ": " + e.getMessage(), e);
                    }
                }));
    }

    /** The step's invariants find a cell that is left wanting its proxy. */
    @Test
    void aCallbackMaySwapInTheStepInWhichAnEmptyCellHidesItsProxy() {
        try (Rig rig = new Rig()) {
            rig.streaming.configure(new Settings().proxyRadius(5000));
            rig.streaming.setLayer("ruin", new LayerSettings().enabled(false));
            rig.streaming.add(List.of(Rig.rock("house", 70, 9)));
            rig.streaming.add(List.of(Rig.rock("rubble", 70, 9)), new Filing().layer("ruin"));
            rig.streaming.setProxy("0:0", List.of(Rig.rock("far", 9, 9)));
            StreamingPoint source = rig.source(1000, 0);
            rig.streaming.flush();
            assertThat(rig.count("far")).isOne();
            rig.streaming.on(CellEvent.Kind.LOADED, event -> {
                if (event.layer().equals("default")) {
                    rig.streaming.swapLayers("default", "ruin");
                }
            });

            rig.visit(source, 9, 9);

            assertThat(List.of(rig.count("far"), rig.count("house"), rig.count("rubble")))
                    .containsExactly(0, 0, 1);
        }
    }

    @Test
    void aCallbackMaySwapInALayerWhoseProxyHasJustGone() {
        try (Rig rig = new Rig()) {
            rig.streaming.configure(new Settings().proxyRadius(5000));
            rig.streaming.setLayer("ruin", new LayerSettings().loadRadius(1));
            rig.streaming.setLayer("default", new LayerSettings().activateRadius(1));
            rig.streaming.add(List.of(Rig.rock("house", 70, 9), Rig.rock("well", 9, 9)));
            rig.streaming.setProxy("1:0", List.of(Rig.rock("far house", 70, 9)));
            rig.streaming.setProxy("1:0", List.of(Rig.rock("far rubble", 70, 9)), "ruin");

            rig.source(9, 9);
            rig.streaming.flush();

            rig.streaming.setLayer("ruin", new LayerSettings().enabled(false));
            rig.streaming.add(List.of(Rig.rock("bell", 9, 9)), new Filing().layer("bells"));
            rig.streaming.on(CellEvent.Kind.LOADED, event -> {
                if (event.layer().equals("bells")) {
                    rig.streaming.swapLayers("default", "ruin");
                }
            });

            rig.streaming.flush();

            assertThat(List.of(rig.count("far house"), rig.count("far rubble"))).containsExactly(0, 1);
        }
    }

    private static void play(Rig rig, Random random, Path file) {
        Streaming streaming = rig.streaming;
        streaming.configure(new Settings()
                .budget(random.nextInt(1, 9))
                .proxyRadius(5000)
                .activateRadius(random.nextInt(2) * 60)
                .cooldown(random.nextInt(2) * 0.3));
        for (String layer : LAYERS) {
            streaming.setLayer(layer, new LayerSettings().enabled(layer.equals("village")));
            for (int cell = 0; cell < CELLS; cell++) {
                streaming.add(
                        Collections.nCopies(3, Rig.rock(layer + " " + cell, 64.0 * cell + 9, 9)),
                        new Filing().layer(layer));
                streaming.setProxy(cell + ":0", List.of(Rig.rock("far " + layer + " " + cell, 64.0 * cell, 0)), layer);
            }
        }
        if (file != null) {
            streaming.bake(file);
            streaming.clear();
            streaming.open(file);
        }
        StreamingPoint source = rig.source(200, 0);
        streaming.flush();
        String current = "village";
        for (int step = 0; step < 200; step++) {
            if (random.nextInt(25) == 0) {
                String next = LAYERS.get((LAYERS.indexOf(current) + random.nextInt(1, 3)) % 3);
                streaming.swapLayers(current, next);
                current = next;
            }
            source.setPosition(new Vector3d(
                    Math.max(0, Math.min(source.position().x + random.nextInt(-25, 26), 700)), 0, 0));
            rig.worker.run(random.nextInt(6));
            rig.world.update(0.1);
            for (int cell = 0; cell < CELLS; cell++) {
                assertThat(shown(rig, cell))
                        .as("cell %d in step %d", cell, step)
                        .hasSize(1);
            }
        }
        rig.world.step(1);
        streaming.flush();
        for (int cell = 0; cell < CELLS; cell++) {
            assertThat(shown(rig, cell)).containsExactly(current + " whole");
        }
        assertThat(streaming.stats().pending()).isZero();
    }

    /** Each layer of which anything is seen there. It fails on one that is seen only in part. */
    private static List<String> shown(Rig rig, int cell) {
        List<String> shown = new ArrayList<>();
        for (String layer : LAYERS) {
            long active = rig.entities.findAll(layer + " " + cell).stream()
                    .filter(Entity::isActive)
                    .count();
            boolean covered = rig.count("far " + layer + " " + cell) > 0;
            if (covered || active > 0) {
                assertThat(covered || active == 3)
                        .as("%s %d is whole or covered", layer, cell)
                        .isTrue();
                shown.add(layer + " whole");
            }
        }
        return shown;
    }
}
