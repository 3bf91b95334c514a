package dev.vicinity;

import static dev.vicinity.ExportTest.edit;
import static dev.vicinity.ExportTest.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Exporting over an export that somebody works in. The first world has the cells 0:0 to 2:0, and the second to 3:0. */
@Tag("slow")
class ExportEditsTest {
    @TempDir
    private Path folder;

    private Path out;
    private Path first;
    private Path second;

    /** Exports a world, in a process whose files cannot grow large. */
    public static void main(String[] arguments) {
        try (WorldFile world = new WorldFile(Path.of(arguments[0]))) {
            world.export(Path.of("out"));
            System.out.println("exported");
        } catch (IOException e) {
            System.out.println(e.getMessage());
        }
    }

    @BeforeEach
    void exportFirst() throws IOException {
        out = folder.resolve("out");
        first = bake("first.world", Plain.rocks(3, 1));
        second = bake("second.world", Plain.rocks(4, 2));
        export(first, false);
    }

    private Path bake(String name, List<EntityRecord> records) {
        try (Rig rig = new Rig()) {
            rig.streaming.add(records);
            rig.streaming.bake(folder.resolve(name));
        }
        return folder.resolve(name);
    }

    private Path bakeTheExport() throws IOException {
        Path more = Files.writeString(folder.resolve("more.json"), "[{\"name\": \"more\", \"position\": [1]}]");
        try (Rig rig = new Rig()) {
            new Bakery(rig.world, folder.resolve("edited.world"))
                    .addJson(out)
                    .addJson(more)
                    .bake();
        }
        return folder.resolve("edited.world");
    }

    private void export(Path world, boolean force) throws IOException {
        try (WorldFile file = new WorldFile(world)) {
            file.export(out, force);
        }
    }

    private Map<String, String> freshExportOf(Path world) throws IOException {
        Path fresh = Files.createTempDirectory(folder, "fresh");
        try (WorldFile file = new WorldFile(world)) {
            file.export(fresh);
        }
        return texts(fresh);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(out.resolve(name).getParent());
        Files.writeString(out.resolve(name), text);
    }

    private void change(String file) throws IOException {
        switch (file) {
            case "default/1_0.json" -> edit(out.resolve(file), "rock 1", "mine");
            case "default/2_0.json" -> Files.delete(out.resolve(file));
            case "default/layer.json" -> edit(out.resolve(file), "true", "false");
            case "world.json" -> edit(out.resolve(file), "64", "50");
            case "My Quests/layer.json" -> write(file, "{\"name\": \"quests\"}");
            default ->
                write(file, "{\"groups\": [{\"position\": [900], \"attributes\": {\"a\": {\"ref\": \"rock 0\"}}}]}");
        }
    }

    static Stream<String> edits() {
        return Stream.of(
                "default/1_0.json",
                "default/2_0.json",
                "default/3_0.json",
                "default/9_9.json",
                "default/layer.json",
                "world.json",
                "My Quests/layer.json");
    }

    @ParameterizedTest
    @MethodSource("edits")
    void anEditIsRefusedByNameUnlessForced(String file) throws IOException {
        change(file);
        Map<String, String> edited = texts(out);
        for (Path world : List.of(first, second)) {
            assertThatThrownBy(() -> export(world, false))
                    .hasMessageContainingAll(out.resolve(file).toString(), "--force")
                    .hasMessageNotContaining("0_0.json");
            assertThat(texts(out)).isEqualTo(edited);
        }
        export(second, true);
        assertThat(texts(out)).isEqualTo(freshExportOf(second));
    }

    @ParameterizedTest
    @MethodSource("edits")
    void anEditThatWasBakedIsNoObstacleButALaterOneIs(String file) throws IOException {
        change(file);
        Path edited = bakeTheExport();
        edit(out.resolve("default/0_0.json"), "rock 0", "later");
        assertThatThrownBy(() -> export(edited, false)).hasMessageContaining("0_0.json");
        edit(out.resolve("default/0_0.json"), "later", "rock 0");
        export(edited, false);
        assertThat(texts(out)).isEqualTo(freshExportOf(edited));
    }

    @Test
    void lineEndsAndAByteOrderMarkAreNoEdit() throws IOException {
        for (Map.Entry<String, String> file : texts(out).entrySet()) {
            write(file.getKey(), "\uFEFF" + file.getValue().replace("\n", "\r\n"));
        }
        export(second, false);
        assertThat(out.resolve("default/1_0.json"))
                .hasContent(freshExportOf(second).get("default/1_0.json"));
        export(first, false);
        assertThat(out.resolve("default/3_0.json")).doesNotExist();
    }

    @Test
    void withNoListOnlyWhatTheWorldWasNotBakedFromIsInDoubt() throws IOException {
        Path list = out.resolve(".vicinity-export/written");
        Files.delete(list);
        assertThatThrownBy(() -> export(second, false)).hasMessageContainingAll("has no list", "1_0.json");
        export(first, false);
        Files.delete(list);
        change("default/1_0.json");
        export(bakeTheExport(), false);
        assertThat(out.resolve("default/1_0.json")).content().contains("mine");
        assertThat(list.resolveSibling(".gitignore")).hasContent("*");
    }

    @Test
    void anExportThatWasKilledPartwayIsFinishedByTheNext() throws IOException {
        Path own = out.resolve(".vicinity-export");
        String earlierList = Files.readString(own.resolve("written"));
        String earlierCell = Files.readString(out.resolve("default/1_0.json"));
        export(second, false);
        Files.move(own.resolve("written"), own.resolve("writing"));
        write(".vicinity-export/written", earlierList);
        write(".vicinity-export/drafts/3.new", "{");
        write("default/1_0.json", earlierCell);
        Files.delete(out.resolve("default/2_0.json"));
        edit(out.resolve("world.json"), "{", "{\"unfinished\": true,");
        export(first, false);
        assertThat(texts(out)).isEqualTo(freshExportOf(first));
        assertThat(own.toFile().list()).containsExactlyInAnyOrder(".gitignore", "lock", "written");
    }

    @Test
    void aFailureWhileFilesAreMovedInIsUndone() throws IOException {
        write("default/3_0.json/notes.txt", "mine");
        Map<String, String> before = texts(out);
        assertThatThrownBy(() -> export(second, true)).hasMessageContainingAll("stays as it was", "3_0.json");
        assertThat(texts(out)).isEqualTo(before);
    }

    @Test
    void aDiskThatFillsLeavesTheEarlierExportWhole() throws IOException {
        assumeTrue(Files.isExecutable(Path.of("/bin/sh")), "there is no ulimit to stand in for a full disk");
        Map<String, String> before = texts(out);
        List<EntityRecord> records = new ArrayList<>(Plain.rocks(3, 2));
        records.add(Rig.rock("x".repeat(5_000_000), 900, 0));
        bake("large.world", records);
        List<String> limited = List.of("/bin/sh", "-c", "ulimit -f 4096 && exec \"$@\"", "sh");
        try (OtherProcess other = new OtherProcess(folder, limited, getClass(), "large.world")) {
            assertThat(other.nextLine()).isEqualTo("cannot export into out, which stays as it was: File too large");
        }
        assertThat(texts(out)).isEqualTo(before);
        export(second, false);
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no modes")
    void modesAndLinksAreKept() throws IOException {
        Path shared = Files.move(out.resolve("default/0_0.json"), folder.resolve("shared.json"));
        Files.createSymbolicLink(out.resolve("default/0_0.json"), shared);
        Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("r--r-----"));
        export(second, false);
        assertThat(shared).hasContent(freshExportOf(second).get("default/0_0.json"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(shared)))
                .isEqualTo("r--r-----");
    }

    @Test
    void aBakeNamesEachFileThatItSkips() throws IOException {
        List<String> skipped = List.of(
                "7_0.json",
                "default/north/7_0.json",
                "default/7_0 (copy).json",
                "default/7_0.JSON",
                "default/7_0.json~",
                "default/7_0.txt",
                "default/7_0",
                "default/houses.txt",
                "default/props.json5",
                "default/7_0.json.txt",
                "regions/west/layer.json",
                "regions/west/7_0.json");
        for (String name : skipped) {
            write(name, "{}");
        }
        write("default/.DS_Store", "");
        try (Rig rig = new Rig()) {
            new Bakery(rig.world, folder.resolve("again.world")).addJson(out).bake();
            assertThat(rig.messages().stream().map(message -> Path.of(message.split(" is not baked: ", -1)[0])))
                    .containsExactlyInAnyOrderElementsOf(
                            skipped.stream().map(out::resolve).toList());
        }
    }
}
