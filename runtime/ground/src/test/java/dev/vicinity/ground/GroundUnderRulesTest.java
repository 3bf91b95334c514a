package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Zoom;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Crates on decks over real terrain, under random combinations of the rule's further inputs, with files. */
@Tag("slow")
class GroundUnderRulesTest {
    private static final List<String> LAYERS = List.of("decks", "crates", "woods");
    private static final int CRATES = 24;

    @TestFactory
    Stream<DynamicTest> noCrateLeavesItsDeck(@TempDir Path folder) {
        return LongStream.range(0, Long.getLong("ground.seeds", 6))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    try (Site site = new Site()) {
                        new Game(site, seed, folder).play();
                    }
                }));
    }

    private static final class Game {
        final Site site;
        final Streaming streaming;
        final long seed;
        final Random random;
        final Path world;
        final Path save;
        final boolean wraps;

        /** Each crate's height, by its name. */
        final Map<String, Double> heights = new HashMap<>();

        Game(Site site, long seed, Path folder) {
            this.site = site;
            this.streaming = site.streaming;
            this.seed = seed;
            this.random = new Random(seed);
            this.world = folder.resolve(seed + ".world");
            this.save = folder.resolve(seed + ".save");
            this.wraps = seed % 4 == 3;
        }

        void play() {
            build();
            StreamingPoint eye = streaming.addSource(new Vector3d(), Table.of("lookAhead", random.nextInt(2) * 0.3));
            StreamingPoint hole = streaming.addSource(anywhere(), Table.of("mode", "exclude", "loadRadius", 20));
            streaming.save(save);
            for (int frame = 0; frame < 500; frame++) {
                // It flies too high to count as going with a crate.
                eye.setPosition(
                        frame == 0 || random.nextInt(40) == 0
                                ? anywhere().add(0, 75, 0)
                                : eye.position().add(random.nextInt(-2, 6), 0, random.nextInt(-3, 4)));
                switch (random.nextInt(100)) {
                    case 0, 1, 2, 3 -> retune(LAYERS.get(random.nextInt(3)));
                    case 4 -> hole.setPosition(anywhere());
                    case 5 ->
                        streaming.configure(
                                new Settings().loading(random.nextInt(4) > 0).unloading(random.nextBoolean()));
                    case 6 -> streaming.save(save);
                    case 7 -> streaming.restore(save);
                    default -> site.build(random.nextInt(3));
                }
                site.world.step(1.0 / 30);
                checkCrates();
            }
            hole.remove();
            streaming.configure(new Settings().loading(true).unloading(true));
            streaming.setLayer(
                    "crates", new LayerSettings().minRadius(0).zoom(null).persistent(true));
            streaming.flush();
            site.run(30);
            checkCrates();
            assertThat(site.world.entities().findAll("crate*")).hasSize(CRATES);
        }

        void build() {
            site.terrain.setDrawn(false);
            streaming.configure(new Settings()
                    .cellSize(32)
                    .gridOrigin(seed % 2 == 0 ? 0 : -77.5, seed % 2 == 0 ? 0 : 13)
                    .loadRadius(60)
                    .budget(random.nextInt(1, 12))
                    .wrap(wraps ? 512 : 0, 0));
            if (!wraps) {
                site.land(0, 0, 0, "tileSize", 64, "resolution", 9, "noise", Table.of("seed", seed, "amplitude", 8));
            }
            for (String layer : LAYERS) {
                streaming.setLayer(
                        layer,
                        new LayerSettings()
                                .level(random.nextInt(2))
                                .contentBounds(random.nextBoolean())
                                .cellHeight(layer.equals("woods") ? 0 : random.nextInt(2) * 24));
            }
            for (int i = 0; i < CRATES; i++) {
                Vector3d deck = new Vector3d(
                        64 * (i % 6 - 3) + random.nextInt(-4, 5), 22 + random.nextInt(4), 64 * (i / 6 - 2));
                heights.put("crate" + i, deck.y + 1);
                streaming.add(
                        List.of(EntityRecord.named("deck")
                                .at(deck.x, deck.y, deck.z)
                                .scaled(50, 1, 50)
                                .withComponent("Collider", Table.EMPTY)),
                        new Filing().layer(i % 3 == 0 ? "crates" : "decks"));
                streaming.add(
                        List.of(EntityRecord.named("crate" + i)
                                .at(deck.x + random.nextInt(-22, 23), deck.y + 1, deck.z + random.nextInt(-22, 23))
                                .withComponent("Collider", Table.EMPTY)
                                .withComponent("RigidBody", Table.EMPTY)
                                .withComponent("Cullable", Table.EMPTY)),
                        new Filing().layer("crates"));
            }
            streaming.scatter(
                    "woods",
                    new Scatter(
                            EntityRecord.named("tree")
                                    .withModel("@builtin::meshes.cube")
                                    .withComponent("Collider", Table.EMPTY),
                            0.002),
                    new GeneratorOptions().area(-128, -128, 128, 128));
            if (random.nextBoolean()) {
                streaming.deriveProxies(new ProxyOptions()
                        .granularity(ProxyOptions.Granularity.MERGED)
                        .levels(random.nextInt(1, 4)));
            }
            if (random.nextBoolean()) {
                streaming.bake(world);
                streaming.clear();
                streaming.open(world);
            }
        }

        void retune(String layer) {
            boolean persistent = random.nextInt(8) == 0;
            streaming.setLayer(
                    layer,
                    new LayerSettings()
                            .persistent(persistent)
                            .loadRadius(random.nextInt(40, 140))
                            .activateRadius(random.nextInt(2) * random.nextInt(30, 90))
                            .minRadius(persistent ? 0 : random.nextInt(3) / 2 * 30)
                            .zoom(persistent || random.nextInt(5) > 0 ? null : new Zoom(null, 10.0))
                            .cooldown(random.nextInt(2) * 0.2));
        }

        void checkCrates() {
            for (Entity crate : site.world.entities().findAll("crate*")) {
                assertThat(crate.position().y)
                        .as("%s in seed %d", crate.name(), seed)
                        .isCloseTo(heights.get(crate.name()), within(0.05));
            }
        }

        Vector3d anywhere() {
            return new Vector3d(random.nextInt(-250, 200), 0, random.nextInt(-180, 120));
        }
    }
}
