package dev.vicinity.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ReplacementTest {
    @TempDir
    private Path folder;

    @Test
    void aMoveThatTheSystemRefusesIsExplainedAndLeavesNoDraft() throws IOException {
        Path file = folder.resolve("game.world");
        try (Replacement replacement = new Replacement(file)) {
            // No system moves a file over a folder, as Windows moves none over an open file.
            Files.createDirectories(file.resolve("inside"));
            assertThatThrownBy(replacement::commit).hasMessageContainingAll("cannot be replaced", "the open world");
        }
        assertThat(folder.toFile().list()).containsExactly("game.world");
    }

    @Test
    void aScriptsRawBytesDoNotStopAReport() throws IOException {
        Replacement.write(folder.resolve("report.html"), "caf" + (char) 0xDCE9);
        assertThat(folder.resolve("report.html")).hasContent("caf?");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it cannot sync a folder")
    void theFileIsSyncedAndThenItsFolders() throws IOException {
        Path events = folder.resolve("events.jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.FileForce").withThreshold(Duration.ZERO);
            recording.start();
            Replacement.write(folder.resolve("saves/slot"), "text");
            recording.dump(events);
        }
        assertThat(RecordingFile.readAllEvents(events).stream()
                        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                        .map(event -> Path.of(event.getString("path"))))
                .satisfiesExactly(
                        draft -> assertThat(draft).hasParentRaw(folder.resolve("saves")),
                        synced -> assertThat(synced).isEqualTo(folder.resolve("saves")),
                        synced -> assertThat(synced).isEqualTo(folder));
    }
}
