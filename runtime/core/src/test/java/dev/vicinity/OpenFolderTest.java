package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.store.WorkingFile;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An exported folder in the place of a world file. */
class OpenFolderTest {
    private static final String CELL = """
            {"groups": [
            {"id": 35184372088900, "key": "old", "components": {"Health": {"hearts": 2}}},
            {"key": "copy", "prefab": "guard.prefab.json", "attributes": {"friend": {"ref": "old"}}}
            ]}""";

    @TempDir
    private Path project;

    @AutoClose
    private final Rig rig = new Rig();

    private Path map;

    @BeforeEach
    void makeProject() throws IOException {
        map = project.resolve("map");
        write("map/world.json", "{\"format\": \"vicinity-export\", \"version\": 3, \"cellSize\": 32}");
        write("map/town/layer.json", "{\"name\": \"town\"}");
        write("map/town/0_0.json", CELL);
        write("guard.prefab.json", "{\"components\": {\"Health\": {\"percent\": 70}}}");
        rig.entities.locatePrefabs(project::resolve);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(project.resolve(name).getParent());
        Files.writeString(project.resolve(name), text);
    }

    private static ComponentType health() {
        return new ComponentType("Health", Table.of("percent", 100))
                .version(2)
                .onMigrate((fields, from) -> Table.of("percent", (Double) fields.get("hearts") * 20));
    }

    private void land() {
        rig.source(0, 0);
        rig.streaming.flush();
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted().toList();
        }
    }

    /** Those of this process alone, since others share the folder. */
    private static long workingFiles() throws IOException {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        WorkingFile probe = WorkingFile.create(temporary, true);
        probe.delete();
        String prefix = probe.path().getFileName().toString().substring(0, 30);
        try (Stream<Path> files = Files.list(temporary)) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .count();
        }
    }

    @Test
    void itHasTheHashOfItsBakeAndLeavesNoFile() throws IOException {
        List<Path> before = filesIn(project);
        long working = workingFiles();
        rig.streaming.open(map);
        String hash = rig.streaming.contentHash();
        assertThat(rig.streaming.config().cellSize()).isEqualTo(32);
        assertThat(rig.messages()).isEmpty();
        assertThat(workingFiles()).isEqualTo(working + 1);
        rig.streaming.close();
        assertThat(workingFiles()).isEqualTo(working);
        assertThat(filesIn(project)).isEqualTo(before);

        try (Rig other = new Rig()) {
            other.entities.locatePrefabs(project::resolve);
            assertThat(new Bakery(other.world, project.resolve("a.world"))
                            .addJson(map)
                            .bake()
                            .contentHash())
                    .isEqualTo(hash);
        }
        assertThat(Bakery.bakeFolder(rig.world, map, project.resolve("b.world"), new BakeOptions())
                        .contentHash())
                .isEqualTo(hash);
    }

    @Test
    void eachOpenReadsTheFolderAndItsPrefabsAfresh() throws IOException {
        rig.streaming.open(map);
        rig.streaming.close();
        write("guard.prefab.json", "{\"name\": \"captain\"}");
        rig.streaming.open(map);
        land();
        assertThat(rig.entities.byKey("copy").name()).isEqualTo("captain");
    }

    @Test
    void exportedFieldsAreMigratedAndAPrefabsAreNot() {
        rig.entities.define(health());
        rig.streaming.open(map);
        land();
        assertThat(rig.entities.byKey("old").component("Health").get("percent")).isEqualTo(40.0);
        assertThat(rig.entities.byKey("copy").component("Health").get("percent"))
                .isEqualTo(70.0);
    }

    @Test
    void aTypeThatComesTooLateForItsPrefabsIsRefused() {
        rig.streaming.open(map);
        assertThatThrownBy(() -> rig.entities.define(health()))
                .hasMessageContainingAll("before the folder is opened", "guard.prefab.json:1");
        rig.streaming.close();
        rig.entities.define(health());
    }

    @Test
    void aTypeMayComeLaterIfItsFieldsSayTheirVersion() throws IOException {
        write("guard.prefab.json", "{\"components\": {\"Health\": {\"percent\": 70, \"@version\": 2}}}");
        rig.streaming.open(map);
        rig.entities.define(health());
        land();
        assertThat(rig.entities.byKey("old").component("Health").get("percent")).isEqualTo(40.0);
        assertThat(rig.entities.byKey("copy").component("Health").get("percent"))
                .isEqualTo(70.0);
        assertThat(rig.messages()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMisfitOfAModulesTypeIsWarnedOfUnlessTheGameThenDefinesItsOwn(boolean defines) throws IOException {
        rig.world.kernel.world.types.offer("Health", Schema.open(Table.of("percent", "full")));
        rig.streaming.open(map);
        if (defines) {
            rig.entities.define(new ComponentType("Health", Table.of("percent", 100)));
        }
        rig.world.step(0.1);
        rig.world.step(0.1);
        assertThat(rig.messages())
                .filteredOn(line -> line.contains("no built-in Health"))
                .hasSize(defines ? 0 : 1);
    }

    @Test
    void aFaultNamesItsLineAndChangesNothing() throws IOException {
        write("map/town/1_0.json", "{\"groups\": [\n{\"position\": \"here\"}]}");
        long working = workingFiles();
        assertThatThrownBy(() -> rig.streaming.open(map)).hasMessageContaining("1_0.json:2");
        write("map/town/1_0.json", "{\"groups\": [\n\n{\"attributes\": {\"a\": {\"ref\": \"nobody\"}}}]}");
        assertThatThrownBy(() -> rig.streaming.open(map)).hasMessageContainingAll("1_0.json:3", "nobody");
        assertThatThrownBy(() -> rig.streaming.open(project)).hasMessageContaining("has no world.json");
        assertThat(rig.streaming.config().cellSize()).isEqualTo(64);
        assertThat(rig.streaming.layers()).isEmpty();
        assertThat(rig.streaming.contentHash()).isNull();
        assertThat(workingFiles()).isEqualTo(working);
    }

    @Test
    void itOpensInsideAZip() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(project.resolve("game.zip"), Map.of("create", true))) {
            for (Path file : filesIn(map)) {
                Files.copy(file, zip.getPath("/" + project.relativize(file)));
            }
            rig.streaming.open(zip.getPath("/map"));
        }
        land();
        assertThat(rig.entities.byKey("copy").attribute("friend"))
                .isEqualTo(new EntityRef(rig.entities.byKey("old").id()));
    }

    @Test
    void aLongBakeAdvisesOnce() {
        AtomicLong nanos = new AtomicLong();
        new FolderWorld(rig.world.kernel, map, () -> nanos.addAndGet(2_000_000_000L)).open();
        assertThat(rig.messages()).singleElement().asString().contains("vicinity bake");
    }
}
