package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.option.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Working files of processes that cannot see each other, as in two containers. */
class SharedDirectoryTest {
    private static final List<String> OWN_PROCESS_IDS = List.of("unshare", "--pid", "--mount-proc", "--kill-child");

    @TempDir
    private Path folder;

    /** Holds a store that has moved, another that has swept the folder, and a draft. It saves as it exits. */
    public static void main(String[] arguments) throws IOException {
        Path shared = Path.of("shared");
        Vicinity moved = fill(Path.of("elsewhere"));
        moved.streaming().configure(new Settings().directory(shared));
        fill(shared);
        try (NewFile draft = new NewFile(shared.resolve("slot.save"), FileKind.SAVE)) {
            draft.put(Section.DATA, new byte[1]);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                moved.streaming().save(Path.of("last.save"));
                System.out.println("saved");
            }));
            System.out.println("ready");
            System.in.readAllBytes();
        }
    }

    private static Vicinity fill(Path directory) {
        Vicinity world = new Vicinity(Rig.ASSETS);
        world.streaming().configure(new Settings().directory(directory));
        long id = world.streaming().add(Plain.rocks(1, 1), Rig.vfs()).ids().get(0);
        assertThat(world.streaming().locate(id)).isNotNull();
        return world;
    }

    private static List<String> launcher() throws InterruptedException {
        try {
            List<String> trial =
                    Stream.concat(OWN_PROCESS_IDS.stream(), Stream.of("true")).toList();
            return new ProcessBuilder(trial).start().waitFor() == 0 ? OWN_PROCESS_IDS : List.of();
        } catch (IOException noUnshare) {
            return List.of();
        }
    }

    @Test
    void aLiveProcessKeepsItsFilesAndCanSaveAsItExits() throws Exception {
        Path shared = folder.resolve("shared");
        try (OtherProcess other = new OtherProcess(folder, launcher(), getClass(), "")) {
            assertThat(other.nextLine()).isEqualTo("ready");
            List<Path> theirs = Plain.workingFiles(shared);
            fill(shared).close();
            assertThat(Plain.workingFiles(shared)).hasSize(3).hasSameElementsAs(theirs);

            other.proceed();
            assertThat(other.nextLine()).isEqualTo("saved");
        }
        assertThat(folder.resolve("last.save")).isNotEmptyFile();
    }

    @Test
    void whatAKilledProcessLeftIsSweptUp() throws Exception {
        Path shared = folder.resolve("shared");
        try (OtherProcess other = new OtherProcess(folder, List.of(), getClass(), "")) {
            assertThat(other.nextLine()).isEqualTo("ready");
        }
        assertThat(Plain.workingFiles(shared)).hasSize(3);
        fill(shared).close();
        assertThat(shared).isEmptyDirectory();
    }
}
