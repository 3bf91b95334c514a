package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.CellEvent;
import dev.vicinity.option.Filing;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are damaged in one known place. The world's cells 7:0 and 8:0 lie on two pages of its manifest. */
class DamageTest {
    private static final String FLIP =
            "UPDATE %s SET data = CAST(substr(data, 1, 2) || x'7e' || substr(data, 4) AS BLOB)";
    private static final int BORDER = 8 * Plain.CELL;
    private static final int VERSION_AT = 60;

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;
    private final List<CellEvent> failures = new ArrayList<>();
    private Path world;
    private Path save;

    @BeforeEach
    void bake(@TempDir Path folder) {
        world = folder.resolve("plain.world");
        save = folder.resolve("slot.save");
        streaming.add(Plain.rocks(12, 2));
        streaming.setProxy("8:0", List.of(Rig.rock("far", BORDER, 0)));
        streaming.bake(world);
        streaming.clear();
        streaming.on(CellEvent.Kind.FAILED, failures::add);
    }

    private static void alter(Path file, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            assertThat(statement.executeUpdate(sql)).isPositive();
        }
    }

    /** Plays for long enough to retry several times. Afterwards a bake must be refused, and leave no file. */
    private void playAndCheckOneFailure(double x, String cause) throws IOException {
        byte[] before = Files.readAllBytes(world);
        streaming.open(world);
        rig.source(x, 0);
        streaming.flush();
        for (int second = 0; second < 20; second++) {
            rig.world.step(1);
        }
        assertThat(failures).singleElement().satisfies(event -> {
            assertThat(event.key()).isEqualTo("8:0");
            assertThat(event.cause()).contains(cause);
        });
        assertThat(rig.messages()).singleElement().asString().contains("8:0", cause);
        assertThat(streaming.stats().failed()).isOne();
        assertThatThrownBy(() -> streaming.bake(world))
                .hasMessageContainingAll("plain.world", "8:0", "layer \"default\"");
        assertThat(world).hasBinaryContent(before);
        assertThat(Plain.workingFiles(world.getParent())).isEmpty();
    }

    @Test
    void aDamagedCellFailsOnceKeepsItsProxyAndIsWholeAgainInAGoodCopy() throws Exception {
        byte[] good = Files.readAllBytes(world);
        alter(world, FLIP.formatted("cells") + " WHERE x = 8");
        playAndCheckOneFailure(BORDER, "checksum");
        assertThat(List.of(rig.count("rock 7"), rig.count("rock 8"), rig.count("rock 9"), rig.count("far")))
                .containsExactly(2, 0, 2, 1);
        assertThat(streaming.isReady(new Vector3d(BORDER, 0, 0), 10)).isFalse();

        streaming.add(List.of(Rig.rock("rock 8", BORDER + 1, 0)), new Filing());
        streaming.save(save);
        streaming.close();
        Files.write(world, good);
        streaming.open(world);
        streaming.restore(save);
        streaming.flush();
        assertThat(rig.count("rock 8")).isEqualTo(3);
    }

    @Test
    void columnsThatAreWrongUnderTheirChecksumFailLikeAnyDamage() throws Exception {
        byte[] block = {0, 0, 0, 0, 100, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
        CRC32C checksum = new CRC32C();
        checksum.update(ByteBuffer.allocate(16 + block.length)
                .putInt(0)
                .putInt(8)
                .putInt(0)
                .putInt(block.length)
                .put(block)
                .array());
        alter(
                world,
                "UPDATE cells SET size = %d, checksum = %d, data = x'%s' WHERE x = 8"
                        .formatted(
                                block.length,
                                checksum.getValue(),
                                HexFormat.of().formatHex(block)));
        playAndCheckOneFailure(BORDER, "a count of 100");
    }

    @Test
    void aDamagedProxyFailsOnceAndItsCellStillLoads() throws Exception {
        alter(world, FLIP.formatted("proxies"));
        playAndCheckOneFailure(0, "checksum");
        rig.source(BORDER, 0);
        streaming.flush();
        assertThat(rig.count("rock 8")).isEqualTo(2);
    }

    @Test
    void aDamagedPageOfTheManifestFailsOnceAndTheNextPageStreamsOn() throws Exception {
        alter(world, FLIP.formatted("pages") + " WHERE x = 1");
        playAndCheckOneFailure(BORDER, "checksum");
        assertThat(List.of(rig.count("rock 7"), rig.count("rock 8"))).containsExactly(2, 0);
        assertThat(streaming.isReady(new Vector3d(BORDER + 30, 0, 0), 10)).isFalse();
        assertThatThrownBy(() -> streaming.add(List.of(Rig.rock("new", BORDER + 1, 0))))
                .hasMessageContaining("checksum");
    }

    @ParameterizedTest
    @CsvSource({"cells, 512", "proxies, 0"})
    void aBlockThatIsMissingIsNotTakenForAnEmptyOne(String table, double x) throws Exception {
        alter(world, "DELETE FROM " + table + " WHERE x = 8");
        playAndCheckOneFailure(x, "missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pages", "cells", "proxies", "sections"})
    void aDamagedSaveIsRefusedBeforeAnythingChanges(String table) throws Exception {
        streaming.add(Plain.rocks(2, 1));
        streaming.setProxy("8:0", List.of(Rig.rock("far", BORDER, 0)));
        streaming.save(save, new SaveOptions().data(Table.of("day", 1)));
        streaming.add(Plain.rocks(1, 1));
        alter(save, FLIP.formatted(table));
        assertThatThrownBy(() -> streaming.restore(save))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("\"slot.save\" is damaged", "the checksum does not match");
        assertThat(streaming.stats().groups()).isEqualTo(3);
    }

    @Test
    void aGroupWithASourceInADamagedCellDoesNotStopARestoreHalfway() throws Exception {
        streaming.add(List.of(Rig.rock("beacon", 0, 0).withComponent("StreamingSource", Table.EMPTY)));
        Files.delete(world);
        streaming.bake(world);
        streaming.clear();
        streaming.open(world);
        Plain.everything(rig.world);
        Entity player = rig.entities.spawn("Player");
        streaming.save(save, new SaveOptions().include(List.of(player)).data(Table.of("day", 1)));
        streaming.close();
        alter(world, FLIP.formatted("cells"));
        streaming.open(world);
        assertThat(streaming.restore(save)).isEqualTo(Table.of("day", 1));
        assertThat(player.exists()).isTrue();
        assertThat(rig.messages()).singleElement().asString().contains("checksum");
    }

    @ParameterizedTest
    @CsvSource({"0, is not a Vicinity", "99, is not a Vicinity", "100, is cut off", "8192, is cut off", "-1, is cut off"
    })
    void aFileThatIsCutOffIsRefused(int length, String problem) throws IOException {
        streaming.save(save);
        for (Path file : List.of(world, save)) {
            byte[] whole = Files.readAllBytes(file);
            Files.write(file, Arrays.copyOf(whole, Math.floorMod(length, whole.length)));
        }
        assertThatThrownBy(() -> streaming.open(world)).hasMessageStartingWith("\"plain.world\" " + problem);
        assertThatThrownBy(() -> streaming.restore(save)).hasMessageStartingWith("\"slot.save\" " + problem);
    }

    @ParameterizedTest
    @CsvSource({VERSION_AT + ", has format version 4", "68, is not a Vicinity", "0, is not a Vicinity"})
    void aNewerOrForeignFileIsNeitherReadNorWrittenTo(int offset, String problem) throws IOException {
        streaming.save(save);
        byte[] baked =
                ByteBuffer.wrap(Files.readAllBytes(world)).putInt(offset, 4).array();
        byte[] saved =
                ByteBuffer.wrap(Files.readAllBytes(save)).putInt(offset, 4).array();
        Files.write(world, baked);
        Files.write(save, saved);
        assertThatThrownBy(() -> streaming.open(world)).hasMessageStartingWith("\"plain.world\" " + problem);
        assertThatThrownBy(() -> streaming.bake(world)).hasMessageContainingAll(problem, "is left as it is");
        assertThatThrownBy(() -> streaming.restore(save)).hasMessageStartingWith("\"slot.save\" " + problem);
        assertThatThrownBy(() -> streaming.save(save)).hasMessageContainingAll(problem, "is left as it is");
        assertThat(world).hasBinaryContent(baked);
        assertThat(save).hasBinaryContent(saved);
        assertThat(world.getParent().toFile().list()).hasSize(2);
    }
}
