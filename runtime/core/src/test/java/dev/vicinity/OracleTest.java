package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellState;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The incremental scheduler against the brute-force rule, while sources, radii and layers change at random. */
@Tag("slow")
class OracleTest {
    private static final List<String> LAYERS = List.of("near", "wide");
    private static final double CELL = 16;
    private static final int SPAN = 14;

    @TestFactory
    Stream<DynamicTest> everyCellAndProxyIsWhereTheRulePutsIt() {
        return LongStream.range(0, 40)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    try (Rig rig = new Rig()) {
                        new Run(rig, new Random(seed), new Vector3d(seed % 2 * (seed - 15), 0, seed % 2 * -5)).play();
                    }
                }));
    }

    private static final class Run {
        final Rig rig;
        final Random random;
        final List<StreamingPoint> sources = new ArrayList<>();
        final Map<String, Radii> layerRadii = new HashMap<>();
        final Set<String> off = new HashSet<>();
        final Set<String> filled = new HashSet<>();
        final Set<String> resident = new HashSet<>();
        final Set<String> far = new HashSet<>();
        Radii worldRadii;

        /** In whole metres, so that sources still come to lie exactly on a radius. */
        final Vector3d origin;

        Run(Rig rig, Random random, Vector3d origin) {
            this.origin = origin;
            this.rig = rig;
            this.random = random;
        }

        void play() {
            rig.streaming.configure(
                    new Settings().cellSize(CELL).gridOrigin(origin.x, origin.z).budget(1 + random.nextInt(60)));
            rig.streaming.deriveProxies(new ProxyOptions());
            changeWorld();
            for (int round = 0; round < 60; round++) {
                // Cells are filled as it goes, so some come to be in the band.
                for (int i = 0; i < 6; i++) {
                    fill(LAYERS.get(random.nextInt(2)), random.nextInt(-SPAN, SPAN), random.nextInt(-SPAN, SPAN));
                }
                change();
                applyRule();
                rig.streaming.flush();
                compare(round);
            }
        }

        void fill(String layer, int x, int z) {
            rig.streaming.add(
                    List.of(EntityRecord.named("").at(origin.x + x * CELL, 0, origin.z + z * CELL)),
                    new Filing().layer(layer));
            filled.add(layer + " " + x + ":" + z);
        }

        void change() {
            String layer = LAYERS.get(random.nextInt(2));
            StreamingPoint source = sources.isEmpty() ? null : sources.get(random.nextInt(sources.size()));
            switch (source == null ? 0 : random.nextInt(16)) {
                case 0 -> sources.add(rig.streaming.addSource(anywhere(), random.nextBoolean() ? radii() : Radii.NONE));
                case 1 -> {
                    source.remove();
                    sources.remove(source);
                }
                case 2 -> source.setPosition(anywhere());
                case 3 -> source.setRadii(radii());
                case 4 -> source.setEnabled(!source.isEnabled());
                case 5 -> changeWorld();
                case 6 -> {
                    Radii radii = random.nextBoolean() ? radii() : new Radii(0.0, 0.0);
                    layerRadii.put(layer, radii.load() == 0 ? Radii.NONE : radii);
                    rig.streaming.setLayer(
                            layer, new LayerSettings().loadRadius(radii.load()).unloadRadius(radii.unload()));
                }
                case 7 -> {
                    if (!off.remove(layer)) {
                        off.add(layer);
                    }
                    rig.streaming.setLayer(layer, new LayerSettings().enabled(!off.contains(layer)));
                }
                // Whole metres put sources at exactly a radius now and then, and often leave them in their cell.
                default ->
                    source.setPosition(source.position().add(random.nextInt(-12, 13), 0, random.nextInt(-12, 13)));
            }
        }

        void changeWorld() {
            worldRadii = radii();
            rig.streaming.configure(new Settings().loadRadius(worldRadii.load()).unloadRadius(worldRadii.unload()));
        }

        Radii radii() {
            double load = random.nextInt(1, 40);
            return new Radii(load, load + random.nextInt(25));
        }

        Vector3d anywhere() {
            return new Vector3d(random.nextInt(-200, 200), random.nextInt(500), random.nextInt(-200, 200));
        }

        void applyRule() {
            for (String layer : LAYERS) {
                List<Oracle.Circle> circles = sources.stream()
                        .filter(source -> source.isEnabled() && !off.contains(layer))
                        .map(source -> Oracle.content(
                                source.position().sub(origin),
                                layerRadii.getOrDefault(layer, Radii.NONE),
                                source.radii(),
                                worldRadii))
                        .toList();
                apply(resident, layer, circles);
                apply(far, layer, circles.stream().map(Oracle::far).toList());
            }
        }

        static void apply(Set<String> aims, String layer, List<Oracle.Circle> circles) {
            for (int x = -SPAN; x < SPAN; x++) {
                for (int z = -SPAN; z < SPAN; z++) {
                    String key = x + ":" + z;
                    if (Oracle.wanted(aims.remove(layer + " " + key), key, CELL, circles)) {
                        aims.add(layer + " " + key);
                    }
                }
            }
        }

        void compare(int round) {
            assertThat(sorted(rig.streaming.cells(new CellQuery()).stream()
                            .filter(cell -> cell.state() != CellState.RELEASED)
                            .map(cell -> cell.layer() + " " + cell.key())))
                    .as("resident cells in round %d", round)
                    .isEqualTo(sorted(filled.stream().filter(resident::contains)));
            assertThat(sorted(rig.streaming.proxies().stream()
                            .filter(proxy -> proxy.entities() > 0)
                            .map(proxy -> proxy.layer() + " " + proxy.key())))
                    .as("standing proxies in round %d", round)
                    .isEqualTo(sorted(filled.stream().filter(cell -> far.contains(cell) && !resident.contains(cell))));
        }

        static List<String> sorted(Stream<String> cells) {
            return cells.sorted().toList();
        }
    }
}
