package dev.vicinity.player.level;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchedFilesTest {
    @TempDir
    Path folder;

    private long nanos;
    private final WatchedFiles files = new WatchedFiles(() -> nanos++);

    @Test
    void aFileCountsOnceItHasStoppedChanging() throws IOException {
        Path file = folder.resolve("hut.glb");
        files.add(file);
        for (String text : List.of("a", "ab", "abc")) {
            Files.writeString(file, text);
            assertThat(files.haveSettledAfterAChange()).isFalse();
        }
        assertThat(looks(3)).containsExactly(true, false, false);
    }

    @Test
    void aWriteOfTheLevelsOwnDoesNotCountHoweverLateItIsOwnedUpTo() throws IOException {
        Path file = folder.resolve("game.world");
        files.add(file);
        files.writing(file);
        Files.writeString(file, "baked");
        assertThat(looks(3)).containsOnly(false);
        files.written(file);
        assertThat(looks(3)).containsOnly(false);

        Files.writeString(file, "by the panel");
        assertThat(looks(1)).containsOnly(false);
        files.writing(file);
        files.written(file);
        assertThat(looks(3)).containsOnly(false);

        Files.writeString(file, "by someone else");
        assertThat(looks(2)).containsExactly(false, true);
    }

    @Test
    void anExportIsNotGoneThroughAtEachLookButAReplacedFileIsFoundAtOnce() throws IOException {
        Path layer = Files.createDirectory(folder.resolve("default"));
        Files.writeString(folder.resolve("world.json"), "{}");
        Path cell = Files.writeString(layer.resolve("0_0.json"), "[]");
        Files.setLastModifiedTime(layer, FileTime.fromMillis(0));
        files.add(folder);

        Files.writeString(cell, "[{}]");
        assertThat(looks(5)).containsOnly(false);
        assertThat(looks(30)).containsOnlyOnce(true);

        Files.move(Files.writeString(layer.resolve("draft"), "[{}, {}]"), cell, StandardCopyOption.REPLACE_EXISTING);
        assertThat(looks(2)).containsExactly(false, true);

        Files.writeString(layer.resolve("notes.txt"), "no part of it");
        assertThat(looks(30)).containsOnly(false);
    }

    private List<Boolean> looks(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> files.haveSettledAfterAChange())
                .toList();
    }
}
