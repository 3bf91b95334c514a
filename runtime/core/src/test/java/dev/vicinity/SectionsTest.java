package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files and exports with sections that a later release has added. */
class SectionsTest {
    private static final Section OPTIONAL = new Section("weather", false);
    private static final Section REQUIRED = new Section("tides", true);
    private static final CellKey FIRST = new CellKey(0, 0);
    private static final CellKey SECOND = new CellKey(-4, 9);

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @TempDir
    private Path folder;

    private Path world;
    private Path save;

    @BeforeEach
    void write() {
        world = folder.resolve("game.world");
        save = folder.resolve("slot.save");
        streaming.add(Plain.rocks(2, 2));
        streaming.bake(world);
        streaming.clear();
        streaming.open(world);
        streaming.save(save, new SaveOptions().data(Table.of("day", 1)));
        streaming.close();
    }

    /** Writes a file again, with two blocks of a section. */
    private static void add(Section section, Path path, FileKind kind) throws IOException {
        Path copy = Files.copy(path, path.resolveSibling("copy of " + path.getFileName()));
        try (ContentFile old = new ContentFile(copy, kind);
                NewFile file = new NewFile(path, kind)) {
            old.forEachLine(0, line -> {
                List<LogEntry> groups = old.entries(0, line.key());
                file.putCell(0, line, Columns.of(groups, new RecordReader()).bytes(), new byte[0]);
                file.putIds(groups.get(0).rootId(), groups.size(), 0, line.key());
            });
            List.of(Section.DATA, Section.NOTES).forEach(known -> file.put(known, old.section(known)));
            file.put(section, 0, FIRST, new byte[] {1, 2, 3});
            file.put(section, 5, SECOND, new byte[5000]);
            file.commit(old.header());
        }
    }

    private static void alter(Path file, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            assertThat(statement.executeUpdate(sql)).isPositive();
        }
    }

    private Path exportWith(String sections) throws IOException {
        Path export = folder.resolve("export");
        try (WorldFile file = new WorldFile(world)) {
            file.export(export);
        }
        ExportTest.edit(export.resolve("world.json"), "\"version\"", "\"sections\": " + sections + ", \"version\"");
        return export;
    }

    @Test
    void anOptionalSectionIsIgnored() throws IOException {
        add(OPTIONAL, world, FileKind.WORLD);
        add(OPTIONAL, save, FileKind.SAVE);
        streaming.open(world);
        assertThat(streaming.restore(save)).isEqualTo(Table.of("day", 1));
        assertThat(Plain.everything(rig.world)).hasSize(4);
        try (WorldFile file = new WorldFile(world)) {
            assertThat(file.verify().faults()).isEmpty();
        }
        assertThat(rig.log).isEmpty();
    }

    @Test
    void aReleaseThatKnowsASectionFindsItsBlocksByLayerAndCell() throws IOException {
        add(OPTIONAL, world, FileKind.WORLD);
        try (ContentFile file = new ContentFile(world, FileKind.WORLD)) {
            assertThat(file.section(OPTIONAL, 0, FIRST)).containsExactly(1, 2, 3);
            assertThat(file.section(OPTIONAL, 5, SECOND)).isEqualTo(new byte[5000]);
            assertThat(file.section(OPTIONAL, 0, SECOND)).isEmpty();
            assertThat(file.section(REQUIRED, 0, FIRST)).isEmpty();
        }
    }

    @Test
    void aRequiredSectionIsRefusedByName() throws IOException {
        add(REQUIRED, save, FileKind.SAVE);
        streaming.open(world);
        assertThatThrownBy(() -> streaming.restore(save))
                .isInstanceOf(InputException.class)
                .hasMessage("\"slot.save\" has the section \"tides\", which needs a newer Vicinity");
        streaming.close();
        add(REQUIRED, world, FileKind.WORLD);
        assertThatThrownBy(() -> streaming.open(world))
                .hasMessage("\"game.world\" has the section \"tides\", which needs a newer Vicinity");
    }

    @Test
    void aFileWithARequiredSectionIsNotWrittenOver() throws IOException {
        add(REQUIRED, save, FileKind.SAVE);
        add(REQUIRED, world, FileKind.WORLD);
        byte[] saved = Files.readAllBytes(save);
        byte[] baked = Files.readAllBytes(world);
        assertThatThrownBy(() -> streaming.save(save)).hasMessageContainingAll("\"tides\"", "is left as it is");
        assertThatThrownBy(() -> streaming.bake(world)).hasMessageContainingAll("\"tides\"", "is left as it is");
        assertThat(save).hasBinaryContent(saved);
        assertThat(world).hasBinaryContent(baked);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UPDATE sections SET checksum = 1 WHERE x = -4     | the checksum does not match
            UPDATE sections SET z = 8 WHERE x = -4            | the checksum does not match
            DELETE FROM sections WHERE x = -4                 | a block is missing
            UPDATE sections SET name = 'weathes' WHERE x = -4 | a block is missing
            """)
    void verifyChecksASectionThatItDoesNotKnow(String damage, String fault) throws Exception {
        add(OPTIONAL, world, FileKind.WORLD);
        alter(world, damage);
        try (WorldFile file = new WorldFile(world)) {
            assertThat(file.verify().faults()).singleElement().asString().contains("the section \"weather\"", fault);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DELETE FROM sections WHERE name = 'data'   | a block is missing from its section "data"
            DELETE FROM sections WHERE name = 'notes'  | a block is missing from its section "notes"
            DELETE FROM sections WHERE name = 'header' | its header is missing
            UPDATE sections SET (size, checksum, data) = (SELECT size, checksum, data FROM sections WHERE name = 'notes') WHERE name = 'data' | checksum
            """)
    void aSaveThatHasLostASectionIsRefused(String damage, String fault) throws SQLException {
        alter(save, damage);
        streaming.open(world);
        assertThatThrownBy(() -> streaming.restore(save)).hasMessageContainingAll("\"slot.save\" is damaged", fault);
    }

    @Test
    void anExportWithAnOptionalSectionBakesAndKeepsAHiddenComponent() throws IOException {
        Path export = exportWith("{\"weather\": {\"required\": false, \"rain\": [1, 2]}}");
        String note = "\"@later\":{\"tile\":{\"$bytes\":\"AAEC\"}}";
        ExportTest.edit(export.resolve("default/0_0.json"), "\"components\":{", "\"components\":{" + note + ",");
        new Bakery(rig.world, world).addJson(export).bake();
        try (Rig game = new Rig()) {
            game.streaming.open(world);
            Plain.everything(game.world);
            game.entities.findAll("rock 0").forEach(rock -> rock.setAttribute("mined", true));
            game.streaming.bake(folder.resolve("again.world"));
            assertThat(game.log).isEmpty();
        }
        try (WorldFile file = new WorldFile(folder.resolve("again.world"))) {
            file.export(folder.resolve("again"));
        }
        assertThat(folder.resolve("again/default/0_0.json")).content().contains(note, "mined");
    }

    @Test
    void anExportWithARequiredSectionIsNeitherBakedNorWrittenOver() throws IOException {
        Path export = exportWith("{\"tides\": {\"required\": true}}");
        String refusal = "world.json has the section \"tides\", which needs a newer Vicinity";
        assertThatThrownBy(() -> new Bakery(rig.world, folder.resolve("again.world")).addJson(export))
                .hasMessageContaining(refusal);
        try (WorldFile file = new WorldFile(world)) {
            assertThatThrownBy(() -> file.export(export)).hasMessageContaining(refusal);
        }
    }
}
