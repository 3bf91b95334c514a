package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.vicinity.player.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bake --previous} and {@code diff}. */
class PatchCommandsIT {
    @TempDir
    Path folder;

    @BeforeEach
    void bakeTheFirstRelease() throws IOException {
        Files.writeString(folder.resolve("a.jsonl"), """
                {"name": "chest", "key": "chest", "position": [10], "attributes": {"gold": 1}}
                {"name": "barn", "position": [20], "children": [{"name": "cart", "position": [1]}]}
                {"name": "shed", "position": [30]}
                {"name": "lever", "position": [40], "attributes": {"opens": {"ref": "barn"}}}
                {"name": "post", "position": [50]}
                {"name": "post", "position": [51]}
                """);
        Files.writeString(folder.resolve("b.jsonl"), """
                {"name": "well", "position": [5]}
                {"name": "cart", "position": [21]}
                {"name": "chest", "key": "chest", "position": [300], "attributes": {"gold": [2, 3.5]}}
                {"name": "barn", "position": [20]}
                {"name": "lever", "position": [40], "attributes": {"opens": {"ref": "barn"}}}
                {"name": "post", "position": [50]}
                {"name": "post", "position": [52]}
                """);
        run("bake a.jsonl -o a.world");
    }

    @Test
    void aPatchMayShiftTheGrid() {
        assertThat(run("bake a.jsonl -o b.world --previous a.world --grid-origin -32,20.5")
                        .status())
                .isZero();
        assertThat(run("diff a.world b.world").out())
                .contains("gridOrigin: none -> {\"x\":-32,\"z\":20.5}")
                .doesNotContain("moved   ");
        assertThat(run("info b.world --verify").out()).contains("cells of 64 m from x = -32, z = 20.5", "0:-1");
        for (String wrong : List.of("5", "1,2,3", "a,b", "NaN,0", "0,1e11")) {
            assertThat(Command.run(folder, "bake", "a.jsonl", "-o", "c.world", "--grid-origin", wrong)
                            .err())
                    .contains("--grid-origin must be two numbers X,Z", wrong);
        }
    }

    @Test
    void aPatchIsCountedListedAndTracedToItsAncestor() {
        assertThat(run("bake b.jsonl -o b.world --previous a.world --cell-size 32")
                        .out())
                .contains("since a.world: 5 kept, 2 added, 2 removed, 1 doubtful", "\"post\" at 52, 0, 0");
        assertThat(run("diff a.world b.world").out()).isEqualTo("""
                a.world is an earlier release of b.world
                cellSize: 64 -> 32
                added   "well" at [5,0,0] in "default"
                added   "post" at [52,0,0] in "default"
                removed "shed" at [30,0,0] in "default"
                removed "post" at [51,0,0] in "default"
                moved   "cart" at [21,0,0] in "default"
                          parent: "barn" -> none
                          position: [1,0,0] -> [21,0,0]
                moved   "chest" (key "chest") at [300,0,0] in "default"
                          position: [10,0,0] -> [300,0,0]
                changed "chest" (key "chest") at [300,0,0] in "default"
                          attributes.gold: 1 -> [2,3.5]
                2 added, 2 removed, 2 moved, 1 changed
                """);
        JsonObject diff = json("diff a.world b.world --json");
        assertThat(json("info b.world --json").getAsJsonArray("ancestors")).containsExactly(diff.get("from"));
        assertThat(run("info b.world").out())
                .contains("ancestor " + diff.get("from").getAsString());
        assertThat(json("diff b.world a.world --json").get("relation").getAsString())
                .isEqualTo("descendant");
        assertThat(run("diff b.world b.world").out()).endsWith("0 added, 0 removed, 0 moved, 0 changed\n");
    }

    @Test
    void unrelatedWorldsAreComparedByKeyAndContent() {
        run("bake b.jsonl -o b.world");
        JsonObject diff = json("diff a.world b.world --json");
        assertThat(diff.get("relation").getAsString()).isEqualTo("unrelated");
        assertThat(Stream.of("added", "removed", "moved", "changed")
                        .map(kind -> diff.getAsJsonArray(kind).size()))
                .containsExactly(2, 2, 2, 1);
        assertThat(diff.get("added").toString()).containsOnlyOnce("\"doubtful\":true");
    }

    @Test
    void aBakeThatBreaksTheSavesOfTheFileThatItReplacesSaysSo() {
        assertThat(run("bake a.jsonl -o a.world").err()).doesNotContain("--previous");
        assertThat(run("bake b.jsonl -o a.world --previous a.world").err()).doesNotContain("--previous");
        assertThat(run("bake a.jsonl -o a.world").err()).contains("do not fit", "--previous");
    }

    @Test
    void copiesOfAPrefabKeepTheirIdsAndThoseOfTheirParts() throws IOException {
        String house = "{\"name\": \"house\", \"children\": [%s{\"name\": \"wall\"}, {\"name\": \"wall\"}]}";
        Files.writeString(folder.resolve("house.prefab.json"), house.formatted(""));
        Files.writeString(folder.resolve("c.jsonl"), "{\"prefab\": \"house.prefab.json\"}\n".repeat(2));
        run("bake c.jsonl -o c.world");
        assertThat(run("bake c.jsonl -o c.world --previous c.world").out()).contains("6 kept, 0 added");
        run("export c.world map");
        Files.writeString(folder.resolve("house.prefab.json"), house.formatted("{\"name\": \"chimney\"}, "));
        assertThat(run("bake map -o c.world --previous c.world").out()).contains("6 kept, 2 added, 0 removed");
    }

    @Test
    void whatIsNoWorldIsRefusedByName() {
        assertThat(Command.run(folder, "bake", "b.jsonl", "-o", "b.world", "--previous", "no.world")
                        .status())
                .isEqualTo(2);
        for (String line : List.of("bake b.jsonl -o b.world --previous a.jsonl", "diff a.world a.jsonl")) {
            Result refused = Command.run(folder, line.split(" "));
            assertThat(refused.err()).startsWith("vicinity: \"a.jsonl\"");
            assertThat(refused.status()).isOne();
        }
        assertThat(folder.resolve("b.world")).doesNotExist();
    }

    private JsonObject json(String line) {
        return JsonParser.parseString(run(line).out()).getAsJsonObject();
    }

    private Result run(String line) {
        Result result = Command.run(folder, line.split(" "));
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }
}
