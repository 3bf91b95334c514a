package dev.vicinity.editor.internal.index;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.ExportFolder;
import dev.vicinity.Vicinity;
import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.command.Properties;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.MapLoader;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The map is a row of cells along x, and its entities are numbered from that end. */
class SearchTest {
    private static final int IN_A_CELL = 5;
    private static final List<String> LETTERS = List.of("a", "B", "c", "7", " ", "-", "\"", "*", "É", "村", "🏠", "\n");

    @TempDir
    Path project;

    @Test
    void anyPartOfANameFindsWhatReadingAllNamesWould() throws IOException {
        Random random = new Random(1);
        List<String> names = IntStream.range(0, 150)
                .mapToObj(unused -> text(random, 1 + random.nextInt(8)))
                .toList();
        edit(names, editor -> {
            for (int i = 0; i < 120; i++) {
                String query = i % 2 == 0 ? text(random, 1 + random.nextInt(4)) : names.get(i);
                String sought = query.strip().toLowerCase(Locale.ROOT);
                if (!sought.isEmpty()) {
                    assertThat(find(editor, query, 0))
                            .as(query)
                            .containsExactlyInAnyOrderElementsOf(IntStream.range(0, names.size())
                                    .filter(n -> names.get(n)
                                                    .toLowerCase(Locale.ROOT)
                                                    .contains(sought)
                                            || keyOf(n).contains(sought))
                                    .boxed()
                                    .toList());
                }
            }
        });
    }

    @Test
    void aWholeNameComesFirstHoweverFarAndThenTheNearest() throws IOException {
        List<String> names = new ArrayList<>(
                IntStream.range(0, 600).mapToObj(n -> "warehouse").toList());
        names.set(3, "House");
        edit(names, editor -> {
            List<Integer> found = find(editor, "house", 64 * 100);

            assertThat(found).hasSize(Search.MOST_HITS).doesNotHaveDuplicates().startsWith(3);
            assertThat(found.subList(1, found.size())).allMatch(n -> n >= 400);
        });
    }

    @Test
    void aNewNameIsFoundAndTheOldOneIsNotBeforeAndAfterSaving() throws IOException {
        edit(List.of("old mill", "well"), editor -> {
            editor.run(new Properties.Rename(List.of(Records.FIRST_ID), "new forge"));
            for (int saves = 0; saves < 2; saves++) {
                assertThat(find(editor, "forge", 0)).containsExactly(0);
                assertThat(find(editor, "mill", 0)).isEmpty();
                assertThat(editor.saving.save()).isTrue();
                editor.settle();
            }
        });
    }

    @Test
    void aKeyLeadsToItsFileAndNotToThoseThatHaveItAsAName() throws IOException {
        edit(
                IntStream.range(0, 50).mapToObj(n -> keyOf(12)).toList(),
                editor -> assertThat(editor.map.index.filesWithKey(keyOf(12))).containsExactly("default/2_0.json"));
    }

    private static String keyOf(int number) {
        return "k" + number;
    }

    private static String text(Random random, int letters) {
        return random.ints(letters, 0, LETTERS.size()).mapToObj(LETTERS::get).collect(Collectors.joining());
    }

    private static List<Integer> find(Editor editor, String query, double x) {
        Search search = new Search(
                query,
                new Vector3d(x, 0, 0),
                editor.map.document,
                editor.map.index,
                editor.map.authoring().skimmer(editor.map.document.folder));
        search.run();
        assertThat(search.fault()).isNull();
        return search.hits().stream()
                .map(hit -> (int) (hit.id() - Records.FIRST_ID))
                .toList();
    }

    private void edit(List<String> names, Consumer<Editor> test) throws IOException {
        Path map = project.resolve("map");
        Path layer = Files.createDirectories(map.resolve("default"));
        Files.writeString(
                map.resolve(ExportFolder.WORLD), "{\"format\": \"vicinity-export\", \"version\": 3, \"cellSize\": 64}");
        Files.writeString(layer.resolve(ExportFolder.LAYER), ExportFolder.newLayer("default"));
        for (int first = 0; first < names.size(); first += IN_A_CELL) {
            int cell = first / IN_A_CELL;
            Files.writeString(
                    layer.resolve(cell + "_0.json"),
                    IntStream.range(first, Math.min(first + IN_A_CELL, names.size()))
                            .mapToObj(n -> "{\"id\":" + (Records.FIRST_ID + n) + ",\"key\":\"" + keyOf(n)
                                    + "\",\"name\":" + new JsonPrimitive(names.get(n)) + ",\"position\":["
                                    + (64 * cell + 32) + ",0,32]}")
                            .collect(Collectors.joining(",", "{\"groups\": [", "]}")));
        }
        AssetManager assets = new DesktopAssetManager(true);
        try (Vicinity world = new Vicinity(assets);
                MapLoader loader = new MapLoader(world, assets, project, opened -> map);
                Editor editor = loader.edit(Transform.IDENTITY)) {
            editor.settle();
            assertThat(editor.faults()).isEmpty();
            test.accept(editor);
        }
    }
}
