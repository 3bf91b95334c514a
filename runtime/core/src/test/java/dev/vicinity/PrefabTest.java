package dev.vicinity;

import static dev.vicinity.PrefabFolder.child;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reading prefabs, and making copies of them. */
class PrefabTest {
    static final String HOUSE = """
            {'name': 'house', 'scale': 2, 'attributes': {'rooms': 2, 'colour': 'white'},
             'components': {'Model': {'model': '@builtin::meshes.house', 'color': {'r': 1, 'g': 1, 'b': 1}}},
             'children': [
              {'name': 'door', 'position': [0, 0, 1], 'attributes': {'locked': false}, 'children': [{'name': 'knob'}]},
              {'name': 'bell', 'attributes': {'opens': {'ref': 'door'}}},
              {'name': 'window', 'position': [1, 0, 0]}, {'name': 'window', 'position': [2, 0, 0]}]}""";

    private PrefabFolder project;

    @AutoClose
    private Rig rig;

    @BeforeEach
    void writePrefabs(@TempDir Path folder) throws IOException {
        project = new PrefabFolder(folder);
        project.write("house.prefab.json", HOUSE);
        rig = project.rig();
    }

    private static EntityRef ref(Entity entity) {
        return new EntityRef(entity.id());
    }

    @Test
    void aCopyHasWhatItNamesAndTheRestOfItsPrefab() {
        Entity house = rig.entities.spawn(new Overrides()
                .attributes(Table.of("colour", "red"))
                .without("components.Model.color")
                .child("door/knob", new Overrides().name("handle"))
                .withoutChild("window[1]")
                .add(EntityRecord.named("porch"))
                .applyTo(rig.entities.prefab("house.prefab.json").at(5, 0, 0)));
        assertThat(house.attributes()).isEqualTo(Table.of("rooms", 2, "colour", "red"));
        assertThat(house.scale().x).isEqualTo(2);
        assertThat(house.componentTypes()).containsExactly("Model");
        assertThat(house.component("Model").get("color")).isNull();
        assertThat(house.children()).extracting(Entity::name).containsExactly("door", "bell", "window", "porch");
        assertThat(child(house, "window").position().x).isEqualTo(2);
        assertThat(child(house, "door").children()).extracting(Entity::name).containsExactly("handle");
    }

    @Test
    void referencesLeadToEachCopysOwnPartsAtAnyDepth() throws IOException {
        project.write("parts/pair.prefab.json", """
                {'name': 'pair', 'attributes': {'main': {'ref': 'right/door'}}, 'children': [
                 {'prefab': 'house.prefab.json', 'name': 'left'}, {'prefab': 'house.prefab.json', 'name': 'right'}]}""");
        EntityRecord pair = new Overrides()
                .add(rig.entities.prefab("house.prefab.json"))
                .applyTo(rig.entities.prefab("parts/pair.prefab.json"));
        rig.entities.spawn(pair);
        rig.streaming.add(List.of(pair, EntityRecord.named("street").withChildren(List.of(pair))));
        rig.streaming.scatter("pairs", new Scatter(pair, 1 / 4096.0), new GeneratorOptions().area(0, 0, 64, 64));
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(rig.entities.findAll("bell"))
                .hasSize(12)
                .allSatisfy(bell -> assertThat(bell.attribute("opens")).isEqualTo(ref(child(bell.parent(), "door"))));
        assertThat(rig.entities.findAll("pair"))
                .allSatisfy(each ->
                        assertThat(each.attribute("main")).isEqualTo(ref(child(child(each, "right"), "door"))));
    }

    @Test
    void aReferenceToAPartThatTheCopyLacksNeverExists() {
        Entity house = rig.entities.spawn(
                new Overrides().withoutChild("door").applyTo(rig.entities.prefab("house.prefab.json")));
        EntityRef opens = (EntityRef) child(house, "bell").attribute("opens");
        assertThat(rig.entities.byId(opens.id()).exists()).isFalse();
    }

    @Test
    void copiesStandAsRows() {
        rig.streaming.add(List.of(rig.entities.prefab("house.prefab.json")));
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(rig.world.kernel.world.all()).isEmpty();
        assertThat(rig.count("knob")).isEqualTo(1);
    }

    @Test
    void aFileIsReadOnceHoweverItsPathIsSpelt() throws IOException {
        List<String> asked = new ArrayList<>();
        rig.entities.locatePrefabs(name -> asked.add(name) ? project.path(name) : null);
        for (String path : List.of("a/../house.prefab.json", "house.prefab.json", ".\\house.prefab.json")) {
            assertThat(rig.entities.prefab(path).size()).isEqualTo(6);
        }
        assertThat(asked).containsExactly("house.prefab.json");
        assumeTrue(Charset.forName(System.getProperty("sun.jnu.encoding"))
                .newEncoder()
                .canEncode("è"));
        project.write("mes pièces/côté.prefab.json", "\uFEFF{'name': 'côté',\r\n'prefab': './house.prefab.json'}\r\n");
        assertThat(rig.entities.prefab("mes pièces/côté.prefab.json").name()).isEqualTo("côté");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'prefab': 'no.prefab.json'           | a.json:2: [0].prefab: cannot read no.prefab.json: there is no such file
            'prefab': '../house.prefab.json'     | is outside the project
            'prefab': '/house.prefab.json'       | is outside the project
            'prefab': 'house.json'               | expected the path of a .prefab.json file
            'prefab': 'one.prefab.json'          | cannot hold itself: one.prefab.json -> two.prefab.json -> one.prefab.json
            'prefab': 'bad.prefab.json'          | bad.prefab.json:2: children[0].components.Model: unknown field "modle"
            'prefab': 'far.prefab.json'          | far.prefab.json:1: ref: expected one part of the prefab named "mill"
            'prefab': 'id.prefab.json'           | id.prefab.json:1: unknown field "id"
            'prefab': 'twins.prefab.json'        | in a copy of twins.prefab.json
            'prefab': 'p20.prefab.json'          | p19.prefab.json:1: a group may hold at most 1000000 entities
            'overrides': {'door': {}}            | [0].overrides: is only for a record with a prefab
            @, 'overrides': {'dor': {}}          | a.json:2: [0].overrides.dor: unknown child "dor"; did you mean "door"?
            @, 'overrides': {'window': {}}       | has 2 such children: say which, as in "window[2]"
            @, 'overrides': {'door': true}       | [0].overrides.door: expected what is to differ, or false
            @, 'without': ['attributes.color']   | [0].without[0]: unknown property "attributes.color"
            @, 'components': {'Model': {'x': 1}} | a.json:2: [0].components.Model: unknown field "x"
            """)
    void aFaultIsNamedWithItsPlace(String fields, String message) throws IOException {
        project.write("one.prefab.json", "{'children': [{'prefab': 'two.prefab.json'}]}");
        project.write("two.prefab.json", "{'prefab': './one.prefab.json'}");
        project.write("bad.prefab.json", "{'children': [\n{'components': {'Model': {'modle': 'x'}}}]}");
        project.write("far.prefab.json", "{'attributes': {'to': {'ref': 'mill'}}}");
        project.write("id.prefab.json", "{'id': 35184372088835}");
        project.write("twins.prefab.json", "{'children': [{'key': 'leg'}, {'key': 'leg'}]}");
        project.write("p0.prefab.json", "{}");
        for (int i = 1; i <= 20; i++) {
            String half = "{'prefab': 'p" + (i - 1) + ".prefab.json'}";
            project.write("p" + i + ".prefab.json", "{'children': [" + half + ", " + half + "]}");
        }
        project.write("a.json", "[{\n" + fields.replace("@", "'prefab': 'house.prefab.json'") + "}]");
        assertThatThrownBy(() -> project.bake("a.json", "a.world"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(project.path("a.world")).doesNotExist();
    }

    @Test
    void aFileThatWasRefusedIsReadAgain() throws IOException {
        project.write("shed.prefab.json", "{'name': 'shed',}");
        assertThatThrownBy(() -> rig.entities.prefab("shed.prefab.json")).hasMessageStartingWith("shed.prefab.json:1");
        project.write("shed.prefab.json", "{'name': 'shed'}");
        assertThat(rig.entities.prefab("shed.prefab.json").name()).isEqualTo("shed");
    }

    @Test
    void aNodeOfASceneIsACopyOnlyIfItNamesAPrefabsFile() throws IOException {
        project.write("scene.gltf", """
                {'asset': {'version': '2.0'}, 'nodes': [
                 {'name': 'Inn', 'translation': [9, 0, 0], 'extras': {'prefab': 'house.prefab.json', 'colour': 'red',
                  'overrides': {'door': {'attributes': {'locked': true, 'by': {'ref': 'Own'}}}}}},
                 {'name': 'Mill', 'scale': [3, 3, 3],
                  'extras': {'prefab': 'house.prefab.json', 'overrides': '{\\'bell\\': false}'}},
                 {'name': 'Own', 'extras': {'prefab': 'Tree01', 'overrides': 4}}]}""");
        List<Entity> nodes = rig.entities.importScene("scene.gltf");
        Entity inn = nodes.get(0);
        assertThat(inn.attributes()).isEqualTo(Table.of("rooms", 2, "colour", "red"));
        assertThat(List.of(inn.position().x, inn.scale().x, nodes.get(1).scale().x))
                .containsExactly(9.0, 2.0, 3.0);
        assertThat(child(inn, "door").attributes()).isEqualTo(Table.of("locked", true, "by", nodes.get(2)));
        assertThat(child(inn, "bell").attribute("opens")).isEqualTo(ref(child(inn, "door")));
        assertThat(nodes.get(1).children()).hasSize(3);
        assertThat(nodes.get(2).attributes()).isEqualTo(Table.of("prefab", "Tree01", "overrides", 4));

        String hash = new Bakery(rig.world, project.path("a.world"))
                .addScene("scene.gltf")
                .bake()
                .contentHash();
        assertThat(project.export("a.world", "map")).contains("'prefab':'house.prefab.json','name':'Inn'");
        assertThat(project.bake("map", "b.world").contentHash()).isEqualTo(hash);
    }

    @Test
    void aPrefabIsNoInputOfABake() throws IOException {
        assertThat(project.bake("house.prefab.json", "a.world").entities()).isZero();
        project.write("list.prefab.json", "[{'name': 'one', 'attributes': {'prefab': 'house.prefab.json'}}]");
        assertThat(project.bake("list.prefab.json", "a.world").entities()).isEqualTo(1);
        project.export("a.world", "map");
        project.write("map/prefabs/shed.prefab.json", "{}");
        rig.log.clear();
        assertThat(project.bake("map", "b.world").entities()).isEqualTo(1);
        assertThat(rig.messages()).isEmpty();
    }
}
