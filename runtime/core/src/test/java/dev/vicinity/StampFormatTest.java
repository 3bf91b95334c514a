package dev.vicinity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.WorldInfo;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.inspect.Difference;
import dev.vicinity.internal.inspect.WorldDiff;
import dev.vicinity.internal.json.StampFiles;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.internal.stamp.StampTables;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The section {@code stamps}, in a world file, a save and an export. */
class StampFormatTest {
    private static final Path RESOURCES = Path.of("src", "test", "resources");
    private static final Path FIXTURES = RESOURCES.resolve("formats");
    private static final Path EXPORT = RESOURCES.resolve("export-v3-stamps");
    private static final String HASH = "155faf980917cd22834bafbf3670469598982dc17eec1886ee1bd913f1925c4e";

    private static final Stamp SQUARE =
            new Stamp.Flatten(new Stamp.Outline(10, 0, 20, 0, 40, 25.5, 30), 12.0, 8, "#a08060");
    private static final Stamp LANE =
            new Stamp.Road(List.of(new Stamp.Point(-900, null, 0), new Stamp.Point(10, 12.0, 20)));
    private static final Stamp CAVE = new Stamp.Hole(Stamp.Outline.disc(30, 5, 4));
    private static final Stamp WELL = new Stamp.Hole(Stamp.Outline.disc(0, 0, 1));

    @AutoClose
    private final Rig rig = new Rig();

    private final StampBook book = book(rig);

    @TempDir
    private Path folder;

    @Test
    void theKeptFilesOpenAndTheirExportBakesToTheSameHash() throws IOException {
        check(FIXTURES.resolve("v3-stamps.world"), FIXTURES.resolve("v3-stamps.save"));
        assertThat(bake(EXPORT)).isEqualTo(HASH);
    }

    /** {@code -Dfixtures=DIR} keeps the files. */
    @Test
    void theSameInputStillBakesToTheSameHash() throws IOException {
        Path into = Path.of(System.getProperty("fixtures", folder.toString()));
        Stream.of(SQUARE, LANE, CAVE).forEach(book::make);
        rig.streaming.bake(into.resolve("v3-stamps.world"));
        try (Rig game = new Rig()) {
            StampBook played = book(game);
            game.streaming.open(into.resolve("v3-stamps.world"));
            played.make(WELL);
            played.endFrame();
            played.remove(played.all().get(1).id());
            played.set(played.all().get(0).id(), LANE);
            played.make(new Stamp.Flatten(Stamp.Outline.disc(5, 5, 5)));
            game.streaming.save(into.resolve("v3-stamps.save"));
        }
        export(into.resolve("v3-stamps.world"), into.resolve("export-v3-stamps"));
        check(into.resolve("v3-stamps.world"), into.resolve("v3-stamps.save"));
        for (String file : List.of("world.json", "_stamps/0_0.json", "_stamps/-2_0.json")) {
            assertThat(into.resolve("export-v3-stamps").resolve(file)).hasSameTextualContentAs(EXPORT.resolve(file));
        }
    }

    @Test
    void onlyFilesWithStampsNeedTheSection() throws IOException {
        String bare = rig.streaming.bake(folder.resolve("a.world")).contentHash();
        export(folder.resolve("a.world"), folder.resolve("map"));
        assertThat(StampFiles.declaredIn(Files.readString(folder.resolve("map/world.json")), true))
                .isEqualToNormalizingNewlines(Files.readString(EXPORT.resolve("world.json")));

        book.remove(book.make(CAVE).id);
        assertThat(rig.streaming.bake(folder.resolve("a.world")).contentHash()).isEqualTo(bare);
        rig.streaming.open(FIXTURES.resolve("v3-stamps.world"));
        rig.streaming.save(folder.resolve("a.save"));
        try (ContentFile world = new ContentFile(folder.resolve("a.world"), FileKind.WORLD);
                ContentFile save = new ContentFile(folder.resolve("a.save"), FileKind.SAVE)) {
            assertThat(world.sectionNames()).doesNotContain("stamps");
            assertThat(save.sectionNames()).doesNotContain("stamps");
        }
    }

    @Test
    void anExportKeepsAnEditByHandUntilItIsBakedAndDropsTheFileOfAnEmptiedSquare() throws IOException {
        Path map = folder.resolve("map");
        export(FIXTURES.resolve("v3-stamps.world"), map);
        Files.writeString(
                map.resolve("_stamps/-2_0.json"),
                "{\"stamps\": [{\"kind\": \"hole\", \"position\": [0, 0], \"radius\": 1}]}");
        assertThatThrownBy(() -> export(FIXTURES.resolve("v3-stamps.world"), map))
                .hasMessageContaining("-2_0.json would be overwritten");

        assertThat(bake(map)).isNotEqualTo(HASH);
        export(folder.resolve("again.world"), map);
        assertThat(StampFiles.filesIn(map)).containsExactly("_stamps/0_0.json");
        assertThat(StampFiles.parse("", Files.readAllBytes(map.resolve("_stamps/0_0.json"))))
                .extracting(StoredStamp::stamp)
                .containsExactlyInAnyOrder(SQUARE, CAVE, WELL);
        try (ContentFile before = new ContentFile(FIXTURES.resolve("v3-stamps.world"), FileKind.WORLD);
                ContentFile after = new ContentFile(folder.resolve("again.world"), FileKind.WORLD);
                WorldDiff diff = new WorldDiff(before, after)) {
            assertThat(diff.settings())
                    .extracting(Difference.Change::property)
                    .containsExactlyInAnyOrder("stamps." + StampTables.idOf(LANE), "stamps." + StampTables.idOf(WELL));
        }

        Files.copy(map.resolve("_stamps/0_0.json"), map.resolve("_stamps/7_7.json"));
        assertThatThrownBy(() -> bake(map)).hasMessageContainingAll("0_0.json", "7_7.json", "two stamps have the id");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {"kind": "hole", "position": [0, 0], "radius": -1}; f.json:2: stamps[0].radius: expected a number above 0
            {"kind": "pit"}; stamps[0].kind: unknown kind
            {"kind": "road", "points": [[0, 0], [1, "a"]]}; stamps[0].points[1].z: expected a finite number
            {"kind": "hole", "position": [0, 0], "size": 2, "order": 1.5}; stamps[0].order: expected a whole number
            {"kind": "hole", "position": [0, 0], "size": 2, "id": "../A"}; stamps[0].id: expected at most 40
            <<<<<<< ours; f.json:2
            """)
    void aFaultNamesItsFileLineAndField(String stamp, String message) {
        assertThatThrownBy(() -> StampFiles.parse("f.json", ("{\"stamps\": [\n" + stamp + "\n]}").getBytes(UTF_8)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private String bake(Path export) throws IOException {
        try (Rig other = new Rig()) {
            return new Bakery(other.world, folder.resolve("again.world"))
                    .addJson(export)
                    .bake()
                    .contentHash();
        }
    }

    private static void export(Path world, Path into) throws IOException {
        try (WorldFile file = new WorldFile(world)) {
            file.export(into);
        }
    }

    private static StampBook book(Rig rig) {
        return rig.world.module(StampBook.class, host -> host.entities().stamps);
    }

    private static void check(Path world, Path save) throws IOException {
        try (Rig rig = new Rig();
                WorldFile file = new WorldFile(world)) {
            assertThat(file.verify().faults()).isEmpty();
            assertThat(file.info().stamps()).isEqualTo(new WorldInfo.Stamps(1, 1, 1));
            rig.streaming.open(world);
            assertThat(rig.streaming.contentHash()).isEqualTo(HASH);
            assertThat(book(rig).all()).extracting(StoredStamp::stamp).containsExactly(SQUARE, LANE, CAVE);
            rig.streaming.restore(save);
            assertThat(book(rig).all())
                    .extracting(StoredStamp::stamp)
                    .containsExactly(LANE, CAVE, WELL, new Stamp.Flatten(Stamp.Outline.disc(5, 5, 5)));
        }
    }
}
