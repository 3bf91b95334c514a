package dev.vicinity.player.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackSettingsTest {
    @Test
    void aFileThatCannotBeReadIsRefusedWithTheCause(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("level.pack.json");

        Files.writeString(file, "{\"name\": \"Höfe\", \"saves\": \"a\"}", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> PackSettings.read(file)).hasMessageContainingAll("level.pack.json", "not UTF-8");

        Files.writeString(file, "{\"name\": \"a\", \"saves\": \"a\",}");
        assertThatThrownBy(() -> PackSettings.read(file))
                .hasMessageContaining("line 1")
                .hasMessageNotContaining("http");
    }

    @Test
    void theNameOfADeviceOfWindowsIsNoGames() {
        assertThat(PackSettings.isAName("Aux")).isFalse();
        assertThat(PackSettings.isAName("con.2")).isFalse();
        assertThat(PackSettings.isAName("Conquest")).isTrue();
    }
}
