package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.vicinity.internal.file.Natives;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process whose temporary folder is of no use. */
class TemporaryFolderTest {
    @TempDir
    private Path folder;

    public static void main(String[] arguments) {
        Path unusable = Path.of(arguments[0]);
        System.setProperty("java.io.tmpdir", unusable.toString());
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            long id = world.streaming().add(Plain.rocks(1, 1), Rig.vfs()).ids().get(0);
            assertThat(world.streaming().locate(id)).isNotNull();
            world.step(1);
            System.out.println(catchThrowable(() -> world.streaming().save(Path.of("slot.save")))
                    .getMessage());
            System.out.println(catchThrowable(() -> Natives.loadInTurn("Bullet", unusable, () -> {}))
                    .getMessage());
            System.setProperty("java.io.tmpdir", ".");
            world.streaming().save(Path.of("slot.save"));
            System.out.println("saved");
        }
    }

    @Test
    void eachFailureNamesTheFolderAndTheSettingAndALaterTryCanSucceed() throws IOException {
        String unusable = Files.createFile(folder.resolve("no folder")).toString();
        try (OtherProcess other = new OtherProcess(folder, List.of(), getClass(), unusable)) {
            assertThat(other.nextLine()).contains("slot.save", "SQLite", unusable, "-Djava.io.tmpdir");
            assertThat(other.nextLine()).contains("Bullet", unusable, "-Djava.io.tmpdir");
            assertThat(other.nextLine()).isEqualTo("saved");
            assertThat(other.errors()).contains("store in " + unusable, "the setting \"directory\"");
        }
    }
}
