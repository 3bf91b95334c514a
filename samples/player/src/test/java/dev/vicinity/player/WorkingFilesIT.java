package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkingFilesIT {
    private static final String FILL = STREAMING + """
            streaming.configure({ store = "vfs", directory = "shared" })
            for i = 1, 100 do streaming.add({ { name = "e", position = { i } } }) end
            streaming.addSource({})
            streaming.flush()
            print(#entity.findAll("e"))
            """;

    @TempDir
    Path folder;

    @Test
    void aRunThatFailsLeavesNoFile() throws Exception {
        assertThat(Command.forkHeadless(folder, FILL + "error('late')").status())
                .isOne();
        assertThat(folder.resolve("shared")).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGTERM")
    void twoProcessesShareADirectoryAndATerminatedOneLeavesNoFile() throws Exception {
        Files.writeString(folder.resolve("long.lua"), FILL);
        Command first = new Command(folder, null, "run", "long.lua", "--headless", "--realtime", "--frames", "9999");
        try {
            first.awaitOutput();
            assertThat(Command.headless(folder, FILL).out()).isEqualTo("100\n");
            assertThat(folder.resolve("shared").toFile().list()).hasSize(1);
        } finally {
            first.terminate();
        }
        assertThat(first.finish().out()).isEqualTo("100\n");
        assertThat(folder.resolve("shared")).isEmptyDirectory();
    }
}
