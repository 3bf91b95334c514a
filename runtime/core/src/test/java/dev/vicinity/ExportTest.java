package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.WorldInfo;
import dev.vicinity.option.ProxyOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** World files as folders of JSON, and back. */
class ExportTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/export-v1");

    @TempDir
    private Path folder;

    private Path bake(Path export, String name) throws IOException {
        try (Rig rig = new Rig()) {
            new Bakery(rig.world, folder.resolve(name)).addJson(export).bake();
        }
        return folder.resolve(name);
    }

    private WorldInfo export(Path world, String name) throws IOException {
        try (WorldFile file = new WorldFile(world)) {
            file.export(folder.resolve(name));
            return file.verify();
        }
    }

    static Map<String, String> texts(Path root) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !root.relativize(file).startsWith(".vicinity-export"))
                    .toList()) {
                texts.put(root.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
        return texts;
    }

    private Path editable() throws IOException {
        export(bake(VERSION_1, "v1.world"), "out");
        return folder.resolve("out");
    }

    static void edit(Path file, String from, String to) throws IOException {
        assertThat(file).content().contains(from);
        Files.writeString(file, Files.readString(file).replace(from, to));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void anyWorldComesBackTheSame(long seed) throws IOException {
        try (Rig rig = new Rig()) {
            RandomWorld.fill(rig, seed);
            rig.streaming.bake(folder.resolve("first.world"));
        }
        WorldInfo first = export(folder.resolve("first.world"), "first");
        WorldInfo second = export(bake(folder.resolve("first"), "second.world"), "second");
        assertThat(second).isEqualTo(first);
        assertThat(texts(folder.resolve("second"))).isEqualTo(texts(folder.resolve("first")));
        assertThat(texts(folder.resolve("first")).keySet().stream().map(name -> name.toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates()
                .allMatch(name -> name.matches("world.json|[a-z0-9_+]{1,60}/[^/]+"));
    }

    @Test
    void versionOneIsReadAndWrittenAsItWasButForTheVersion() throws IOException {
        WorldInfo info = export(bake(VERSION_1, "v1.world"), "out");
        assertThat(info.contentHash()).isEqualTo("2d5ebbd43d0583ee21cb60ce640b549afdd99ee36f68c10335b575850dcd2cbb");
        assertThat(info.totals().proxies()).isEqualTo(2);
        Map<String, String> expected = texts(VERSION_1);
        expected.put("world.json", expected.get("world.json").replace("\"version\": 1", "\"version\": 3"));
        assertThat(texts(folder.resolve("out"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @EnumSource(ProxyOptions.Granularity.class)
    void whatIsMeasuredFromTheGroundComesBackTheSame(ProxyOptions.Granularity granularity) throws IOException {
        String records = """
                [{ "name": "mill", "position": [0, 2, 0], "onGround": true },
                 { "name": "cloud", "position": [1, 90, 0], "onGround": false },
                 { "name": "fence", "position": [100, 0, 0], "children": [{ "name": "post", "onGround": true }] },
                 { "name": "balloon", "position": [200, 50, 0] }]
                """;
        Path world = folder.resolve("first.world");
        try (Rig rig = new Rig()) {
            rig.streaming.deriveProxies(new ProxyOptions().granularity(granularity));
            new Bakery(rig.world, world)
                    .addJson(Files.writeString(folder.resolve("farm.json"), records))
                    .bake();
        }
        WorldInfo first = export(world, "first");
        WorldInfo second = export(bake(folder.resolve("first"), "second.world"), "second");

        assertThat(first.faults()).isEmpty();
        assertThat(first.totals().proxies()).isEqualTo(3);
        assertThat(second).isEqualTo(first);
        assertThat(texts(folder.resolve("second"))).isEqualTo(texts(folder.resolve("first")));
        assertThat(String.join("", texts(folder.resolve("second")).values()).lines())
                .filteredOn(line -> line.contains("\"onGround\":true"))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("mill"),
                        line -> assertThat(line).contains("post"));
    }

    @Test
    void aNewRecordTakesNoIdThatAHandleStillHolds() throws IOException {
        Path out = editable();
        Files.writeString(out.resolve("town/3_0.json"), "{\"groups\": [{\"name\": \"New\", \"position\": [100]}]}");
        Map<String, String> before = texts(out);
        export(bake(out, "edited.world"), "out");
        assertThat(out.resolve("town/3_0.json"))
                .content()
                .contains("\"name\":\"New\"")
                .doesNotContain("35184372088835");
        before.remove("town/3_0.json");
        assertThat(texts(out)).containsAllEntriesOf(before);
    }

    @Test
    void anExportOverAnotherRemovesOnlyWhatIsStale() throws IOException {
        Path out = editable();
        Files.writeString(out.resolve("town/notes.json"), "mine");
        Files.writeString(Files.createDirectory(out.resolve("art")).resolve("0_0.json"), "mine");
        try (Rig rig = new Rig()) {
            rig.streaming.add(List.of(Rig.rock("rock", -1, 0)));
            rig.streaming.bake(folder.resolve("other.world"));
        }
        export(folder.resolve("other.world"), "out");
        assertThat(texts(out))
                .containsOnlyKeys(
                        "world.json", "default/layer.json", "default/-1_0.json", "town/notes.json", "art/0_0.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            notes.txt  | mine                                        | is not empty
            world.json | {"name": "mine"}                            | is not that of a Vicinity export
            world.json | {"format": "vicinity-export", "version": 4} | needs a newer Vicinity
            """)
    void anyOtherFolderIsLeftAsItIs(String file, String text, String cause) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("out")).resolve(file), text);
        assertThatThrownBy(this::editable).hasMessageContaining(cause);
        assertThat(texts(folder.resolve("out"))).isEqualTo(Map.of(file, text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            world.json      | "version": 3   | "new": [], "version": 4          | needs a newer Vicinity
            world.json      | "version": 3   | "unfinished": true, "version": 3 | stopped partway
            town/3_0.json   | 35184372088835 | 35184372088833                   | 3_0.json:2: groups[0].id: an earlier record has the id
            town/0_0.json   | ], "proxy"     | <<<<<<< HEAD                     | 0_0.json:3: not valid JSON
            town/layer.json | "group"        | "grup"                           | layer.json:4: deriveProxies.granularity: unknown granularity "grup"; did you mean "group"
            """)
    void aBadEditIsRefusedWithItsPlace(String file, String from, String to, String cause) throws IOException {
        Path out = editable();
        edit(out.resolve(file), from, to);
        assertThatThrownBy(() -> bake(out, "bad.world")).hasMessageContaining(cause);
        assertThat(folder.resolve("bad.world")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UPDATE cells SET checksum = 1 WHERE x = 3 | cell 3:0 of layer "town": bad data: the checksum
            DELETE FROM cells WHERE x = 3             | cell 3:0 of layer "town"
            UPDATE proxies SET size = 1 WHERE x = 0   | cell 0:0 of layer "town"
            UPDATE pages SET checksum = 1 WHERE x = 0 | page 0:0 of the manifest
            DELETE FROM pages WHERE x = -1            | does not add up
            DELETE FROM ids WHERE x = 3               | the index of ids
            UPDATE sections SET (size, checksum, data) = (SELECT size, checksum, data FROM other.sections WHERE name = 'header') WHERE name = 'header' | does not have the hash
            """)
    void verifyNamesTheDamageAndExportWritesNothing(String damage, String fault) throws Exception {
        Path out = editable();
        edit(out.resolve("town/3_0.json"), "Door", "Gate");
        Path other = bake(out, "other.world");
        Path world = folder.resolve("v1.world");
        try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + world);
                Statement sql = file.createStatement()) {
            sql.execute("ATTACH '" + other + "' AS other");
            sql.execute(damage);
        }
        try (WorldFile file = new WorldFile(world)) {
            assertThat(file.verify().faults()).singleElement().asString().contains(fault);
            assertThatThrownBy(() -> file.export(folder.resolve("none"))).hasMessageContaining(fault);
        }
        assertThat(folder.resolve("none")).doesNotExist();
    }
}
