package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Seeded play in a generated world, with saves, edits from afar and changes of ground, against a plain record of what was done to it. */
@Tag("slow")
class GenerationTest {
    private static final int SPAN = 6;

    @TestFactory
    Stream<DynamicTest> whatWasChangedIsKeptAndTheRestIsMadeAgain(@TempDir Path folder) {
        return LongStream.range(0, Long.getLong("generation.seeds", 40))
                .mapToObj(seed ->
                        DynamicTest.dynamicTest("seed " + seed, () -> play(seed, folder.resolve(seed + ".save"))));
    }

    private static void play(long seed, Path save) {
        Random random = new Random(seed);
        Map<String, String> expected;
        Map<String, String> saved = null;
        try (Rig untouched = world(seed)) {
            expected = everything(untouched);
        }
        try (Rig rig = world(seed)) {
            StreamingPoint source = rig.source(0, 0);
            List<Entity> seen = new ArrayList<>();
            for (int step = 0; step < 150; step++) {
                source.setPosition(
                        random.nextInt(8) == 0
                                ? new Vector3d(random.nextInt(-900, 900), 0, random.nextInt(-400, 400))
                                : source.position().add(random.nextInt(-30, 31), 0, random.nextInt(-30, 31)));
                rig.worker.run(random.nextInt(20));
                rig.world.update(0.1);
                List<Entity> standing = rig.entities.findAll("tree*");
                standing.forEach(
                        tree -> assertThat(describe(tree)).as("seed %d", seed).isEqualTo(expected.get(tree.name())));
                if (!standing.isEmpty() && random.nextInt(5) == 0) {
                    change(standing.get(random.nextInt(standing.size())), expected, random);
                }
                standing.stream().findFirst().ifPresent(seen::add);
                Entity old = seen.isEmpty() ? null : seen.get(random.nextInt(seen.size()));
                if (old != null && random.nextInt(6) == 0) {
                    boolean isLeft = expected.values().stream().anyMatch(tree -> tree.startsWith(old.id() + " "));
                    assertThat(rig.streaming.locate(old.id()) != null)
                            .as("seed %d locates", seed)
                            .isEqualTo(isLeft);
                    if (isLeft) {
                        rig.streaming.edit(old, tree -> change(tree, expected, random));
                    }
                }
                if (seed % 3 != 0 && random.nextInt(25) == 0) {
                    rig.world.kernel.ground.setPort(step % 2 == 0 ? new LateGround(random) : null);
                }
                if (random.nextInt(30) == 0) {
                    rig.streaming.save(save);
                    saved = new TreeMap<>(expected);
                } else if (saved != null && random.nextInt(40) == 0) {
                    rig.streaming.restore(save);
                    expected.clear();
                    expected.putAll(saved);
                }
            }
            source.remove();
            rig.streaming.save(save);
            assertThat(everything(rig)).as("seed %d", seed).isEqualTo(expected);
            assertThat(rig.log).isEmpty();
        }
        try (Rig later = world(seed)) {
            later.streaming.restore(save);
            assertThat(everything(later)).as("seed %d in a later run", seed).isEqualTo(expected);
        }
    }

    private static Rig world(long seed) {
        Rig rig = new Rig();
        rig.streaming.configure(new Settings()
                .budget(5 + seed % 20)
                .activateRadius((double) (seed % 2 * 50))
                .wrap(seed % 3 == 0 ? 64 * SPAN : 0, 0));
        rig.streaming.setLayer(
                "trees", new LayerSettings().level((int) (seed / 2 % 2)).contentBounds(seed % 5 == 0));
        rig.streaming.generate(
                "trees",
                cell -> IntStream.range(0, (int) (cell.random().getAsDouble() * 4))
                        .mapToObj(i -> Rig.rock(
                                "tree " + cell.key() + " " + i,
                                cell.minX() + Math.floor(cell.random().getAsDouble() * cell.size()),
                                cell.minZ()))
                        .toList(),
                new GeneratorOptions().seed(seed).area(-64 * SPAN, -64 * SPAN, 64 * SPAN, 64 * SPAN));
        if (seed % 7 < 2) {
            rig.streaming.deriveProxies(new ProxyOptions());
        } else if (seed % 7 == 2 && seed % 3 != 0) {
            rig.streaming.deriveProxies(new ProxyOptions()
                    .granularity(ProxyOptions.Granularity.MERGED)
                    .levels(3));
        }
        return rig;
    }

    private static void change(Entity tree, Map<String, String> expected, Random random) {
        switch (random.nextInt(3)) {
            case 0 -> {
                expected.remove(tree.name());
                tree.destroy();
                return;
            }
            case 1 -> tree.setAttribute("carved", random.nextInt());
            default -> tree.setPosition(tree.position().add(0, 0, random.nextInt(-300, 300)));
        }
        expected.put(tree.name(), describe(tree));
    }

    private static Map<String, String> everything(Rig rig) {
        rig.streaming.addSource(new Vector3d(), Radii.of(5000));
        rig.streaming.flush();
        return rig.entities.findAll("tree*").stream().collect(Collectors.toMap(Entity::name, GenerationTest::describe));
    }

    private static String describe(Entity tree) {
        return tree.id() + " at " + tree.position() + " " + tree.attributes();
    }
}
