package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.option.Tuning;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What writing a file does to the one that was there, and to its neighbours. */
class ReplacedFilesTest {
    @TempDir
    private Path folder;

    @AutoClose
    private final Rig rig = new Rig();

    private void write(String kind, Path file) throws IOException {
        switch (kind) {
            case "bake" -> rig.streaming.bake(file);
            case "save" -> rig.streaming.save(file);
            case "tuning" -> TuningFile.write(file, Tuning.EMPTY);
            default -> Route.record(rig.world).route().write(file);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bake", "save", "tuning", "route"})
    void noFileOfTheUsersIsSweptUp(String kind) throws IOException {
        List<Path> theirs = Stream.of(
                        "vicinity-20261228-1830.db",
                        "vicinity-2000000000-1.db",
                        "vicinity-tmp-0123456789abcdef-0123456789abcdef-01234567.db")
                .map(folder::resolve)
                .toList();
        for (Path file : theirs) {
            rig.streaming.save(file);
        }
        Path empty = Files.createFile(folder.resolve("vicinity-2000000001-1.db"));
        write(kind, folder.resolve("next"));
        assertThat(theirs).allSatisfy(file -> assertThat(file).isNotEmptyFile());
        assertThat(empty).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bake", "save", "tuning", "route"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no modes")
    void theModeIsKeptAndANewFileHasTheUsualOne(String kind) throws IOException {
        Path file = folder.resolve("file");
        write(kind, file);
        assertThat(Files.getPosixFilePermissions(file))
                .isEqualTo(Files.getPosixFilePermissions(Files.createFile(folder.resolve("usual"))));
        for (String mode : List.of("r--------", "rwxrw-rw-")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
            write(kind, file);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo(mode);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"bake", "save", "tuning", "route"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a link needs a privilege there")
    void aLinkStaysALinkEvenIfItsFileIsYetToBeMade(String kind) throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("slots", "first"));
        for (int time = 0; time < 2; time++) {
            write(kind, link);
            assertThat(link).isSymbolicLink();
            assertThat(folder.resolve("slots/first")).isNotEmptyFile();
        }
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertThatThrownBy(() -> write(kind, loop)).hasMessageContaining("loop");
        assertThat(loop).isSymbolicLink();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bake", "save", "tuning", "route"})
    void anInterruptedThreadStillWritesAndStaysInterrupted(String kind) throws IOException {
        Thread.currentThread().interrupt();
        try {
            write(kind, folder.resolve("file"));
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(folder.resolve("file")).isNotEmptyFile();
    }

    @ParameterizedTest
    @ValueSource(strings = {"50%25 #1.world", "a?mode=memory&b.world", "é 世界.world"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it allows no question mark")
    void aNameIsNotReadAsAUri(String name) {
        assumeTrue(Charset.forName(System.getProperty("native.encoding"))
                .newEncoder()
                .canEncode(name));
        Path file = folder.resolve(name).resolve(name);
        rig.streaming.add(Plain.rocks(2, 1));
        rig.streaming.bake(file);
        rig.streaming.clear();
        rig.streaming.open(file);
        assertThat(Plain.everything(rig.world)).hasSize(2);
        assertThat(file.getParent().toFile().list()).containsExactly(name);
    }

    @Test
    void aMapReplacesOnlyAMapThatNobodyHasPaintedOn() throws IOException {
        Path png = folder.resolve("map.png");
        try (WorldFile world = new WorldFile(Path.of("src/test/resources/formats/v1.world"))) {
            world.writeMap(png);
            world.writeMap(png);
            byte[] painted = Files.readAllBytes(png);
            painted[painted.length / 2]++;
            Files.write(png, painted);
            assertThatThrownBy(() -> world.writeMap(png)).hasMessageContaining("map.png is not a map");
            assertThat(png).hasBinaryContent(painted);
            world.writeMap(png, true);
            assertThat(ImageIO.read(png.toFile())).isNotNull();
        }
    }
}
