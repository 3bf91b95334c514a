package dev.vicinity.editor.internal;

import static dev.vicinity.editor.internal.Sitting.delete;
import static dev.vicinity.editor.internal.Sitting.flatten;
import static dev.vicinity.editor.internal.Sitting.move;
import static dev.vicinity.editor.internal.Sitting.place;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.ExportFolder;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.session.Saving;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class KeepingWorkTest {
    private static final int POSTS = 150;

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void aSaveThatIsKilledIsFinishedAtTheNextStart() throws Exception {
        Project project = posts(POSTS);
        killAsSoonAs(project, "save", () -> !Files.exists(project.map().resolve("default/0_0.json")));

        try (Sitting sitting = new Sitting(project)) {
            assertThat(sitting.editor.question()).isNull();
            assertThat(sitting.outline()).containsExactlyInAnyOrderElementsOf(postsAt(POSTS, Victim.WAY));
            assertThat(sitting.bakeAndExport()).isEqualTo(project.files());
        }
    }

    @Test
    @Tag("slow")
    void aChangeOfCellSizeThatIsKilledLeavesAllCellsOfOneSize() throws Exception {
        Project project = posts(POSTS);
        Map<String, String> first = project.files();
        killAsSoonAs(
                project,
                "resize",
                () -> Files.exists(project.map().resolve(".vicinity-export/editor/regrid/moving-in")));
        Project restored = new Project(folder.resolve("restored"));
        Folders.copy(project.map(), restored.map(), false);
        Folders.copy(project.map().resolve(".vicinity-export"), restored.map().resolve(".vicinity-export"), false);
        // As by git checkout and git clean, before the editor is started again.
        restored.checkOut(first);

        for (Project each : List.of(project, restored)) {
            try (Sitting sitting = new Sitting(each)) {
                assertThat(sitting.outline()).containsExactlyInAnyOrderElementsOf(postsAt(POSTS, 0));
                assertThat(sitting.bakeAndExport()).isEqualTo(each.files());
            }
        }
    }

    @Test
    @Tag("slow")
    @DisabledOnOs(OS.WINDOWS)
    void aKilledEditorsWorkIsOfferedThoughItsDiskWasOnceFull() throws Exception {
        Project project = posts(POSTS);
        Map<String, String> first = project.files();
        Process victim = start(List.of("sh", "-c", "ulimit -f 8192; exec \"$@\"", "sh"), project, "fill");
        try (BufferedReader said = victim.inputReader()) {
            assertThat(said.readLine()).startsWith("false Not done").contains("unsaved.db");
            assertThat(said.readLine()).isEqualTo("done");
            assertThatThrownBy(() -> new Sitting(project)).hasMessageContaining("another editor has");
        } finally {
            victim.destroyForcibly().waitFor();
        }

        try (Sitting sitting = new Sitting(project)) {
            assertThat(sitting.editor.run(delete(sitting.idOf("post 0")))).isFalse();
            sitting.editor.answer(null);
            sitting.editor.answer(Saving.RESTORE);
            assertThat(project.files()).isEqualTo(first);
            assertThat(sitting.outline()).containsExactlyInAnyOrderElementsOf(postsAt(POSTS, Victim.WAY));
            sitting.checkWorld();
        }
    }

    @Test
    void aSaveIsFinishedWhicheverOfItsFilesWereWritten() throws IOException {
        Project project = posts(3);
        Map<String, String> first = project.files();
        try (Sitting sitting = new Sitting(project)) {
            changeAllKinds(sitting);
        }
        Path journal = project.map().resolve(".vicinity-export/editor/unsaved.db");
        byte[] unsaved = Files.readAllBytes(journal);
        try (Sitting sitting = new Sitting(project)) {
            sitting.editor.answer(Saving.RESTORE);
            sitting.save();
        }
        Map<String, String> last = project.files();
        List<String> order = List.of(
                "world.json",
                "_parts/",
                "new/layer.json",
                "_stamps/",
                "default/0_0",
                "default/1_0",
                "default/2_0",
                "new/0_0");
        for (int cut = 0; cut <= order.size(); cut++) {
            List<String> written = order.subList(0, cut);
            Map<String, String> half = new TreeMap<>(first);
            half.keySet().removeIf(name -> written.stream().anyMatch(name::startsWith));
            last.keySet().stream()
                    .filter(name -> written.stream().anyMatch(name::startsWith))
                    .forEach(name -> half.put(name, last.get(name)));
            assertThat(half.equals(last)).isEqualTo(cut == order.size());
            project.checkOut(half);
            project.write("map/" + ExportFolder.SAVING, "");
            Files.write(journal, unsaved);

            try (Sitting sitting = new Sitting(project)) {
                assertThat(project.files()).as("%s", written).isEqualTo(last);
                assertThat(project.map().resolve(ExportFolder.SAVING)).doesNotExist();
                sitting.checkWorld();
            }
        }
    }

    @Test
    void theJournalOfTheFirstReleaseIsRestored() throws Exception {
        Project project = posts(3);
        Path own = Files.createDirectories(project.map().resolve(".vicinity-export/editor"));
        try (InputStream sample = getClass().getResourceAsStream("/unsaved-1.db")) {
            Files.copy(sample, own.resolve("unsaved.db"));
        }
        try (Sitting sitting = new Sitting(project)) {
            sitting.editor.answer(Saving.RESTORE);
            sitting.save();

            assertThat(sitting.outline())
                    .contains("post 0 74 0", "post 1 10 0", "hut/gate/latch 5 9")
                    .hasSize(6);
            assertThat(sitting.document.stamps()).hasSize(1);
            assertThat(sitting.bakeAndExport()).isEqualTo(project.files());
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSaveThatTheDiskRefusesLeavesTheFolderAsItWas() throws IOException {
        Project project = posts(3);
        Map<String, String> first = project.files();
        try (Sitting sitting = new Sitting(project)) {
            changeAllKinds(sitting);
            sitting.run(place(Template.EMPTY, "default", 600, 0));
            Path blocked =
                    Files.createSymbolicLink(project.map().resolve("default/9_0.json"), Path.of("../world.json/none"));

            assertThat(sitting.editor.saving.save()).isFalse();

            assertThat(sitting.lastMessage()).contains("your work is kept", "9_0.json");
            assertThat(project.files()).isEqualTo(first);
            sitting.checkWorld();
            Files.delete(blocked);
            sitting.bake(project.map());
            while (sitting.editor.canUndo()) {
                sitting.undo();
            }
            assertThat(sitting.outline()).isEqualTo(postsAt(3, 0));
            sitting.redo();
            sitting.save();
            sitting.checkWorld();
        }
    }

    @Test
    void soDoesAChangeOfCellSize() throws IOException {
        Project project = posts(3);
        Map<String, String> first = project.files();
        try (Sitting sitting = new Sitting(project)) {
            sitting.editor.setCellSize(1e-9);
            sitting.finishResizing();

            assertThat(sitting.lastMessage()).startsWith("The cells keep their size");
            assertThat(project.files()).isEqualTo(first);
            assertThat(sitting.editor.canUndo()).isFalse();
            sitting.checkWorld();
        }
    }

    @Test
    void closingAsksAndWhatIsGivenUpIsNotOfferedAgain() throws IOException {
        Project project = posts(1);
        List<String> left = new ArrayList<>();
        for (String answer : List.of("Cancel", Saving.DO_NOT_SAVE, Saving.SAVE, "none")) {
            try (Sitting sitting = new Sitting(project)) {
                assertThat(sitting.editor.question() != null).isEqualTo(answer.equals(Saving.DO_NOT_SAVE));
                if (sitting.editor.question() != null) {
                    sitting.editor.answer(Saving.DISCARD);
                }
                if (answer.equals("none")) {
                    assertThat(sitting.outline()).isEqualTo(postsAt(1, 1));
                } else {
                    sitting.run(move(sitting.idOf("post 0"), 1, 0));
                }
                sitting.editor.saving.beforeLeaving(() -> left.add(answer));
                if (!answer.equals("none")) {
                    sitting.editor.answer(answer);
                }
            }
        }
        assertThat(left).containsExactly(Saving.DO_NOT_SAVE, Saving.SAVE, "none");
    }

    @Test
    void aFolderThatHasLostItsSettingsIsLeftAlone() throws IOException {
        Project project = posts(2);
        Files.delete(project.map().resolve("world.json"));
        Map<String, String> files = project.files();

        assertThatThrownBy(() -> new Sitting(project)).hasMessageContaining("has no world.json");
        assertThat(project.files()).isEqualTo(files);

        Folders.delete(project.map());
        project.write("map/.gitkeep", "");
        try (Sitting sitting = new Sitting(project)) {
            assertThat(sitting.ids()).isEmpty();
        }
    }

    private static void changeAllKinds(Sitting sitting) {
        sitting.run(
                move(sitting.idOf("post 0"), 64, 0),
                move(sitting.idOf("post 1"), -64, 0),
                delete(sitting.idOf("post 2")),
                place(Template.prefab(Project.HUT), "new", 5, 5),
                flatten(5, 5, 2));
    }

    /** One in each cell of a row. */
    private Project posts(int count) throws IOException {
        return new Project(folder)
                .withMap(IntStream.range(0, count)
                        .mapToObj(i -> "{\"name\": \"post " + i + "\", \"position\": [" + (10 + 64 * i) + ", 0, 0]}")
                        .collect(Collectors.joining(",", "[", "]")));
    }

    private static List<String> postsAt(int count, int way) {
        return IntStream.range(0, count)
                .mapToObj(i -> "post " + i + " " + (10 + 64 * i + way) + " 0")
                .toList();
    }

    /** The work may be over by the time that the signal arrives, which must do no harm either. */
    private static void killAsSoonAs(Project project, String work, BooleanSupplier hasBegun) throws Exception {
        Process victim = start(List.of(), project, work);
        try {
            while (!hasBegun.getAsBoolean() && project.read("map/world.json").contains("64")) {
                assertThat(victim.isAlive()).isTrue();
                LockSupport.parkNanos(200_000);
            }
        } finally {
            victim.destroyForcibly().waitFor();
        }
    }

    private static Process start(List<String> shell, Project project, String work) throws IOException {
        List<String> command = new ArrayList<>(shell);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + project.root(),
                "-cp",
                System.getProperty("java.class.path"),
                Victim.class.getName(),
                project.root().toString(),
                work));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
