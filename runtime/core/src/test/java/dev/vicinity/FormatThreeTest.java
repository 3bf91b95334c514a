package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.ProxyInfo;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Format version 3 has columns, sections and bytes. One world, with a captured spatial, merged proxies, children and handles, is
 * kept as version 2 wrote it and as version 3 does.
 */
class FormatThreeTest {
    private static final Path RESOURCES = Path.of("src", "test", "resources");
    private static final Path FIXTURES = RESOURCES.resolve("formats");
    private static final String HASH = "e78b243f4c1a953176fae852ebdcec80b45b9f9e4afaa3d04afe443fd43cc0e3";

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @TempDir
    private Path folder;

    /** Writes {@code v3.world}, {@code v3.save} and {@code export-v3} in the newest version, from the files of version 2. */
    static void writeAgain(Path into) throws IOException {
        try (Rig rig = new Rig()) {
            new Bakery(rig.world, into.resolve("v3.world"))
                    .addJson(RESOURCES.resolve("export-v2-captured"))
                    .bake();
        }
        try (Rig rig = new Rig();
                WorldFile file = new WorldFile(into.resolve("v3.world"))) {
            rig.streaming.open(into.resolve("v3.world"));
            Table data = rig.streaming.restore(FIXTURES.resolve("v2-captured.save"));
            Plain.everything(rig.world);
            rig.streaming.save(
                    into.resolve("v3.save"),
                    new SaveOptions().data(data).include(List.of(rig.entities.find("Player"))));
            file.export(into.resolve("export-v3"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v2-captured"})
    void theWorldFileOpensWhole(String name) throws IOException {
        checkWorld(FIXTURES.resolve(name + ".world"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"v2-captured"})
    void theSaveRestoresOverTheWorldInEitherVersion(String name) {
        for (String world : List.of("v2-captured.world")) {
            checkSave(FIXTURES.resolve(world), FIXTURES.resolve(name + ".save"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v2-captured"})
    void theExportAndTheOpenWorldBakeToTheSameHash(String name) throws IOException {
        Path again = folder.resolve("again.world");
        try (Rig other = new Rig()) {
            new Bakery(other.world, again)
                    .addJson(RESOURCES.resolve("export-" + name))
                    .bake();
        }
        checkWorld(again);
        streaming.open(FIXTURES.resolve(name + ".world"));
        streaming.bake(again);
        checkWorld(again);
    }

    /** {@code -Dfixtures=DIR} keeps the files. */
    @Test
    void theSameInputStillBakesToTheSameHash() throws IOException {
        Path into = Path.of(System.getProperty("fixtures", folder.toString()));
        writeAgain(into);
        checkWorld(into.resolve("v3.world"));
        checkSave(into.resolve("v3.world"), into.resolve("v3.save"));
        assertThat(List.of(
                        FormatTest.versionOf(into.resolve("v3.world")), FormatTest.versionOf(into.resolve("v3.save"))))
                .containsOnly(FileKind.VERSION);
        assertThat(into.resolve("export-v3/default/0_0.json")).content().contains("{\"data\":{\"$bytes\":\"Sk1FMw");
        assertThat(new Bakery(rig.world, folder.resolve("again.world"))
                        .addJson(into.resolve("export-v3"))
                        .bake()
                        .contentHash())
                .isEqualTo(HASH);
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2", "v2-captured"})
    void anOldSaveGivesTheSameOverItsWorldBakedAgain(String name) {
        Path again = folder.resolve("again.world");
        streaming.open(FIXTURES.resolve(name + ".world"));
        streaming.bake(again);
        assertThat(restored(again, name)).isNotEmpty().isEqualTo(restored(FIXTURES.resolve(name + ".world"), name));
    }

    @Test
    void bytesThatAreNotBase64AreRefusedWithTheirPlace() throws IOException {
        writeAgain(folder);
        ExportTest.edit(folder.resolve("export-v3/default/0_0.json"), "Sk1FMw", "Sk?FMw");
        assertThatThrownBy(() -> new Bakery(rig.world, folder.resolve("bad.world"))
                        .addJson(folder.resolve("export-v3"))
                        .bake())
                .hasMessageContainingAll("0_0.json", "@spatial", "expected bytes in Base64");
    }

    private static List<?> restored(Path world, String save) {
        try (Rig rig = new Rig()) {
            rig.streaming.open(world);
            rig.streaming.restore(FIXTURES.resolve(save + ".save"));
            return Plain.everything(rig.world);
        }
    }

    private static void checkWorld(Path world) throws IOException {
        try (Rig rig = new Rig();
                WorldFile file = new WorldFile(world)) {
            assertThat(file.verify().faults()).isEmpty();
            rig.streaming.open(world);
            assertThat(rig.streaming.contentHash()).isEqualTo(HASH);
            StreamingPoint source = rig.source(0, 500);
            rig.streaming.flush();
            assertThat(rig.streaming.proxies()).extracting(ProxyInfo::entities).contains(1L);
            rig.visit(source, 0, 0);
            assertThat(rig.entities.findAll("*"))
                    .extracting(Entity::name)
                    .containsExactlyInAnyOrder(
                            "cart", "stone_8", "stone_9", "stone_10", "stone_11", "house 007", "door", "knob", "roof");
            assertThat(load(rig, "cart")).isEqualTo(7);
            Entity stone = rig.entities.find("stone_11");
            assertThat(stone.position()).isEqualTo(new Vector3d(70 + 11 * 0.1, 0, 11));
            assertThat(stone.scale()).isEqualTo(new Vector3d(1, 11, 1));
            assertThat(stone.attribute("weight")).isEqualTo(16.5);
            assertThat(rig.entities.find("knob").parent().parent().attribute("near"))
                    .isEqualTo(new EntityRef(rig.entities.find("stone_8").id()));
            // Only in a hidden component does such a table stand for bytes.
            assertThat(rig.entities.find("knob").attribute("note")).isEqualTo(Table.of("$bytes", "AAEC"));
            assertThat(rig.log).isEmpty();
        }
    }

    private static void checkSave(Path world, Path save) {
        try (Rig rig = new Rig()) {
            rig.streaming.open(world);
            assertThat(rig.streaming.restore(save)).isEqualTo(Table.of("day", 3));
            Plain.everything(rig.world);
            assertThat(List.of(load(rig, "cart"), load(rig, "barrow"))).containsExactly(8, 9);
            assertThat(List.of(rig.count("stone_8"), rig.count("stone_9"), rig.count("Player")))
                    .containsExactly(1, 0, 1);
            assertThat(rig.entities.find("door").attribute("open")).isEqualTo(true);
            assertThat(rig.log).isEmpty();
        }
    }

    private static Integer load(Rig rig, String name) {
        return rig.entities.find(name).spatial().getUserData("load");
    }
}
