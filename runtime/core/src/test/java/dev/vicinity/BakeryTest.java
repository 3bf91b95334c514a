package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JSON and scenes as the inputs of a bake. */
class BakeryTest {
    @TempDir
    private Path folder;

    @AutoClose
    private Rig rig;

    private Bakery bakery;

    @BeforeEach
    void openFolder() {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        rig = new Rig(assets);
        bakery = new Bakery(rig.world, folder.resolve("x.world"));
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private String scene(String nodes) throws IOException {
        file("scene.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": " + nodes + "}");
        return "scene.gltf";
    }

    private void visit() {
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("x.world"));
        rig.streaming.addSource(new Vector3d(), Radii.of(5000));
        rig.streaming.flush();
    }

    private EntityRef ref(String name) {
        return new EntityRef(rig.entities.find(name).id());
    }

    @Test
    void aReferenceTakesARootsKeyThenANameThenAChildsKey() throws IOException {
        bakery.addScene(scene("""
        [{"name": "Gate", "children": [1], "extras": {"key": "door"}},
         {"name": "Bolt", "extras": {"key": "latch"}}]"""));
        bakery.addJson(file("a.json", """
        [{"name": "door", "children": [{"key": "Gate"}]},
         {"name": "Lever", "attributes": {"a": {"ref": "door"}, "b": {"ref": "Gate"}, "c": {"ref": "latch"}}}]"""));
        bakery.bake();
        visit();
        assertThat(rig.entities.find("Lever").attributes())
                .isEqualTo(Table.of("a", ref("Gate"), "b", ref("Gate"), "c", ref("Bolt")));
        assertThat(rig.entities.byKey("door").attributes()).isEqualTo(Table.of("key", "door"));

        String scene = "switch.gltf";
        file(scene, """
        {"asset": {"version": "2.0"}, "nodes": [{"name": "Switch", "extras": {"key": "switch", "opens": {"ref": "door"}}}]}""");
        assertThat(rig.entities.importScene(scene).get(0).attribute("opens")).isEqualTo(ref("Gate"));
        assertThatThrownBy(() -> rig.entities.importScene(scene)).hasMessageContaining("the key \"switch\"");
        assertThat(rig.entities.findAll("Switch")).hasSize(1);
    }

    @Test
    void needsNameTheirTargetsAcrossInputs() throws IOException {
        bakery.addScene(scene("""
        [{"name": "Gate", "translation": [90000, 0, 0], "extras": {"components": {"Needs": {"targets": [{"ref": "Well"}]}}}}]"""));
        bakery.addJson(file("a.json", """
        [{"name": "Well", "position": {"z": 90000}}, {"name": "Lever", "components": {"Needs": {"targets": [{"ref": "Gate"}]}}}]"""));
        bakery.bake();
        visit();
        assertThat(rig.streaming.explain(ref("Well").id()).text()).contains("entity \"Gate\" needs it");
    }

    @Test
    void aKeyInTwoInputsIsRefusedWithBothLines() throws IOException {
        bakery.addJson(file("a.json", "[{},\n{\"key\": \"k\"}]"));
        assertThatThrownBy(() -> bakery.addJson(file("b.jsonl", "{}\n{}\n{\"key\": \"k\"}")))
                .hasMessageContainingAll("the key \"k\"", "a.json:2", "b.jsonl:3");
    }

    @Test
    void aNodeThatLeavesForAnotherLayerKeepsItsShear() throws IOException {
        String scene = scene("""
                [{"name": "Hall", "translation": [900, 0, 0], "scale": [-3, 1, 1], "children": [1]},
                 {"name": "Beam", "translation": [100, 2, 0], "rotation": [0, 0.6, 0, 0.8], "children": [2],
                  "extras": {"layer": "beams"}},
                 {"name": "Nail", "translation": [1, 0, 2]}]""");
        bakery.addScene(scene).bake();
        visit();
        Matrix4x3d expected = new Matrix4x3d()
                .translate(900, 0, 0)
                .scale(-3, 1, 1)
                .translate(100, 2, 0)
                .rotate(new Quaterniond(0, 0.6, 0, 0.8))
                .translate(1, 0, 2);
        assertThat(rig.entities.find("Nail").live().worldMatrix()).matches(found -> found.equals(expected, 1e-5));
        assertThat(rig.streaming.locate(rig.entities.find("Beam").parent().id()).layer())
                .isEqualTo("beams");
    }

    @Test
    void nodesThatLeaveForOtherLayersStandOnTheGroundAsImportedOnesDo() throws IOException {
        Random random = new Random(1);
        int count = 200;
        List<String> nodes = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            nodes.add("""
                    {"name": "n%d", "translation": [%d, 2, 3], "rotation": %s, "scale": [%d, 1, 1], %s
                     "extras": {"onGround": %b, "layer": "layer%d"}}""".formatted(
                            i,
                            random.nextInt(9),
                            random.nextBoolean() ? "[0, 0, 0, 1]" : "[0.48, 0.36, 0, 0.8]",
                            random.nextBoolean() ? 1 : -2,
                            i % 5 == 4 ? "" : "\"children\": [" + (i + 1) + "],",
                            random.nextInt(3) == 0,
                            random.nextInt(2)));
        }
        String scene = scene(nodes.toString());
        bakery.addScene(scene).bake();
        rig.world.kernel.world.relief = (x, z) -> 7 + x / 2 - z / 3;
        visit();
        List<Matrix4x3d> baked = IntStream.range(0, count)
                .mapToObj(i -> new Matrix4x3d(rig.entities.find("n" + i).live().worldMatrix()))
                .toList();
        rig.streaming.close();
        rig.entities.importScene(scene);
        for (int i = 0; i < count; i++) {
            Matrix4x3d imported =
                    new Matrix4x3d(rig.entities.find("n" + i).live().worldMatrix());
            assertThat(baked.get(i)).as("n" + i).matches(found -> found.equals(imported, 1e-3), imported.toString());
        }
    }

    @Test
    void recordsAreAsInLuaAndNamesReachAcrossInputs() throws IOException {
        rig.streaming.add(List.of(Rig.rock("Rock", 900, 0)));
        bakery.layer("props").addJson(file("my é.json", """
                \uFEFF[{"name": "Door", "position": {"x": 300}, "rotation": [0, 90, 0], "scale": 2, "attributes": [],
                  "components": {"Lock": {"ref": "a field"}},
                  "children": [{"name": "Knob", "scale": {"y": 3}, "rotation": {"w": 2}, "components": {"Lock": {}}}]}]
                """.replace("\n", "\r\n")));
        bakery.addJson(file("more.JSONL", """
                \uFEFF
                {"name": "Lever", "layer": "logic", "attributes": {"all": [{"ref": "Knob"}, null, {"ref": "Rock"}, {"ref": "Lamp"}]}}

                """.replace("\n", "\r\n")));
        bakery.addScene(scene("""
                [{"name": "Room", "translation": [10, 0, 0], "children": [1]},
                 {"name": "Lamp", "translation": [1, 0, 0],
                  "extras": {"layer": "lights", "by": {"ref": "Lever"}, "components": {"Lock": {}}}}]"""));
        bakery.bake();
        assertThat(rig.messages()).singleElement().asString().contains("my é.json:2", "\"Lock\"");
        visit();
        assertThat(rig.entities.find("Lever").attribute("all"))
                .isEqualTo(Table.of(1, ref("Knob"), 3, ref("Rock"), 4, ref("Lamp")));
        assertThat(rig.entities.find("Lamp").attribute("by")).isEqualTo(ref("Lever"));
        assertThat(rig.entities.find("Lamp").position().x).isEqualTo(11);
        assertThat(rig.entities.find("Door").rotation()).isEqualTo(Transform.eulerDegrees(0, 90, 0));
        assertThat(rig.entities.find("Door").scale()).isEqualTo(new Vector3d(2));
        assertThat(rig.entities.find("Knob").scale()).isEqualTo(new Vector3d(1, 3, 1));
        assertThat(Stream.of("Door", "Lever", "Room", "Lamp")
                        .map(name -> rig.streaming.locate(ref(name).id()).layer()))
                .containsExactly("props", "logic", "props", "lights");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"position": {"x": "9o0"}}                    | position.x: expected a finite number, got "9o0"
            {"position": [1, 2, 3, 4]}                    | position[3]: expected no more than 3 numbers
            {"position": {"x": null}}                     | position.x: expected a finite number, got null
            {"position": [1e999]}                         | position[0]: expected a finite number, got 1e999
            {"position": [2e10]}                          | position.x: expected a number between
            {"postion": null}                             | unknown field "postion"; did you mean "position"?
            {"name": "a", "name": "b"}                    | name: given twice
            {"children": [{}, {"layer": "a"}]}            | children[1]: unknown field "layer"
            {"layer": ""}                                 | layer: expected a layer's name
            {"id": 7}                                     | id: expected an id from an export
            {"components": {"Model": {"modle": "a"}}}     | components.Model: unknown field "modle"; did you mean "model"?
            {"components": {"Light": 1}}                  | components.Light: expected an object of fields, got 1
            {"attributes": [1]}                           | attributes: expected an object of attributes, got an array
            {"attributes": {"a": {"$pairs": [[1]]}}}      | expected a key and a value
            {"attributes": {"a": {"ref": true}}}          | attributes.a.ref: expected an entity's name
            {"attributes": {"a": {"ref": "Nobody"}}}      | ref: expected one entity named "Nobody", found none
            {"attributes": {"a": {"ref": "Twin"}}}        | ref: expected one entity named "Twin", found 2
            {"name": "a",}                                | not valid JSON at column
            {name: "a"}                                   | not valid JSON at column
            {"scale": NaN}                                | not valid JSON at column
            {} {}                                         | not valid JSON at column
            7                                             | expected a record, got 7
            """)
    void aBadRecordIsRefusedWithItsFileLineAndPath(String record, String cause) throws IOException {
        String twin = "{\"name\": \"Twin\"}";
        for (Path input : List.of(
                file("a.json", "[" + twin + ",\n" + twin + ",\n" + record + "\n]"),
                file("a.jsonl", twin + "\n\n" + record + "\n" + twin))) {
            try (Rig fresh = new Rig()) {
                assertThatThrownBy(() -> new Bakery(fresh.world, folder.resolve("x.world"))
                                .addJson(input)
                                .bake())
                        .isInstanceOf(InputException.class)
                        .hasMessageStartingWith(input + ":3: ")
                        .hasMessageContaining(cause);
            }
        }
        assertThat(folder.toFile().list()).containsOnly("a.json", "a.jsonl");
    }

    @Test
    void endlessNestingIsRefused() throws IOException {
        for (String start : List.of("{\"children\": [".repeat(9999), "{\"attributes\": " + "{\"a\": [".repeat(9999))) {
            Path input = file("deep.jsonl", start);
            assertThatThrownBy(() -> bakery.addJson(input)).hasMessageContaining("nested more than 128");
        }
    }

    @Test
    void anImportFindsNamesAmongItsNodesAndThenAmongWhatStands() throws IOException {
        Entity player = rig.entities.spawn("Player");
        rig.entities.spawn("Door");
        String scene = scene("""
                [{"name": "Lever", "extras": {"opens": {"ref": "Door"}, "for": {"ref": "Player"}}}, {"name": "Door"}]""");
        List<Entity> nodes =
                rig.entities.importScene(scene, EntityRecord.named("root")).children();
        assertThat(nodes.get(0).attributes()).isEqualTo(Table.of("opens", nodes.get(1), "for", player));
        rig.entities.spawn("Player");
        assertThatThrownBy(() -> rig.entities.importScene(scene))
                .hasMessage("scene.gltf: node \"Lever\": ref: expected one entity named \"Player\", found 2");
        assertThat(rig.count("Lever")).isOne();
    }
}
