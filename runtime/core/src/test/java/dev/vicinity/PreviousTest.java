package dev.vicinity;

import static dev.vicinity.Rig.rock;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Bakes with a previous release. The attribute "is" says who an entity really is, and each bake checks its id against that. */
class PreviousTest {
    private static final Path FIXTURES = Path.of("src", "test", "resources", "formats");

    @TempDir
    private Path folder;

    /** Who each id has named, in any release. */
    private final Map<Long, Object> named = new HashMap<>();

    private Path last = Path.of("");
    private int releases;

    @Test
    void keysHoldThroughAnyChangeButOneThatWasDeletedComesBackAsNew() {
        release(keyed("chest", 10), keyed("shed", 20));
        long shed = idOf("shed");
        assertThat(counts(patch(
                        keyed("well", 10),
                        rock("trunk", 900, 5).withKey("chest").withAttribute("is", "chest"))))
                .containsExactly(1L, 1L, 1L, 0L);
        assertThat(counts(patch(keyed("chest", 10), keyed("shed", 20)))).containsExactly(1L, 1L, 1L, 0L);
        assertThat(idOf("shed")).isNotEqualTo(shed);
        try (WorldFile file = new WorldFile(last)) {
            assertThat(file.ancestors()).hasSize(2);
        }
    }

    @Test
    void aChildsKeyCountsUnderItsParentAndElsewhereOnlyIfItIsTheOnlyOne() {
        release(
                keyed("a", 0, part("door", "a door"), part("bell", "bell"), part("vane", "vane")),
                keyed("b", 50, part("door", "b door")),
                keyed("c", 90),
                keyed("cart", 70, part("wheel", "wheel")));
        Baked baked = patch(
                keyed("b", 0, part("bell", "bell"), part("door", "b door"), keyed("cart", 1, part("wheel", "wheel"))),
                keyed("a", 50),
                keyed("c", 90, part("door", "c door")),
                keyed("vane", 300));
        assertThat(counts(baked)).containsExactly(8L, 1L, 1L, 1L);
        assertThat(baked.doubts()).singleElement().extracting(Baked.Doubt::path).isEqualTo("c/door");
    }

    @Test
    void contentMatchesByItsPlaceOrAsTheOnlyOneOfItsNameAndTheRestIsDoubtful() {
        EntityRecord lamp = plain("lamp", "lamp", 1);
        release(
                plain("post", 1, 10),
                plain("post", 2, 20),
                plain("post", 3, 30),
                plain("mill", 4, 40).withChildren(List.of(lamp)),
                plain("hut", 5, 50));
        Baked baked = patch(
                plain("post", 6, 31).withChildren(List.of(plain("sign", 7, 0))),
                plain("post", 2, 20).withAttribute("paint", "red").scaled(2, 2, 2),
                plain("mill", 4, 900),
                plain("hut", 5, 50).withKey("hut").withChildren(List.of(lamp)),
                plain("post", 1, 10));
        assertThat(counts(baked)).containsExactly(5L, 2L, 1L, 2L);
        assertThat(baked.doubts())
                .singleElement()
                .satisfies(doubt -> assertThat(doubt.position().x()).isEqualTo(31));
    }

    @Test
    void aReplacedKeyMakesAnotherEntityOfAllItsPartsWithNoDoubt() {
        release(rock("house", 0, 0).withKey("old").withChildren(List.of(rock("wall", 0, 0), rock("wall", 1, 0))));
        assertThat(counts(patch(rock("house", 0, 0)
                        .withKey("new")
                        .withChildren(List.of(rock("wall", 0, 0), rock("wall", 1, 0))))))
                .containsExactly(0L, 3L, 3L, 0L);
    }

    @Test
    void aBareChildIsNotTakenForAnotherJustBecauseNeitherHasAPosition() {
        release(keyed(
                "house",
                0,
                EntityRecord.named("lamp"),
                EntityRecord.named("exit").at(1, 0, 0)));
        Baked baked = patch(keyed(
                "house",
                0,
                EntityRecord.named("chimney"),
                EntityRecord.named("way out").at(1, 0, 0)));
        assertThat(baked.doubts()).extracting(Baked.Doubt::name).containsExactly("way out");
    }

    @Test
    void copiesInOnePlaceAreKeptOnlyWhileThereAreAsMany() {
        EntityRecord coin = rock("coin", 5, 5);
        String hash = release(coin, coin, coin).contentHash();
        assertThat(patch(coin, coin, coin).contentHash()).isEqualTo(hash);
        assertThat(counts(patch(coin, coin))).containsExactly(0L, 2L, 3L, 2L);
    }

    @Test
    void handlesFollowTheirEntitiesAndUnchangedContentKeepsItsHash() {
        Function<Boolean, Consumer<Rig>> town = grown -> rig -> {
            if (grown) {
                rig.streaming.add(List.of(plain("first", "first", -500)));
            }
            Entity gone = rig.entities.spawn(EntityRecord.named("gone"));
            gone.destroy();
            long gate =
                    rig.streaming.add(List.of(plain("gate", "gate", 700))).ids().get(0);
            rig.streaming.add(List.of(plain("lever", "lever", 0)
                    .withAttribute("opens", new EntityRef(gate))
                    .withAttribute("lost", gone)));
            rig.streaming.scatter(
                    "woods", new Scatter(rock("tree", 0, 0), 0.01), new GeneratorOptions().area(0, 0, 128, 64));
        };
        String hash = bake(false, town.apply(false)).contentHash();
        assertThat(bake(true, town.apply(false)).contentHash()).isEqualTo(hash);
        Baked grown = bake(true, town.apply(true));
        assertThat(grown.added()).isOne();
        assertThat(bake(true, town.apply(true)).contentHash()).isEqualTo(grown.contentHash());
        Table lever = entities(last).get(idOf("lever")).attributes();
        assertThat(lever.get("opens")).isEqualTo(new EntityRef(idOf("gate")));
        assertThat(entities(last)).doesNotContainKey(((EntityRef) lever.get("lost")).id());
    }

    @Test
    void theCellSizeTheWrapAndTheLayersMayChange() {
        List<EntityRecord> posts = List.of(plain("post", 1, -30), plain("post", 2, 100), plain("post", 3, 1500));
        release(posts.toArray(EntityRecord[]::new));
        assertThat(bake(true, rig -> {
                            rig.streaming.configure(new Settings().cellSize(32).wrap(1024, 1024));
                            rig.streaming.add(posts, new Filing().layer("props"));
                        })
                        .kept())
                .isEqualTo(3);
        assertThat(patch(posts.toArray(EntityRecord[]::new)).kept()).isEqualTo(3);
    }

    @Test
    void theIdsOfAnOpenWorldCountOnlyIfItIsOfTheSameLineage() {
        release(plain("post", 1, 10), plain("post", 2, 20));
        Path first = last;
        assertThat(counts(bake(true, rig -> {
                    rig.streaming.open(first);
                    Plain.everything(rig.world);
                    rig.entities
                            .findAll("post")
                            .forEach(post -> post.setPosition(post.position().add(1, 0, 0)));
                })))
                .containsExactly(2L, 0L, 0L, 0L);
        Path stranger = folder.resolve("stranger.world");
        try (Rig rig = new Rig()) {
            rig.streaming.add(List.of(plain("post", 3, 1), plain("post", 1, 11), plain("post", 2, 21)));
            rig.streaming.bake(stranger);
        }
        assertThat(counts(bake(true, rig -> rig.streaming.open(stranger)))).containsExactly(2L, 1L, 0L, 0L);
        try (WorldFile file = new WorldFile(last);
                WorldFile other = new WorldFile(stranger)) {
            assertThat(file.ancestors()).hasSize(2).doesNotContain(other.contentHash());
        }
    }

    @Test
    void anExportsIdComesFirstUnlessAnEarlierReleaseHasUsedItUp() throws IOException {
        release(plain("post", 1, 10), plain("post", 2, 20), plain("shed", 3, 30));
        String record = "{\"id\": %d, \"name\": \"post\", \"position\": [%d], \"attributes\": {\"is\": %d}}\n";
        long[] ids = {idOf(1.0), idOf(2.0), idOf(3.0)};
        String swapped = record.formatted(ids[0], 20, 1) + record.formatted(ids[1], 10, 2);
        assertThat(counts(patchFromJson(swapped))).containsExactly(2L, 0L, 1L, 0L);
        assertThat(counts(patchFromJson(swapped + record.formatted(ids[2], 30, 4))))
                .containsExactly(2L, 1L, 0L, 0L);
    }

    /** An editor gives ids of its own, which may lie below those that a release has used. */
    @Test
    void anIdThatAPatchHasReplacedStillNamesItsEntityInLaterPatches() throws IOException {
        long low = Ids.FIRST_BAKED + (1L << 26);
        long high = Ids.FIRST_BAKED + (1L << 42) + 77;
        release(plain("post", 1, 10));
        long first = idOf(1.0);
        String posts = post(first, 10, 1) + post(high, 20, 2);
        assertThat(counts(patchFromJson(posts))).containsExactly(1L, 1L, 0L, 0L);
        assertThat(idOf(2.0)).isEqualTo(high);

        assertThat(counts(patchFromJson(posts + post(low, 30, 3) + post(low + 1, 40, 4))))
                .containsExactly(2L, 2L, 0L, 0L);
        List<Long> ids = List.of(idOf(3.0), idOf(4.0));
        for (int x : new int[] {40, 500}) {
            assertThat(counts(patchFromJson(posts + post(low, x, 3) + post(low + 1, x - 10, 4))))
                    .containsExactly(4L, 0L, 0L, 0L);
            assertThat(List.of(idOf(3.0), idOf(4.0))).isEqualTo(ids);
        }
    }

    @Test
    void aRecordThatGainsAnIdAfterItsReleaseIsKnownByItFromThenOn() throws IOException {
        release();
        patchFromJson((post(0, 10, 1) + post(0, 20, 2)).replace("\"id\": 0, ", ""));
        long given = Ids.FIRST_BAKED + (1L << 42);
        assertThat(counts(patchFromJson(post(given, 10, 1) + post(given + 9, 20, 2))))
                .containsExactly(2L, 0L, 0L, 0L);
        assertThat(counts(patchFromJson(post(given, 20, 1) + post(given + 9, 90, 2))))
                .containsExactly(2L, 0L, 0L, 0L);
    }

    @Test
    void theIdsOfAnotherLineagesExportAreFoundOut() throws IOException {
        release(keyed("a", 1), keyed("b", 2), keyed("c", 3), keyed("d", 4));
        try (Rig rig = new Rig()) {
            rig.streaming.add(List.of(keyed("new", 0), keyed("a", 1), keyed("b", 2), keyed("c", 3), keyed("d", 4)));
            rig.streaming.bake(folder.resolve("stranger.world"));
        }
        try (WorldFile file = new WorldFile(folder.resolve("stranger.world"))) {
            file.export(folder.resolve("map"));
        }
        assertThat(counts(patchFrom(folder.resolve("map")))).containsExactly(4L, 1L, 0L, 0L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1.world", "v2.world", "v2-captured.world"})
    void aWorldOfAnEarlierFormatIsMatchedByContent(String fixture) throws IOException {
        last = FIXTURES.resolve(fixture);
        long entities = entities(last).size();
        try (WorldFile file = new WorldFile(last)) {
            file.export(folder.resolve("map"));
        }
        try (Stream<Path> files = Files.walk(folder.resolve("map"))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".json")).toList()) {
                Files.writeString(file, Files.readString(file).replaceAll("\"id\":\\d+,?", ""));
            }
        }
        assertThat(counts(patchFrom(folder.resolve("map")))).containsExactly(entities, 0L, 0L, 0L);
    }

    @Test
    void aHandleWorksInEveryReleaseThatHasItsEntity() {
        release(keyed("chest", 10), keyed("shed", 20));
        Path first = last;
        patch(keyed("chest", 30), keyed("well", 40));
        Path second = last;
        patch(keyed("well", 40), keyed("chest", 50));
        for (List<Path> order :
                List.of(List.of(first, last, second), List.of(last, first, second), List.of(second, last, first))) {
            try (Rig rig = new Rig()) {
                rig.source(0, 0);
                Set<Entity> chests = new HashSet<>();
                for (Path world : order) {
                    rig.streaming.open(world);
                    rig.streaming.flush();
                    chests.add(rig.entities.find("chest"));
                    assertThat(chests).singleElement().matches(Entity::exists);
                    rig.streaming.close();
                }
            }
        }
    }

    @Test
    void aDamagedPreviousIsNamedWithThePlaceAndNothingChanges() throws Exception {
        release(keyed("chest", 10), keyed("shed", 200));
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + last);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("UPDATE cells SET checksum = checksum + 1 WHERE x = 3");
        }
        byte[] before = Files.readAllBytes(last);
        try (Rig rig = new Rig()) {
            rig.streaming.add(List.of(keyed("chest", 10)));
            assertThatThrownBy(() -> rig.streaming.bake(last, new BakeOptions().previous(last)))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith("\"0.world\" is damaged: cell 3:0 of layer \"default\": ");
            assertThatThrownBy(() -> rig.streaming.bake(last, new BakeOptions().previous(folder.resolve("no.world"))))
                    .hasMessageContaining("no.world");
        }
        assertThat(last).hasBinaryContent(before);
        assertThat(Plain.workingFiles(folder)).isEmpty();
    }

    @Test
    void noIdNamesTwoEntitiesInRandomReleases() {
        Random random = new Random(14);
        List<Integer> town = new ArrayList<>();
        for (int release = 0, next = 0; release < 25; release++) {
            town.removeIf(who -> random.nextInt(5) == 0);
            long survivors = town.size();
            for (int i = random.nextInt(12); i > 0; i--) {
                town.add(next++);
            }
            Collections.shuffle(town, random);
            List<EntityRecord> records = new ArrayList<>();
            for (int who : town) {
                // Posts stay where they are. The others go anywhere, and under anything that is no post.
                EntityRecord record =
                        who % 3 == 0 ? plain("post", who, who * 7) : plain("thing " + who, who, random.nextInt(999));
                record = who % 3 == 1 ? plain("crate", who, random.nextInt(999)).withKey("crate " + who) : record;
                boolean adopts = who % 3 != 0
                        && !records.isEmpty()
                        && random.nextBoolean()
                        && !records.get(records.size() - 1).name().equals("post");
                records.add(adopts ? record.withChildren(List.of(records.remove(records.size() - 1))) : record);
            }
            Baked baked = bake(release > 0, rig -> {
                rig.streaming.configure(new Settings().cellSize(16 << random.nextInt(4)));
                rig.streaming.add(records);
            });
            assertThat(baked.kept()).as("release %d", release).isEqualTo(survivors);
        }
    }

    @Test
    void aWorldTooLargeForTheHeapsShareIsMatchedOverItself() {
        Path world = folder.resolve("large.world");
        for (int extra = 0; extra < 2; extra++) {
            try (Rig rig = new Rig()) {
                rig.streaming.add(IntStream.range(-extra, 70_000)
                        .mapToObj(i -> rock("post", i % 300, i * 0.01))
                        .toList());
                Baked baked =
                        rig.streaming.bake(world, extra == 0 ? new BakeOptions() : new BakeOptions().previous(world));
                assertThat(counts(baked)).containsExactly(70_000L * extra, (long) extra, 0L, 0L);
            }
        }
    }

    private static EntityRecord plain(String name, Object who, double x) {
        return rock(name, x, 0).withAttribute("is", who);
    }

    private static EntityRecord keyed(String key, double x, EntityRecord... children) {
        return plain(key, key, x).withKey(key).withChildren(List.of(children));
    }

    private static String post(long id, int x, int who) {
        return "{\"id\": %d, \"name\": \"post\", \"position\": [%d], \"attributes\": {\"is\": %d}}\n"
                .formatted(id, x, who);
    }

    private static EntityRecord part(String key, String who) {
        return plain(key, who, 0).withKey(key);
    }

    private static List<Long> counts(Baked baked) {
        return List.of(baked.kept(), baked.added(), baked.removed(), baked.doubtful());
    }

    private Baked release(EntityRecord... records) {
        return bake(false, rig -> rig.streaming.add(List.of(records)));
    }

    private Baked patch(EntityRecord... records) {
        return bake(true, rig -> rig.streaming.add(List.of(records)));
    }

    private Baked bake(boolean follows, Consumer<Rig> content) {
        Path path = folder.resolve(releases++ + ".world");
        try (Rig rig = new Rig()) {
            content.accept(rig);
            return checked(
                    path, rig.streaming.bake(path, follows ? new BakeOptions().previous(last) : new BakeOptions()));
        }
    }

    private Baked patchFromJson(String lines) throws IOException {
        return patchFrom(Files.writeString(folder.resolve("town.jsonl"), lines));
    }

    private Baked patchFrom(Path input) throws IOException {
        Path path = folder.resolve(releases++ + ".world");
        try (Rig rig = new Rig()) {
            return checked(
                    path,
                    new Bakery(rig.world, path).previous(last).addJson(input).bake());
        }
    }

    private Baked checked(Path path, Baked baked) {
        last = path;
        entities(path).forEach((id, record) -> {
            Object who = Objects.requireNonNullElse(record.attributes().get("is"), record.name());
            assertThat(named.computeIfAbsent(id, unused -> who))
                    .as("the id %d", id)
                    .isEqualTo(who);
        });
        return baked;
    }

    private long idOf(Object who) {
        return entities(last).keySet().stream()
                .filter(id -> who.equals(named.get(id)))
                .findAny()
                .orElseThrow();
    }

    private static Map<Long, EntityRecord> entities(Path world) {
        Map<Long, EntityRecord> byId = new HashMap<>();
        try (ContentFile file = new ContentFile(world, FileKind.WORLD)) {
            for (int i = 0; i < file.header().layers().size(); i++) {
                int layer = i;
                file.forEachLine(
                        layer,
                        line -> file.entries(layer, line.key())
                                .forEach(entry -> list(
                                        new RecordReader().group(entry),
                                        Arrays.stream(entry.ids()).iterator(),
                                        byId)));
            }
        }
        return byId;
    }

    private static void list(EntityRecord record, Iterator<Long> ids, Map<Long, EntityRecord> byId) {
        assertThat(byId.put(ids.next(), record)).isNull();
        record.children().forEach(child -> list(child, ids, byId));
    }
}
