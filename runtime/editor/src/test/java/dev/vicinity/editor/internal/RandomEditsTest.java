package dev.vicinity.editor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.editor.internal.Towns.Trait;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Saving;
import dev.vicinity.option.LayerSettings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Dedits.first=SEED -Dedits.seeds=COUNT} chooses which run. */
class RandomEditsTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        long first = Long.getLong("edits.first", 0);
        return LongStream.range(first, first + Long.getLong("edits.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void undoOfAllGivesTheFirstFolderAndRedoOfAllTheLast(long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        Set<Trait> traits = Towns.traitsOf(seed);
        try (Sitting sitting = new Sitting(Towns.make(folder, traits, random), Towns.level(traits))) {
            boolean isAsExported = !traits.contains(Trait.BY_HAND) && !traits.contains(Trait.MIGRATED);
            editAndGoBack(sitting, random, 60, isAsExported);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "export-v1",
                "export-v2",
                "export-v2-captured",
                "export-v3-grid",
                "export-v3-clock",
                "export-v3-stamps"
            })
    void soItIsWithTheExportsOfEarlierReleases(String name) throws Exception {
        Project project = new Project(folder);
        project.write(Project.HUT, Project.HUT_TEXT);
        URI sample = getClass().getResource("/" + name).toURI();
        try (FileSystem jar = sample.getScheme().equals("jar") ? FileSystems.newFileSystem(sample, Map.of()) : null) {
            Folders.copy(jar == null ? Path.of(sample) : jar.getPath(name), project.map(), false);
        }
        try (Sitting sitting = new Sitting(project, Towns.level(Set.of()))) {
            sitting.world
                    .streaming()
                    .layers()
                    .forEach(layer -> sitting.world
                            .streaming()
                            .setLayer(
                                    layer.name(), new LayerSettings().zoom(null).enabled(true)));
            editAndGoBack(sitting, new SplittableRandom(name.hashCode()), 12, false);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    // In these, a pull has a group trade parts of one copy of a prefab for the like-named parts of another.
    @ValueSource(longs = {205, 316})
    void nothingIsLostOrDoubledWhateverIsAnsweredAfterAPull(long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        Set<Trait> traits = EnumSet.of(seed % 2 == 0 ? Trait.MERGE_DRIVER : Trait.SHIFTED);
        Project project = Towns.make(folder, traits, random);
        try (Sitting mine = new Sitting(project, Towns.level(traits));
                Sitting theirs = new Sitting(project.copyTo(folder.resolve("clone")), Towns.level(traits))) {
            List<Long> ids = mine.ids();
            for (int pull = 0; pull < 2; pull++) {
                for (int i = 0; i < 10; i++) {
                    new RandomCommands(mine, random).runChange();
                    new RandomCommands(theirs, random).runChange();
                }
                theirs.save();
                project.checkOut(theirs.project.files());
                if (random.nextBoolean()) {
                    mine.editor.settle();
                }
                saveWithAnyAnswers(mine, random);
                assertThat(mine.ids()).containsExactlyInAnyOrderElementsOf(ids);
                theirs.project.checkOut(project.files());
                theirs.checkWorld();
            }
            for (int i = 0; i < 12 && theirs.editor.canUndo(); i++) {
                if (!theirs.editor.undo()) {
                    theirs.editor.answer(random.nextInt(4) == 0 ? Editor.SKIP : Editor.GO_ON);
                }
                assertThat(theirs.ids()).containsExactlyInAnyOrderElementsOf(ids);
            }
            saveWithAnyAnswers(theirs, random);
            assertThat(theirs.ids()).containsExactlyInAnyOrderElementsOf(ids);
        }
    }

    private static void saveWithAnyAnswers(Sitting sitting, SplittableRandom random) throws IOException {
        answerAll(sitting, random);
        sitting.editor.saving.save();
        answerAll(sitting, random);
        assertThat(sitting.document.unsavedCount()).as(sitting.lastMessage()).isZero();
        sitting.checkWorld();
        sitting.bakeAndExport();
    }

    private static void answerAll(Sitting sitting, SplittableRandom random) {
        for (int asked = 0; sitting.editor.question() != null; asked++) {
            assertThat(asked).as("%s", sitting.editor.question()).isLessThan(3);
            sitting.editor.answer(random.nextBoolean() ? Saving.KEEP_MINE : Saving.TAKE_THEIRS);
        }
    }

    private static void editAndGoBack(Sitting sitting, SplittableRandom random, int steps, boolean isAsExported)
            throws IOException {
        Editor editor = sitting.editor;
        RandomCommands commands = new RandomCommands(sitting, random);
        Map<String, String> first = sitting.project.files();
        for (int step = 0; step < steps; step++) {
            commands.runAny();
            if (random.nextInt(25) == 0) {
                double size = 32 << random.nextInt(3);
                editor.setCellSize(size);
                sitting.finishResizing();
                assertThat(sitting.document.layers().world().cellSize() == size
                                || editor.messages.all().stream()
                                        .limit(3)
                                        .anyMatch(said -> said.text().contains("authored proxy")))
                        .as(sitting.lastMessage())
                        .isTrue();
            }
            for (int back = random.nextInt(-20, 4); back > 0 && editor.canUndo(); back--) {
                sitting.undo();
            }
            flyOrSave(sitting, commands, random);
        }
        while (editor.canRedo()) {
            sitting.redo();
        }
        Map<String, String> last = saved(sitting, isAsExported);
        while (editor.canUndo()) {
            sitting.undo();
            flyOrSave(sitting, commands, random);
        }
        assertSame(saved(sitting, isAsExported), first);
        while (editor.canRedo()) {
            sitting.redo();
            flyOrSave(sitting, commands, random);
        }
        assertSame(saved(sitting, isAsExported), last);
    }

    private static void flyOrSave(Sitting sitting, RandomCommands commands, SplittableRandom random) {
        Vector3d place = commands.place().mul(random.nextInt(3) == 0 ? 5 : 1);
        switch (random.nextInt(16)) {
            case 0 -> sitting.flyTo(place.x, place.z);
            case 1 -> sitting.editor.viewer.moveTo(place);
            case 2 -> sitting.checkWorld();
            case 3, 4 -> sitting.save();
            default -> sitting.editor.frame(0.02);
        }
        assertThat(sitting.editor.question()).isNull();
    }

    private static Map<String, String> saved(Sitting sitting, boolean isAsExported) throws IOException {
        sitting.save();
        sitting.checkWorld();
        Map<String, String> files = sitting.project.files();
        Map<String, String> exported = sitting.bakeAndExport();
        if (isAsExported) {
            assertSame(exported, files);
        }
        return files;
    }

    private static void assertSame(Map<String, String> actual, Map<String, String> expected) {
        assertThat(actual.keySet()).containsExactlyElementsOf(expected.keySet());
        expected.forEach((name, text) -> assertThat(actual.get(name)).as(name).isEqualTo(text));
    }
}
