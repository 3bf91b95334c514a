package dev.vicinity;

import static dev.vicinity.PrefabFolder.child;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.Baked;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Copies of prefabs in world files and exports. */
class PrefabExportTest {
    private static final String HOUSE = "house.prefab.json";

    private PrefabFolder project;

    @BeforeEach
    void bakeTwoHouses(@TempDir Path folder) throws IOException {
        project = new PrefabFolder(folder);
        project.write(HOUSE, PrefabTest.HOUSE);
        project.write("town.json", """
                [{'prefab': 'house.prefab.json', 'name': 'Inn', 'position': [10, 0, 0]},
                 {'prefab': 'house.prefab.json', 'name': 'Jail', 'position': [20, 0, 0], 'attributes': {'colour': 'grey'},
                  'overrides': {'door': {'attributes': {'locked': true}}, 'window[2]': {'attributes': {'bars': 3}}}}]""");
        project.bake("town.json", "1.world");
    }

    @Test
    void anExportHasOnlyTheDifferences() throws IOException {
        assertThat(project.export("1.world", "map").replaceAll("'parts':'\\w{8}'", "parts"))
                .isEqualTo("""
                {'groups': [
                {'id':35184372088832,'prefab':'house.prefab.json','name':'Inn','position':[10,0,0],parts},

                {'id':35184372088838,'prefab':'house.prefab.json','name':'Jail','position':[20,0,0],\
                'attributes':{'colour':'grey'},'overrides':{'door':{'attributes':{'locked':true}},\
                'window[2]':{'attributes':{'bars':3}}},parts}
                ]}
                """);
    }

    @Test
    void aWorldNeedsNoPrefabFileToPlayBakeOrExport() throws IOException {
        String before = project.export("1.world", "map");
        Files.delete(project.path(HOUSE));
        try (Rig rig = project.open("1.world")) {
            assertThat(rig.count("knob")).isEqualTo(2);
            rig.streaming.bake(project.path("2.world"));
        }
        assertThat(project.export("2.world", "again")).isEqualTo(before);
    }

    @Test
    void aSaveFollowsAChangedPrefab() throws IOException {
        project.export("1.world", "map");
        try (Rig rig = project.open("1.world")) {
            Entity jail = rig.entities.find("Jail");
            child(child(jail, "door"), "knob").setAttribute("polished", true);
            jail.children().get(2).setAttribute("broken", true);
            child(rig.entities.find("Inn"), "door").destroy();
            rig.streaming.save(project.path("slot.save"));
        }
        project.write(HOUSE, """
                {'name': 'house', 'attributes': {'rooms': 3, 'colour': 'pink'}, 'children': [
                  {'name': 'chimney'}, {'name': 'window', 'position': [2, 0, 0]}, {'name': 'window', 'position': [3, 0, 0]},
                  {'name': 'window', 'position': [1, 0, 0]},
                  {'name': 'porch', 'children': [{'name': 'door', 'children': [{'name': 'knob', 'scale': 3}]}]}]}""");
        Baked baked;
        try (Rig rig = project.rig()) {
            baked = new Bakery(rig.world, project.path("2.world"))
                    .previous(project.path("1.world"))
                    .addJson(project.path("map"))
                    .bake();
        }
        assertThat(List.of(baked.kept(), baked.added(), baked.removed())).containsExactly(10L, 6L, 2L);
        try (Rig rig = project.open("2.world")) {
            rig.streaming.restore(project.path("slot.save"));
            rig.streaming.flush();
            Entity jail = rig.entities.find("Jail");
            assertThat(jail.attributes()).isEqualTo(Table.of("rooms", 3, "colour", "grey"));
            assertThat(jail.children())
                    .filteredOn(each -> each.name().equals("window"))
                    .extracting(each -> each.position().x + " " + each.attributes())
                    .containsExactlyInAnyOrder("1.0 {broken=true}", "2.0 {bars=3.0}", "3.0 {}");
            Entity door = child(child(jail, "porch"), "door");
            assertThat(door.attribute("locked")).isEqualTo(true);
            assertThat(child(door, "knob").attribute("polished")).isEqualTo(true);
            assertThat(child(door, "knob").scale().x).isEqualTo(3);
            assertThat(child(rig.entities.find("Inn"), "porch").children()).isEmpty();
        }
        project.export("2.world", "map");
        assertThat(project.bake("map", "3.world").contentHash()).isEqualTo(baked.contentHash());
    }

    @Test
    void anOverrideOfALostChildIsLeftOutWithAWarning() throws IOException {
        project.export("1.world", "map");
        project.write(HOUSE, "{'children': [{'name': 'window', 'position': [2, 0, 0]}]}");
        try (Rig rig = project.rig()) {
            assertThat(project.bake("map", "2.world").entities()).isEqualTo(4);
            assertThat(rig.messages())
                    .singleElement()
                    .asString()
                    .contains("0_0.json:4: " + HOUSE + " has no child \"door\"");
        }
    }

    @Test
    void anExportsCopyNeedsItsParts() throws IOException {
        String cell = project.export("1.world", "map");
        project.write("line.jsonl", cell.lines().toList().get(3));
        assertThatThrownBy(() -> project.bake("line.jsonl", "2.world")).hasMessageContaining("take out the id");
        project.write("line.jsonl", cell.lines().toList().get(3).replaceFirst("'id':\\d+,", ""));
        assertThat(project.bake("line.jsonl", "2.world").entities()).isEqualTo(6);
    }

    @Test
    void aHandleFollowsThePartOfACopyThatTwoBranchesExported() throws IOException {
        String cell = project.export("1.world", "map");
        project.write(
                "map/default/0_0.json",
                cell.replace(
                        "]}\n",
                        ",{'name': 'key', 'attributes': {'fits': {'ref': 35184372099001}}}],"
                                + " 'sameIds': [[35184372099000, 35184372088832]]}"));
        project.bake("map", "2.world");
        try (Rig rig = project.open("2.world")) {
            assertThat(rig.entities.find("key").attribute("fits"))
                    .isEqualTo(new EntityRef(
                            child(rig.entities.find("Inn"), "door").id()));
        }
    }

    @Test
    void tighterCellsMakeUpForTheNotesOnCopiesAmongOtherContent() throws IOException {
        String children = IntStream.range(1, 20)
                .mapToObj(i -> "{'name': 'part%d', 'position': [%s, 1, %d]}".formatted(i, i % 5 * 0.3, i / 5))
                .collect(Collectors.joining(",", "'children': [", "]"));
        project.write("hall.prefab.json", "{" + children + "}");
        List<Long> sizes = new ArrayList<>();
        for (String fields : List.of("'prefab': 'hall.prefab.json'", children)) {
            Random random = new Random(1);
            project.write(
                    "many.jsonl",
                    IntStream.range(0, 6000)
                            .mapToObj(i -> "{'position': [%s, 0, %s], %s}\n"
                                    .formatted(
                                            random.nextDouble(1200),
                                            random.nextDouble(1200),
                                            random.nextBoolean() ? fields : "'name': 'rock'"))
                            .collect(Collectors.joining()));
            sizes.add(project.bake("many.jsonl", sizes.size() + "many.world").bytes());
        }
        assertThat(sizes.get(0)).isLessThanOrEqualTo(sizes.get(1));
    }

    @Test
    void aCopyThatWasAddedStaysOneThroughASave() throws IOException {
        try (Rig rig = project.open("1.world")) {
            rig.streaming.add(List.of(rig.entities.prefab(HOUSE)));
            rig.streaming.save(project.path("slot.save"));
        }
        try (Rig rig = project.open("1.world")) {
            rig.streaming.restore(project.path("slot.save"));
            rig.streaming.bake(project.path("2.world"));
        }
        assertThat(project.export("2.world", "map").split(HOUSE, -1)).hasSize(4);
    }

    @Test
    void copiesOfTwoVersionsOfAPrefabBothFollowIt() throws IOException {
        project.write(HOUSE, PrefabTest.HOUSE.replace("'rooms': 2", "'rooms': 3"));
        try (Rig rig = project.open("1.world")) {
            rig.streaming.add(List.of(rig.entities.prefab(HOUSE)));
            rig.streaming.setProxy("3:3", List.of(rig.entities.prefab(HOUSE).withAttribute("far", true)));
            rig.streaming.bake(project.path("2.world"));
        }
        String cells = project.export("2.world", "map");
        assertThat(cells.split(HOUSE, -1)).hasSize(5);
        assertThat(cells).doesNotContain("rooms");
        String hash = project.bake("map", "3.world").contentHash();
        project.export("3.world", "map");
        assertThat(project.bake("map", "4.world").contentHash()).isEqualTo(hash);
    }

    @Test
    void theVersionOfFieldsSurvivesABakeThatDoesNotKnowTheType() throws IOException {
        project.write("orc.prefab.json", "{'components': {'Health': {'percent': 50, 'armour': 1}}}");
        String hash;
        try (Rig rig = project.rig()) {
            rig.entities.define(new ComponentType("Health", Table.of("percent", 100, "armour", 0)).version(2));
            rig.streaming.add(List.of(rig.entities.prefab("orc.prefab.json")));
            hash = rig.streaming.bake(project.path("2.world")).contentHash();
        }
        project.export("2.world", "map");
        assertThat(project.bake("map", "3.world").contentHash()).isEqualTo(hash);
    }

    @Test
    void copiesMakeTheSameWorldAsWhatIsWrittenOutAndNoLarger() throws IOException {
        String children = IntStream.range(1, 60)
                .mapToObj(i -> "{'name': 'part%d', 'position': [%d, 0, 0], 'attributes': {'text': '%s'}}"
                        .formatted(i, i, new BigInteger(200, new Random(i)).toString(36)))
                .collect(Collectors.joining(",", "'children': [", "]"));
        project.write("hall.prefab.json", "{" + children + "}");
        List<Baked> both = new ArrayList<>();
        for (String fields : List.of("'prefab': 'hall.prefab.json'", children)) {
            project.write(
                    "many.jsonl",
                    IntStream.range(0, 300)
                            .mapToObj(
                                    i -> "{'position': [%d, 0, %d], %s}\n".formatted(i % 20 * 30, i / 20 * 30, fields))
                            .collect(Collectors.joining()));
            both.add(project.bake("many.jsonl", both.size() + "many.world"));
        }
        assertThat(both.get(0).contentHash()).isEqualTo(both.get(1).contentHash());
        assertThat(both.get(0).bytes()).isLessThanOrEqualTo(both.get(1).bytes());
        assertThat(10 * project.export("0many.world", "copies").length())
                .isLessThan(project.export("1many.world", "plain").length());
    }
}
