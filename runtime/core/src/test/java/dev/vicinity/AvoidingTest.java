package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvoidingTest {
    private static final String CUBE = "@builtin::meshes.cube";
    private static final EntityRecord TREE =
            EntityRecord.named("tree").withModel(CUBE).scaled(2, 9, 2);
    private static final double TREE_RADIUS = Math.sqrt(2);
    private static final Filing HOUSES = new Filing().layer("houses");

    /** One is turned, one is a child far from its root, and one is a wall whose root is many cells away. */
    private static final List<EntityRecord> TOWN = List.of(
            box(10, 20, 40, 8, 30),
            EntityRecord.named("farm").at(-60, 0, -60).withChildren(List.of(box(70, 0, 12, 12, 0))),
            box(900, 70, 2000, 4, 0));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"added", "added later", "in a world file", "switched off", "stacked", "in large cells"})
    void justTheCopiesThatTouchTheContentAreLeftOut(String how) {
        try (Rig rig = new Rig()) {
            StreamingPoint source = rig.source(0, 0);
            rig.streaming.setLayer(
                    "houses",
                    switch (how) {
                        case "switched off" -> new LayerSettings().enabled(false);
                        case "stacked" -> new LayerSettings().cellHeight(4);
                        case "in large cells" -> new LayerSettings().level(3);
                        default -> new LayerSettings();
                    });
            if (!how.equals("added later")) {
                rig.streaming.add(TOWN, HOUSES);
            }
            if (how.equals("in a world file")) {
                rig.streaming.bake(folder.resolve("town.world"));
                rig.streaming.clear();
                rig.streaming.open(folder.resolve("town.world"));
            }
            rig.streaming.scatter("woods", woods().avoid(List.of("houses")).clearance(1.5), new GeneratorOptions());
            rig.visit(source, 0, 0);
            if (how.equals("added later")) {
                rig.streaming.add(TOWN, HOUSES);
                rig.streaming.flush();
            }
            assertThat(trees(rig)).isEqualTo(clearOf(List.of(TOWN.get(0), box(10, -60, 12, 12, 0), TOWN.get(2)), 1.5));
        }
    }

    @Test
    void whatAGeneratorWillMakeCountsThoughNoneOfItIsMade() {
        List<EntityRecord> expected = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            expected.add(box((i / 10 - 5) * 64 + 60, (i % 10 - 5) * 64 + 5, 30, 10, 45));
        }
        try (Rig rig = new Rig()) {
            rig.streaming.scatter("woods", woods().avoid(List.of("houses")), new GeneratorOptions());
            rig.streaming.setLayer("houses", new LayerSettings().enabled(false));
            rig.streaming.generate(
                    "houses",
                    cell -> List.of(box(cell.minX() + 60, cell.minZ() + 5, 30, 10, 45)),
                    new GeneratorOptions());
            rig.visit(rig.source(0, 0), 0, 0);
            assertThat(rig.count("house")).isZero();
            assertThat(trees(rig)).isEqualTo(clearOf(expected, 0));
        }
    }

    @Test
    void inALargeLayerTheCellsNearbyCount() {
        try (Rig rig = new Rig()) {
            rig.streaming.add(
                    IntStream.range(0, 51_000)
                            .mapToObj(i -> Rig.rock("far", 5000 + i % 200, i / 200.0))
                            .toList(),
                    HOUSES);
            rig.streaming.add(List.of(box(200, 0, 400, 6, 0)), HOUSES);
            rig.streaming.bake(folder.resolve("large.world"));
            rig.streaming.clear();
            rig.streaming.open(folder.resolve("large.world"));
            rig.streaming.scatter("woods", woods().avoid(List.of("houses")), new GeneratorOptions());
            rig.visit(rig.source(0, 0), 0, 0);
            assertThat(trees(rig)).isEqualTo(clearOf(List.of(box(200, 0, 400, 6, 0)), 0));
        }
    }

    @Test
    void contentReachesAcrossTheSeam() {
        try (Rig rig = new Rig()) {
            rig.streaming.configure(new Settings().wrap(256, 256));
            rig.streaming.add(List.of(box(2, 2, 60, 60, 0)), HOUSES);
            rig.streaming.scatter("woods", woods().avoid(List.of("houses")), new GeneratorOptions());
            rig.visit(rig.source(0, 0), 0, 0);
            assertThat(trees(rig).values())
                    .noneMatch(at -> (at.x < 32 || at.x > 228) && (at.z < 32 || at.z > 228))
                    .anyMatch(at -> at.x > 215 && at.z > 215);
        }
    }

    @Test
    void aHouseThatMovesIsFollowedOnceItRestsAndOnlyItsCellsAreMadeAgain() {
        try (Rig rig = new Rig()) {
            rig.streaming.add(List.of(box(30, 30, 20, 20, 0)), HOUSES);
            rig.streaming.scatter("woods", woods().avoid(List.of("houses")), new GeneratorOptions());
            rig.visit(rig.source(0, 0), 0, 0);
            Entity house = rig.entities.findAll("house").get(0);
            long released = rig.streaming.stats().released();
            house.setAttribute("painted", true);
            rig.streaming.save(folder.resolve("painted.save"));
            for (int x = 30; x >= -30; x--) {
                house.setPosition(x, 0, 30);
                rig.world.step(0.1);
            }
            assertThat(rig.streaming.stats().released()).isEqualTo(released);
            for (int i = 0; i < 10; i++) {
                rig.world.step(0.1);
            }
            assertThat(trees(rig)).isEqualTo(clearOf(List.of(box(-30, 30, 20, 20, 0)), 0));
            assertThat(rig.streaming.stats().released() - released).isBetween(1L, 2 * 205L);
            house.destroy();
            rig.streaming.flush();
            assertThat(trees(rig)).isEqualTo(clearOf(List.of(), 0));
        }
    }

    @Test
    void aBakeAndItsProxiesFollowWhatWasAddedSinceTheCellsWereMade() {
        List<String> hashes = new ArrayList<>();
        for (boolean late : new boolean[] {false, true}) {
            try (Rig rig = new Rig()) {
                rig.streaming.scatter(
                        "woods", woods().avoid(List.of("houses")), new GeneratorOptions().area(-128, -128, 128, 128));
                if (!late) {
                    rig.streaming.add(TOWN, HOUSES);
                }
                rig.streaming.deriveProxies(
                        new ProxyOptions().layer("woods").granularity(ProxyOptions.Granularity.GROUP));
                if (late) {
                    rig.streaming.add(TOWN, HOUSES);
                }
                hashes.add(rig.streaming.bake(folder.resolve(late + ".world")).contentHash());
            }
        }
        assertThat(hashes.get(1)).isEqualTo(hashes.get(0));
    }

    @Test
    void aCircleIsRefusedUntilALayerOfItIsCleared() {
        try (Rig rig = new Rig()) {
            rig.streaming.scatter("a", woods().avoid(List.of("b")), new GeneratorOptions());
            rig.streaming.scatter("b", woods().avoid(List.of("houses", "c")), new GeneratorOptions());
            Runnable third = () -> rig.streaming.scatter("c", woods().avoid(List.of("a")), new GeneratorOptions());
            assertThatThrownBy(third::run).hasMessageContaining("\"c\" avoids \"a\" avoids \"b\" avoids \"c\"");
            rig.streaming.clear("b");
            third.run();
        }
    }

    /** {@code -Dwoods.seeds=COUNT} plays more. */
    @TestFactory
    Stream<DynamicTest> afterAnyPlayTheWoodsAreThoseOfAFreshWorld() {
        return LongStream.range(0, Long.getLong("woods.seeds", 12))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> play(seed)));
    }

    private void play(long seed) {
        Random random = new Random(seed * 7919);
        Map<Object, EntityRecord> town = new HashMap<>();
        Map<Object, EntityRecord> saved = null;
        Path save = folder.resolve(seed + ".save");
        try (Rig rig = new Rig()) {
            for (int i = 0; i < 10; i++) {
                build(rig, town, random);
            }
            if (seed % 2 == 0) {
                rig.streaming.bake(folder.resolve(seed + ".world"));
                rig.streaming.clear();
                rig.streaming.open(folder.resolve(seed + ".world"));
            }
            plant(rig);
            StreamingPoint source = rig.source(0, 0);
            List<Entity> seen = new ArrayList<>();
            for (int step = 1; step <= 120; step++) {
                rig.entities.findAll("house").stream()
                        .filter(house -> !seen.contains(house))
                        .forEach(seen::add);
                int choice = random.nextInt(30);
                if (choice < 3) {
                    build(rig, town, random);
                } else if (choice < 7 && !seen.isEmpty()) {
                    Entity house = seen.get(random.nextInt(seen.size()));
                    rig.streaming.edit(house, each -> change(each, town, random, choice == 3));
                    seen.removeIf(each -> choice == 3 && each.equals(house));
                } else if (choice < 10) {
                    source.setPosition(new Vector3d(random.nextInt(-200, 200), 0, random.nextInt(-200, 200)));
                } else if (choice == 10) {
                    rig.streaming.save(save);
                    saved = new HashMap<>(town);
                } else if (choice == 11 && saved != null && random.nextBoolean()) {
                    rig.streaming.restore(save);
                    town.clear();
                    town.putAll(saved);
                    seen.clear();
                }
                rig.worker.run(random.nextInt(30));
                rig.world.update(0.1);
                if (step % 40 == 0) {
                    rig.streaming.flush();
                    checkAgainstAFreshWorld(rig, town.values(), source.position());
                }
            }
            assertThat(rig.messages()).isEmpty();
        }
    }

    private static void checkAgainstAFreshWorld(Rig played, Collection<EntityRecord> town, Vector3d at) {
        try (Rig fresh = new Rig()) {
            fresh.streaming.add(List.copyOf(town), HOUSES);
            plant(fresh);
            fresh.visit(fresh.source(at.x, at.z), at.x, at.z);
            Map<Long, Vector3d> expected = trees(fresh);
            Map<Long, Vector3d> actual = trees(played);
            Stream.of(expected, actual).forEach(each -> each.values().removeIf(place -> place.distance(at) > 120));
            assertThat(actual).hasSizeGreaterThan(50).isEqualTo(expected);
        }
    }

    /** The woods keep clear of rocks, which keep clear of houses. */
    private static void plant(Rig rig) {
        rig.streaming.scatter(
                "woods", new Scatter(TREE, 0.01).spacing(5).avoid(List.of("rocks", "houses")), new GeneratorOptions());
        rig.streaming.scatter(
                "rocks",
                new Scatter(Rig.rock("rock", 0, 0), 0.001).scale(4, 16).avoid(List.of("houses")),
                new GeneratorOptions());
    }

    private static void build(Rig rig, Map<Object, EntityRecord> town, Random random) {
        double length = random.nextInt(8) == 0 ? 700 : random.nextInt(5, 40);
        String tag = "tag " + random.nextLong();
        town.put(
                tag,
                box(random.nextInt(-250, 250), random.nextInt(-250, 250), length, 12, random.nextInt(360))
                        .withAttribute("tag", tag));
        rig.streaming.add(List.of(town.get(tag)), HOUSES);
    }

    private static void change(Entity house, Map<Object, EntityRecord> town, Random random, boolean destroys) {
        Object tag = house.attribute("tag");
        if (destroys) {
            town.remove(tag);
            house.destroy();
        } else {
            Vector3d to = house.position().add(random.nextInt(-80, 80), 0, random.nextInt(-80, 80));
            town.put(tag, town.get(tag).at(to.x, 0, to.z));
            house.setPosition(to);
        }
    }

    private static Scatter woods() {
        return new Scatter(TREE, 0.05);
    }

    private static EntityRecord box(double x, double z, double length, double width, double degrees) {
        return EntityRecord.named("house")
                .withModel(CUBE)
                .at(x, 0, z)
                .scaled(length, 5, width)
                .rotated(Transform.eulerDegrees(0, degrees, 0));
    }

    /** The trees of a wood that avoids nothing, less those that are near some boxes. */
    private static Map<Long, Vector3d> clearOf(List<EntityRecord> boxes, double clearance) {
        try (Rig rig = new Rig()) {
            rig.streaming.scatter("woods", woods(), new GeneratorOptions());
            rig.visit(rig.source(0, 0), 0, 0);
            Map<Long, Vector3d> trees = trees(rig);
            for (EntityRecord box : boxes) {
                Transform place = box.transform();
                trees.values().removeIf(tree -> {
                    Vector3d local = place.rotation().transformInverse(new Vector3d(tree).sub(place.position()));
                    return Math.hypot(
                                    Math.max(0, Math.abs(local.x) - place.sx() / 2),
                                    Math.max(0, Math.abs(local.z) - place.sz() / 2))
                            <= TREE_RADIUS + clearance;
                });
            }
            return trees;
        }
    }

    private static Map<Long, Vector3d> trees(Rig rig) {
        return rig.entities.findAll("tree").stream()
                .collect(Collectors.toMap(Entity::id, Entity::position, (one, other) -> one, TreeMap::new));
    }
}
