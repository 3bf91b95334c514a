package dev.vicinity.editor.internal;

import static dev.vicinity.editor.internal.Sitting.delete;
import static dev.vicinity.editor.internal.Sitting.flatten;
import static dev.vicinity.editor.internal.Sitting.move;
import static dev.vicinity.editor.internal.Sitting.place;
import static dev.vicinity.editor.internal.Sitting.putUnder;
import static dev.vicinity.editor.internal.Sitting.rename;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.Hierarchy;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Saving;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesOnDiskTest {
    private static final String CELL = "map/default/0_0.json";

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void makeMap() throws IOException {
        project = new Project(folder.resolve("game")).withMap("""
                [{ "name": "well", "position": [10, 0, 10], "children": [{ "name": "pail" }] },
                 { "name": "barn", "position": [70, 0, 10] },
                 { "name": "mill", "position": [-10, 0, 10], "layer": "works" }]""");
    }

    /** Each row has the two changes, and then all that the map has after each answer. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            move well 1 | move well 2 | barn 70, mill -10, well 11, well/pail 11 | barn 70, mill -10, well 12, well/pail 12
            move well 60 | move well -30 | barn 70, mill -10, well 70, well/pail 70 | barn 70, mill -10, well -20, well/pail -20
            delete well | move well 60 | barn 70, mill -10 | barn 70, mill -10, well 70, well/pail 70
            move well 60 | delete well | barn 70, mill -10, well 70, well/pail 70 | barn 70, mill -10
            move barn 1 | layer barn works | barn 71, mill -10, well 10, well/pail 10 | barn 70, mill -10, well 10, well/pail 10
            put barn well | put barn mill | mill -10, well 10, well/barn 70, well/pail 10 | mill -10, mill/barn 70, well 10, well/pail 10
            put pail barn | put pail mill | barn 70, barn/pail 10, mill -10, well 10 | barn 70, mill -10, mill/pail 10, well 10
            put barn mill | put mill barn | mill -10, mill/barn 70, well 10, well/pail 10 | barn 70, barn/mill -10, well 10, well/pail 10
            move well 1 | put pail barn | barn 70, mill -10, well 11, well/pail 11 | barn 70, barn/pail 10, mill -10, well 10
            move barn 1 | put barn mill | barn 71, mill -10, well 10, well/pail 10 | mill -10, mill/barn 70, well 10, well/pail 10
            put pail barn | move barn 1 | barn 70, barn/pail 10, mill -10, well 10 | barn 71, mill -10, pail 10, well 10
            move barn 1 | put pail barn | barn 71, mill -10, pail 10, well 10 | barn 70, barn/pail 10, mill -10, well 10
            """)
    void aClashIsAskedAbout(String mine, String theirs, String ifKept, String ifTaken) throws IOException {
        Map<String, String> first = project.files();
        Map<String, String> pulled = savedByAnother(other -> other.run(command(other, theirs)));
        for (String answer : List.of(Saving.KEEP_MINE, Saving.TAKE_THEIRS)) {
            project.checkOut(first);
            try (Sitting sitting = new Sitting(project)) {
                sitting.run(command(sitting, mine));
                project.checkOut(pulled);

                assertThat(sitting.editor.saving.save()).isFalse();
                sitting.editor.answer("Decide later");
                assertThat(sitting.editor.saving.save()).isFalse();
                assertThat(project.files()).isEqualTo(pulled);
                sitting.editor.answer(answer);

                assertThat(sitting.document.unsavedCount()).isZero();
                assertThat(brief(sitting)).as(answer).isEqualTo(answer.equals(Saving.KEEP_MINE) ? ifKept : ifTaken);
                sitting.checkWorld();
                if (answer.equals(Saving.TAKE_THEIRS)) {
                    if (!sitting.editor.undo()) {
                        sitting.editor.answer(Editor.GO_ON);
                    }
                    assertThat(brief(sitting)).isEqualTo(ifKept);
                    sitting.checkWorld();
                }
            }
        }
    }

    @Test
    void anUndoAsksBeforeItDropsWhatCameFromTheDisk() throws IOException {
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(move(sitting.idOf("well"), 1, 0));
            sitting.save();
            project.replace(CELL, "pail", "bucket");
            sitting.checkWorld();

            assertThat(sitting.editor.undo()).isFalse();

            assertThat(sitting.editor.question().lines()).containsExactly("“well” in default/0_0.json");
            assertThat(sitting.outline()).contains("well/bucket 11 10");
            sitting.editor.answer(Editor.GO_ON);
            assertThat(sitting.outline()).contains("well/pail 10 10");
            sitting.redo();
            assertThat(sitting.outline()).contains("well/bucket 11 10");
            sitting.checkWorld();
        }
    }

    @Test
    void undoingMySideOfAnOpenClashShowsTheDisks() throws IOException {
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(move(sitting.idOf("well"), 1, 0));
            project.replace(CELL, "pail", "bucket");
            sitting.editor.settle();
            sitting.editor.answer(null);

            sitting.undo();

            assertThat(sitting.outline()).contains("well/bucket 10 10");
            sitting.checkWorld();
        }
    }

    @Test
    void aMergeInGitIsReadAndItsConflictIsNamed() throws Exception {
        git("init", "-q", "-b", "main");
        commit();
        git("checkout", "-q", "-b", "other");
        project.checkOut(
                savedByAnother(other -> other.run(move(other.idOf("well"), 2, 0), move(other.idOf("barn"), -100, 0))));
        commit();
        git("checkout", "-q", "main");
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(move(sitting.idOf("well"), 1, 0));
            sitting.save();
            assertThat(git("status", "--porcelain")).isEqualTo(" M " + CELL + "\n");
            commit();
            sitting.run(rename(sitting.idOf("pail"), "bucket"));

            assertThat(git("merge", "other")).contains("CONFLICT");
            sitting.editor.settle();

            assertThat(sitting.editor.faults())
                    .singleElement()
                    .asString()
                    .contains("0_0.json:2: it has git’s conflict markers");
            assertThat(sitting.outline()).contains("barn -30 10");
            assertThat(sitting.editor.saving.save()).isFalse();
            assertThat(project.read(CELL)).contains("<<<<<<<");

            git("checkout", "--ours", CELL);
            sitting.checkWorld();
            sitting.save();
            assertThat(brief(sitting)).isEqualTo("barn -30, mill -10, well 11, well/bucket 11");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"default/0_0.json", "default/layer.json", "world.json", "_stamps/0_0.json"})
    void aFileWithConflictMarkersIsNamedAndTheRestOpens(String name) throws IOException {
        project.checkOut(savedByAnother(other -> other.run(flatten(10, 10, 3))));
        String sound = project.read("map/" + name);
        String line = sound.lines().toList().get(1) + "\n";
        String marked = sound.replace(line, "<<<<<<< HEAD\n" + line + "=======\n" + line + ">>>>>>> other\n");
        project.write("map/" + name, marked);
        try (Sitting sitting = new Sitting(project)) {
            assertThat(sitting.editor.faults())
                    .singleElement()
                    .asString()
                    .startsWith(project.map().resolve(name) + ":2: it has git’s conflict markers");
            assertThat(sitting.world.entities().find("barn")).isNotNull();
            sitting.run(move(sitting.idOf("barn"), 1, 0));
            assertThat(sitting.editor.run(place(Template.EMPTY, "default", 5, 5)))
                    .isEqualTo(!name.equals("default/0_0.json"));
            assertThat(sitting.editor.run(flatten(20, 20, 1))).isEqualTo(!name.startsWith("_stamps"));
            sitting.save();
            sitting.editor.setCellSize(32);
            sitting.finishResizing();
            assertThat(project.read("map/" + name)).isEqualTo(marked);

            project.write("map/" + name, sound);

            sitting.checkWorld();
            assertThat(sitting.world.entities().find("pail")).isNotNull();
            assertThat(sitting.document.stamps()).isNotEmpty();
        }
    }

    @Test
    void unsavedWorkFollowsAnotherCellSizeAndOutlastsItsLayer() throws IOException {
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(move(sitting.idOf("barn"), 1, 0), place(Template.EMPTY, "works", -70, 10));
            project.checkOut(savedByAnother(other -> {
                other.editor.setCellSize(16);
                other.finishResizing();
            }));
            Folders.delete(project.map().resolve("works"));

            sitting.checkWorld();
            sitting.save();

            assertThat(brief(sitting)).isEqualTo("barn 71, empty -70, well 10, well/pail 10");
            assertThat(sitting.bakeAndExport()).isEqualTo(project.files());
        }
    }

    @Test
    void copiesFollowTheirPrefabAndOutlastItsAbsence() throws IOException {
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(place(Template.prefab(Project.HUT), "default", 20, 20));
            long gate = sitting.idOf("gate");
            sitting.save();
            sitting.run(place(Template.prefab(Project.HUT), "default", -20, 20));

            project.replace(Project.HUT, "{ \"name\": \"bell\"", "{ \"name\": \"porch\" }, { \"name\": \"bell\"");
            sitting.checkWorld();
            assertThat(sitting.outline()).contains("hut/porch 20 20", "hut/porch -20 20");
            assertThat(sitting.ids()).contains(gate);

            String prefab = project.read(Project.HUT);
            Files.delete(project.root().resolve(Project.HUT));
            sitting.editor.settle();
            assertThat(sitting.editor.faults()).isNotEmpty().allMatch(fault -> fault.contains(Project.HUT));
            sitting.save();

            project.write(Project.HUT, prefab);
            sitting.checkWorld();
            assertThat(sitting.outline()).contains("hut/porch 20 20", "hut/porch -20 20", "well 10 10");
            sitting.bakeAndExport();
        }
    }

    @Test
    void anUndoneOutlineStaysIfAFileThatWasNeverReadNamesIt() throws IOException {
        try (Sitting sitting = new Sitting(project)) {
            sitting.run(place(Template.prefab(Project.HUT), "default", 20, 20));
            sitting.save();
            project.checkOut(
                    savedByAnother(other -> other.run(place(Template.prefab(Project.HUT), "default", 9000, 0))));

            sitting.undo();
            sitting.save();

            assertThat(sitting.outline()).contains("hut 9000 0").doesNotContain("hut 20 20");
            sitting.bakeAndExport();
        }
    }

    @Test
    void aLineThatWasCopiedWithItsIdIsNeverDropped() throws IOException {
        try (Sitting sitting = new Sitting(project)) {
            long mill = sitting.idOf("mill");
            project.write("map/works/0_0.json", "{\"groups\": [{\"id\": " + mill + ", \"name\": \"second\"}]}");
            sitting.run(move(mill, 20, 0));

            assertThat(sitting.editor.saving.save()).isFalse();
            assertThat(sitting.lastMessage()).contains("“second”", "take the id out");

            project.replace("map/works/0_0.json", "\"id\": " + mill + ",", "");
            sitting.save();
            assertThat(sitting.outline()).contains("mill 10 10", "second 0 0");
            sitting.checkWorld();
        }
    }

    private Map<String, String> savedByAnother(Consumer<Sitting> work) throws IOException {
        try (Sitting other = new Sitting(project.copyTo(Files.createTempDirectory(folder, "clone")))) {
            work.accept(other);
            other.save();
            return other.project.files();
        }
    }

    private static Command command(Sitting sitting, String text) {
        String[] words = text.split(" ", -1);
        long id = sitting.idOf(words[1]);
        return switch (words[0]) {
            case "move" -> move(id, Double.parseDouble(words[2]), 0);
            case "put" -> putUnder(id, sitting.idOf(words[2]));
            case "layer" -> new Hierarchy.SetLayer(List.of(id), words[2]);
            default -> delete(id);
        };
    }

    /** All stand at one z. */
    private static String brief(Sitting sitting) {
        return sitting.outline().stream()
                .map(line -> line.replaceFirst(" 10$", ""))
                .collect(Collectors.joining(", "));
    }

    private void commit() throws Exception {
        git("add", "-A");
        git("commit", "-q", "-m", "work");
    }

    private String git(String... arguments) throws Exception {
        List<String> command =
                new ArrayList<>(List.of("git", "-c", "user.name=Ada", "-c", "user.email=ada@example.org"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(project.root().toFile()).redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of("GIT_CONFIG_GLOBAL", folder.resolve("none").toString(), "LC_ALL", "C"));
        Process git = builder.start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        git.waitFor();
        return output;
    }
}
