package dev.vicinity.player;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.vicinity.player.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two branches edit one export, and real git merges them. */
class GitMergeIT {
    private static final String CELL = "default/0_0.json";

    private interface Edit {
        void run() throws Exception;
    }

    @TempDir
    Path folder;

    private String project = "game";

    @BeforeEach
    void commitAnExport() throws Exception {
        run("new game");
        Files.writeString(folder.resolve("town.jsonl"), """
                {"name": "mill", "position": [1], "attributes": {"motto": "a \\\\\\"], {:"}}
                {"name": "barn", "position": [2]}
                {"name": "shed", "position": [3]}
                """);
        run("bake town.jsonl -o first.world");
        run("export first.world game/map --force");
        commit();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void additionsChangesAndNewFilesOfBothSidesMergeAndBake(boolean exported) throws Exception {
        assertThat(merge(() -> build("ann", "mill", exported), () -> {
                    build("bob", "barn", exported);
                    Files.writeString(
                            file(CELL), Files.readString(file(CELL)).replaceAll("\\{[^{]*\"shed\"[^}]*},\\s*", ""));
                }))
                .isZero();
        Map<String, JsonObject> town = bakedTown();
        assertThat(town)
                .containsOnlyKeys(
                        "ann mill",
                        "bob barn",
                        "ann door",
                        "bob door",
                        "ann lever",
                        "bob lever",
                        "ann cave",
                        "bob cave");
        for (String who : List.of("ann", "bob")) {
            assertThat(target(town.get(who + " lever")))
                    .isEqualTo(town.get(who + " door").get("id"));
        }
    }

    @Test
    void additionsToAnExportOfAnEarlierVersionGetIdsOfTheirOwn() throws Exception {
        Files.writeString(
                file("world.json"), Files.readString(file("world.json")).replace("\"version\": 3", "\"version\": 2"));
        assertThat(file("world.json")).content().contains("\"version\": 2");
        commit();

        assertThat(merge(() -> build("ann", "mill", true), () -> build("bob", "barn", true)))
                .isZero();

        Map<String, JsonObject> town = bakedTown();
        assertThat(target(town.get("ann lever"))).isEqualTo(town.get("ann door").get("id"));
        assertThat(target(town.get("bob lever"))).isEqualTo(town.get("bob door").get("id"));
    }

    @Test
    void recordsWithNoIdsThatBothSidesExportStayOneEach() throws Exception {
        add(CELL, "{\"name\": \"gate\", \"position\": [9], \"children\": [{\"name\": \"bolt\"}]}");
        add(CELL, lever("winch", "gate", 8));
        commit();
        assertThat(merge(
                        () -> {
                            add("default/2_0.json", lever("ann", "bolt", 130));
                            bakeAndExport();
                        },
                        () -> {
                            add("default/3_0.json", lever("bob", "bolt", 200));
                            bakeAndExport();
                        }))
                .isZero();
        Map<String, JsonObject> town = bakedTown();
        assertThat(town).containsOnlyKeys("mill", "barn", "shed", "gate", "winch", "ann", "bob");
        assertThat(target(town.get("winch"))).isEqualTo(town.get("gate").get("id"));
        assertThat(List.of(target(town.get("ann")), target(town.get("bob"))))
                .containsOnly(town.get("gate")
                        .getAsJsonArray("children")
                        .get(0)
                        .getAsJsonObject()
                        .get("id"));
    }

    @Test
    void aCellThatOneSideEmptiesTakesTheOthersAddition() throws Exception {
        add("default/2_0.json", "{\"name\": \"cart\", \"position\": [130]}");
        bakeAndExport();
        commit();
        Edit moveTheCartAway = () -> {
            Path cell = file("default/2_0.json");
            Files.writeString(cell, Files.readString(cell).replace("[130,", "[7,"));
            bakeAndExport();
            bakeAndExport();
        };
        assertThat(merge(moveTheCartAway, () -> add("default/2_0.json", "{\"name\": \"well\", \"position\": [140]}")))
                .isZero();
        assertThat(bakedTown()).containsOnlyKeys("mill", "barn", "shed", "cart", "well");
    }

    @Test
    void twoChangesToOneGroupAreAConflictThatTheBakeRefuses() throws Exception {
        assertThat(merge(() -> rename("barn", "ann"), () -> rename("barn", "bob")))
                .isOne();
        assertThat(file(CELL))
                .content()
                .containsSubsequence("mill", "<<<<<<<", "ann", "=======", "bob", ">>>>>>>", "shed");
        assertThat(Command.run(folder, "bake", "game/map", "-o", "x.world").err())
                .contains("0_0.json:4");
    }

    @Test
    void aCloneMergesNeighbouringGroupsByItselfAndGetsTheDriverFromItsFirstBake() throws Exception {
        git("clone", ".", "../clone");
        project = "clone";
        assertThat(merge(() -> rename("mill", "ann"), () -> rename("barn", "bob")))
                .isZero();
        assertThat(git("config", "--local", "merge.vicinity.driver")).isOne();
        assertThat(bakedTown()).containsOnlyKeys("ann", "bob", "shed");
        assertThat(git("config", "--local", "merge.vicinity.driver")).isZero();
    }

    /** Changes a group, and adds to the cell, to a new cell and to a new layer. */
    private void build(String who, String building, boolean exported) throws Exception {
        rename(building, who + " " + building);
        add(CELL, "{\"name\": \"" + who + " door\", \"position\": [9]}");
        add("default/2_0.json", lever(who + " lever", who + " door", 130));
        add("caves/0_0.json", "{\"name\": \"" + who + " cave\"}");
        Files.writeString(
                file("caves/layer.json"),
                who.equals("ann") ? "{\"name\": \"caves\"}" : "{\"enabled\": true, \"name\": \"caves\"}");
        if (exported) {
            bakeAndExport();
        }
    }

    private static String lever(String name, String target, int x) {
        return "{\"name\": \"%s\", \"position\": [%d], \"attributes\": {\"opens\": {\"ref\": \"%s\"}}}"
                .formatted(name, x, target);
    }

    private static JsonElement target(JsonObject lever) {
        return lever.getAsJsonObject("attributes").getAsJsonObject("opens").get("ref");
    }

    private void rename(String from, String to) throws IOException {
        Files.writeString(file(CELL), Files.readString(file(CELL)).replace('"' + from + '"', '"' + to + '"'));
    }

    private void add(String name, String record) throws IOException {
        Files.createDirectories(file(name).getParent());
        Files.writeString(
                file(name),
                Files.exists(file(name))
                        ? Files.readString(file(name)).replace("\n]}", ",\n" + record + "\n]}")
                        : "{\"groups\": [\n" + record + "\n]}\n");
    }

    private void bakeAndExport() {
        run("bake " + project + "/map -o draft.world");
        run("export draft.world " + project + "/map");
    }

    /** Returns git's status. */
    private int merge(Edit ours, Edit theirs) throws Exception {
        git("checkout", "-b", "theirs");
        theirs.run();
        commit();
        git("checkout", "-b", "ours", "HEAD~");
        ours.run();
        commit();
        return git("merge", "--no-edit", "theirs");
    }

    /** The merged export's groups by name, once it has been baked as a patch and exported. */
    private Map<String, JsonObject> bakedTown() throws IOException {
        run("bake " + project + "/map -o merged.world --previous first.world");
        run("export merged.world merged");
        Map<String, JsonObject> groups = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder.resolve("merged"))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith("_0.json")).toList()) {
                JsonArray inCell = JsonParser.parseString(Files.readString(file))
                        .getAsJsonObject()
                        .getAsJsonArray("groups");
                inCell.forEach(group -> assertThat(
                                groups.put(group.getAsJsonObject().get("name").getAsString(), group.getAsJsonObject()))
                        .isNull());
            }
        }
        return groups;
    }

    private Path file(String name) {
        return folder.resolve(project).resolve("map").resolve(name);
    }

    private void commit() throws Exception {
        git("add", "--all");
        assertThat(git("commit", "-m", "Edit the map")).isZero();
    }

    private int git(String... arguments) throws Exception {
        List<String> line = new ArrayList<>(List.of(
                "git", "-c", "user.name=Ann", "-c", "user.email=ann@example.org", "-c", "commit.gpgsign=false"));
        line.addAll(List.of(arguments));
        Process git = new ProcessBuilder(line)
                .directory(folder.resolve(project).toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isLessThan(2);
        return git.exitValue();
    }

    private void run(String line) {
        Result result = Command.run(folder, line.split(" "));
        assertThat(result.status()).as(result.err()).isZero();
    }
}
