package dev.vicinity.patches;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.BakeOptions;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.SaveOptions;
import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.info.Stats;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.patch.Restored;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded games that outlast several releases, against a {@link PlainMerge}. {@code -Dpatches.seeds} plays more. */
class RandomPatchesTest {
    private static final AssetManager ASSETS = new DesktopAssetManager(true);
    private static final List<String> LAYERS = List.of("town", "props", "wild");

    @TempDir
    private Path folder;

    private Random random;
    private int names;
    private int releases;
    private final Map<String, Thing> content = new LinkedHashMap<>();

    /** Of the baked things, over all releases. */
    private final Map<Long, String> keyOfId = new HashMap<>();

    private final Map<String, Long> idOfKey = new HashMap<>();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("patches.seeds", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSaveRestoresOverAnyLaterReleaseAsAPlainMergeSays(int seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        Map<String, Thing> original = null;
        Map<String, Thing> saved = null;
        int compared = 0;
        for (int run = 0; run < 5; run++) {
            for (int skipped = random.nextInt(3); skipped >= 0; skipped--) {
                release();
            }
            try (Vicinity world = newRun()) {
                Streaming streaming = world.streaming();
                streaming.open(worldFile(releases));
                Restored restored = run == 0 ? null : streaming.restoreWithReport(folder.resolve("slot.save"));
                StreamingPoint source = streaming.addSource(new Vector3d(), new Radii(1e5, 1e5));
                streaming.flush();
                checkIdsAndTotals(world);
                PlainMerge expected = new PlainMerge(original, saved, content);
                if (restored != null && !expected.hasLoop()) {
                    compare(world, restored, expected);
                    compared++;
                }
                play(world, source);
                original = Map.copyOf(content);
                saved = observe(world);
                Table.Builder handles = new Table.Builder();
                world.entities().findAll("*").forEach(entity -> handles.put(entity.key(), entity));
                streaming.save(folder.resolve("slot.save"), new SaveOptions().data(handles.build()));
            }
        }
        assertThat(compared).isPositive();
    }

    private void compare(Vicinity world, Restored restored, PlainMerge expected) {
        Map<String, Thing> result = expected.result();
        assertThat(observe(world)).containsExactlyInAnyOrderEntriesOf(result);
        for (String key : restored.data().names()) {
            Entity handle = world.entities().byId(((EntityRef) restored.data().get(key)).id());
            assertThat(handle.exists() ? handle.key() : null).isEqualTo(result.containsKey(key) ? key : null);
        }
        if (expected.original().equals(expected.patched()) && restored.report() == null) {
            return;
        }
        assertThat(restored.report().conflicts().stream()
                        .filter(conflict -> Thing.PATHS.contains(conflict.property()))
                        .map(conflict ->
                                world.entities().byId(conflict.entity().id()).key() + " " + conflict.property()))
                .containsExactlyInAnyOrderElementsOf(expected.conflicts());
        assertThat(restored.report().dropped().stream().flatMap(RandomPatchesTest::keysIn))
                .containsAll(expected.lostChanges())
                .doesNotHaveDuplicates()
                .noneMatch(result::containsKey);
    }

    private void checkIdsAndTotals(Vicinity world) {
        List<Entity> all = world.entities().findAll("*");
        for (Entity entity : all) {
            if (!entity.key().startsWith("spawned")) {
                assertThat(keyOfId.computeIfAbsent(entity.id(), id -> entity.key()))
                        .isEqualTo(entity.key());
                assertThat(idOfKey.computeIfAbsent(entity.key(), key -> entity.id()))
                        .isEqualTo(entity.id());
            }
        }
        Map<String, Thing> things = observe(world);
        assertThat(things).hasSameSizeAs(all);
        Stats stats = world.streaming().stats();
        assertThat(stats.failed()).isZero();
        assertThat(stats.entitiesTotal())
                .isEqualTo(things.values().stream()
                        .filter(thing -> !thing.root(things).isLoose())
                        .count());
        assertThat(stats.bytesResident()).isEqualTo(stats.bytesStored());
    }

    private void release() {
        for (int edits = releases == 0 ? 60 : random.nextInt(1, 14); edits > 0; edits--) {
            Thing thing = content.isEmpty() ? null : pick(content.values());
            switch (thing == null || releases == 0 ? 0 : random.nextInt(7)) {
                case 0 ->
                    put(placedAnywhere(new Thing("baked" + names++, null, 0, null, Map.of("name", "thing"))
                            .with("attributes.a", value())));
                case 1 ->
                    content.keySet()
                            .removeAll(content.values().stream()
                                    .filter(each -> each.isAtOrBelow(thing.key(), content))
                                    .map(Thing::key)
                                    .toList());
                case 2 -> put(thing.placed(thing.parent(), place(), thing.layer()));
                case 3 -> put(placedAnywhere(thing));
                default -> {
                    String path = pick(Thing.PATHS);
                    put(thing.with(
                            path, path.equals("name") ? "name" + value() : random.nextInt(4) == 0 ? null : value()));
                }
            }
        }
        try (Vicinity world = newRun()) {
            world.streaming()
                    .configure(new Settings()
                            .cellSize(pick(List.of(32.0, 64.0, 100.0)))
                            .gridOrigin(pick(List.of(0.0, 0.0, 20.5)), pick(List.of(0.0, 0.0, -300.0))));
            world.streaming().setLayer(pick(LAYERS), new LayerSettings().level(random.nextInt(2)));
            List<Thing> roots = new ArrayList<>(content.values());
            roots.removeIf(thing -> thing.parent() != null);
            Collections.shuffle(roots, random);
            roots.forEach(
                    root -> world.streaming().add(List.of(root.record(content)), new Filing().layer(root.layer())));
            releases++;
            world.streaming()
                    .bake(
                            worldFile(releases),
                            releases == 1 ? new BakeOptions() : new BakeOptions().previous(worldFile(releases - 1)));
        }
    }

    private Thing placedAnywhere(Thing thing) {
        Thing parent = content.isEmpty() ? null : pick(content.values());
        return parent == null || random.nextBoolean() || parent.isAtOrBelow(thing.key(), content)
                ? thing.placed(null, place(), pick(LAYERS))
                : thing.placed(parent.key(), place(), null);
    }

    private void play(Vicinity world, StreamingPoint source) {
        for (int actions = random.nextInt(5, 30);
                actions > 0 && !world.entities().findAll("*").isEmpty();
                actions--) {
            Entity entity = pick(world.entities().findAll("*"));
            Entity other = pick(world.entities().findAll("*"));
            Map<String, Thing> things = observe(world);
            switch (random.nextInt(14)) {
                case 0 -> entity.destroy();
                case 1, 2 -> entity.setPosition(place(), 0, 0);
                case 3, 4 ->
                    entity.setParent(
                            things.get(other.key()).isAtOrBelow(entity.key(), things) ? entity.parent() : other);
                case 5 -> entity.setParent(null);
                case 6 -> {
                    entity.setParent(null);
                    world.streaming().detach(List.of(entity));
                    world.streaming().capture(List.of(entity), new Filing().layer(pick(LAYERS)));
                }
                case 7 ->
                    world.entities()
                            .spawn(
                                    new Thing("spawned" + names++, null, place(), null, Map.of("name", "loot"))
                                            .record(Map.of()),
                                    entity,
                                    false);
                case 8 -> entity.setName("name" + value());
                case 9, 10 -> entity.setAttribute(pick(List.of("a", "b")), random.nextInt(4) == 0 ? null : value());
                case 11, 12 -> entity.component(Thing.TYPE).set(pick(List.of("c", "d")), value());
                default -> {
                    for (double x : new double[] {1e6, 0}) {
                        source.setPosition(new Vector3d(x, 0, 0));
                        world.streaming().flush();
                    }
                }
            }
            world.streaming().flush();
        }
    }

    private static Map<String, Thing> observe(Vicinity world) {
        Map<String, Thing> things = new TreeMap<>();
        world.entities().findAll("*").forEach(entity -> things.put(entity.key(), Thing.of(entity, world.streaming())));
        return things;
    }

    private static Stream<String> keysIn(EntityRecord record) {
        return Stream.concat(Stream.of(record.key()), record.children().stream().flatMap(RandomPatchesTest::keysIn));
    }

    private static Vicinity newRun() {
        Vicinity world = new Vicinity(ASSETS);
        world.entities().define(new ComponentType(Thing.TYPE, Table.of("c", false, "d", false)));
        return world;
    }

    private Path worldFile(int release) {
        return folder.resolve(release + ".world");
    }

    private void put(Thing thing) {
        content.put(thing.key(), thing);
    }

    private double place() {
        return random.nextInt(-150, 150);
    }

    private Double value() {
        return (double) random.nextInt(5);
    }

    private <T> T pick(Collection<T> choices) {
        return List.copyOf(choices).get(random.nextInt(choices.size()));
    }
}
