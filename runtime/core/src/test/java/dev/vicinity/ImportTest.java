package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.anim.Armature;
import com.jme3.anim.Joint;
import com.jme3.anim.SkinningControl;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.option.Filing;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** glTF, GLB and j3o scenes as entities. */
class ImportTest {
    private static final byte[] TRIANGLE = triangle();
    private static final String NODES = """
            [{"name": "Château 🏰", "translation": [1000000.125, 0, 2], "mesh": 0, "children": [1],
              "extras": {"layer": "keep", "gold": 0.1, "tags": ["a", null, "c"], "components": "{\\"Light\\": {\\"radius\\": 3}}"}},
             {"name": "Flag", "matrix": [0,0,-2,0, 0,2,0,0, 2,0,0,0, 0,5,0,1], "mesh": 0,
              "extras": {"components": {"Model": {"color": "#ff0000"}}}},
             {"name": "Spawn"}]""";

    @TempDir
    private Path folder;

    @AutoClose
    private Rig rig;

    private AssetManager assets;

    @BeforeEach
    void openFolder() {
        assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        rig = new Rig(assets);
    }

    private static byte[] triangle() {
        ByteBuffer bytes = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(new float[] {0, 0, 0, 4, 0, 0, 0, 2, 0});
        return bytes.array();
    }

    private static String gltf(String nodes, String uri) {
        return """
                {"asset": {"version": "2.0"}, "nodes": %s,
                 "meshes": [{"name": "Mesh", "primitives": [{"attributes": {"POSITION": 0}}]}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{%s "byteLength": 36}]}
                """.formatted(nodes, uri);
    }

    private static String gltf(String nodes) {
        return gltf(
                nodes,
                "\"uri\": \"data:application/octet-stream;base64,"
                        + Base64.getEncoder().encodeToString(TRIANGLE) + "\",");
    }

    private static byte[] glb() {
        byte[] json = gltf(NODES, "").getBytes(StandardCharsets.UTF_8);
        ByteBuffer file =
                ByteBuffer.allocate(28 + json.length + TRIANGLE.length).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(0x46546C67).putInt(2).putInt(file.capacity());
        return file.putInt(json.length)
                .putInt(0x4E4F534A)
                .put(json)
                .putInt(TRIANGLE.length)
                .putInt(0x004E4942)
                .put(TRIANGLE)
                .array();
    }

    private void assertCastle(String path) {
        List<Entity> tops = rig.entities.importScene(path);
        assertThat(tops).extracting(Entity::name).containsExactly("Château 🏰", "Spawn");
        Entity castle = tops.get(0);
        Entity flag = castle.children().get(0);
        assertThat(castle.attributes()).isEqualTo(Table.of("gold", 0.1, "tags", Table.of(1, "a", 3, "c")));
        assertThat(castle.component("Light").get("radius")).isEqualTo(3.0);
        assertThat(flag.componentSnapshot())
                .isEqualTo(Table.of("Model", Table.of("model", path + "#0", "color", "#ff0000")));
        assertThat(flag.worldPosition()).isEqualTo(new Vector3d(1000000.125, 5, 2));
        assertThat(flag.scale()).isEqualTo(new Vector3d(2));
        assertThat(flag.rotation().equals(Transform.eulerDegrees(0, 90, 0), 1e-9))
                .isTrue();

        rig.streaming.capture(tops, new Filing().layer("rest"));
        assertThat(tops)
                .extracting(top -> rig.streaming.locate(top.id()).layer())
                .containsExactly("keep", "rest");
        rig.streaming.flush();
        rig.visit(rig.source(0, 0), 1e6, 0);
        assertThat(Drawn.geometries(rig.world))
                .singleElement()
                .extracting(Geometry::getTriangleCount)
                .isEqualTo(1);
        assertThat(Drawn.count(rig.world)).isEqualTo(2);
        assertThat(rig.messages()).isEmpty();
    }

    @Test
    void gltfAsWindowsSavesIt() throws IOException {
        Files.writeString(
                folder.resolve("my #1 level.gltf"), "\uFEFF" + gltf(NODES).replace("\n", "\r\n"));
        assertCastle("my #1 level.gltf");
    }

    @Test
    void onGroundIsAnExtraAsBlenderWritesIt() throws IOException {
        String nodes = """
                [{"name": "a", "translation": [0, 1, 0], "extras": {"onGround": true}},
                 {"name": "b", "extras": {"onGround": 1}}, {"name": "c", "extras": {"onGround": 0}}]""";
        Files.writeString(folder.resolve("level.gltf"), gltf(nodes));
        List<Entity> tops = rig.entities.importScene("level.gltf");
        assertThat(tops).as("a game may read it too").allMatch(top -> top.attribute("onGround") != null);
        rig.world.kernel.world.relief = (x, z) -> 7;
        rig.streaming.capture(tops, new Filing());
        rig.streaming.flush();
        rig.visit(rig.source(1e5, 0), 0, 0);
        assertThat(Stream.of("a", "b", "c").map(name -> rig.entities.find(name).position().y))
                .containsExactly(8.0, 7.0, 0.0);

        Files.writeString(folder.resolve("yes.gltf"), gltf(nodes.replace("true", "\"yes\"")));
        assertThat(rig.entities.importScene("yes.gltf").get(0).attribute("onGround"))
                .isEqualTo("yes");
        assertThat(rig.messages())
                .singleElement()
                .asString()
                .contains("node \"a\" is not put on the ground", "\"yes\"");
    }

    @Test
    void aShearedNodesTintAndLightGoWithItsMesh() throws IOException {
        Files.writeString(folder.resolve("level.gltf"), gltf("""
                [{"name": "arch", "mesh": 0, "matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1], "extras": {"gold": 3,
                  "components": {"Model": {"color": "#ff0000"}, "Light": {}, "StreamingSource": {}}}}]"""));
        Entity outer = rig.entities.importScene("level.gltf").get(0);
        Entity inner = rig.entities.find("arch.shear");
        assertThat(inner.component("Model").get("model")).isEqualTo("level.gltf#0");
        assertThat(inner.component("Model").get("color")).isEqualTo("#ff0000");
        assertThat(inner.component("Light")).isNotNull();
        assertThat(outer.component("Model")).isNull();
        assertThat(outer.component("Light")).isNull();
        assertThat(outer.component("StreamingSource")).isNotNull();
        assertThat(outer.attribute("gold")).isEqualTo(3.0);
    }

    @Test
    void binaryGltf() throws IOException {
        Files.write(folder.resolve("level.GLB"), glb());
        assertCastle("level.GLB");
    }

    @Test
    void aRecordBecomesTheOneRoot() throws IOException {
        Files.write(folder.resolve("level.glb"), glb());
        Entity root =
                rig.entities.importScene("level.glb", EntityRecord.named("root").at(0, 10, 0));
        assertThat(root.children()).hasSize(2);
        assertThat(rig.entities.find("Flag").worldPosition().y).isEqualTo(15);
    }

    @Test
    void aJ3oConvertedFromGltfHasOneEntityForEachAuthoredNode() throws IOException {
        String scene =
                "[{\"name\": \"Wall\", \"mesh\": 0, \"translation\": [3, 0, 0]}], \"scenes\": [{\"name\": \"Scene\", \"nodes\": [0]}]";
        Files.writeString(folder.resolve("wall.gltf"), gltf(scene));
        Node converted = (Node) assets.loadModel("wall.gltf");
        converted.getChild("Wall").setUserData("height", 2.5f);
        converted.getChild("Wall").setUserData("door", new Vector3f(1, 2, 3));
        BinaryExporter.getInstance().save(converted, folder.resolve("wall.j3o").toFile());

        Entity wall = rig.entities.importScene("wall.j3o").get(0);
        assertThat(rig.entities.findAll("*")).containsExactly(wall);
        assertThat(wall.attributes()).isEqualTo(Table.of("height", 2.5, "door", Table.of("x", 1, "y", 2, "z", 3)));
        assertThat(Drawn.positions(rig.world)).containsExactly(new Vector3f(3, 0, 0));
    }

    @Test
    void aPartOfAJ3oKeepsThePoseOfTheJointsAboveIt() throws IOException {
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, new float[] {0, 0, 0, 4, 0, 0, 0, 2, 0});
        mesh.setBuffer(VertexBuffer.Type.Normal, 3, new float[] {0, 0, 1, 0, 0, 1, 0, 0, 1});
        mesh.setBuffer(VertexBuffer.Type.BoneIndex, 4, new byte[12]);
        mesh.setBuffer(VertexBuffer.Type.BoneWeight, 4, new float[] {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
        mesh.setMaxNumWeights(1);
        mesh.generateBindPose();
        Geometry skin = new Geometry("skin", mesh);
        skin.setMaterial(new Material(assets, "Common/MatDefs/Misc/Unshaded.j3md"));
        Joint joint = new Joint("joint");
        Armature armature = new Armature(new Joint[] {joint});
        armature.saveBindPose();
        joint.setLocalTranslation(new Vector3f(0, 5, 0));
        armature.saveInitialPose();
        Node figure = new Node("figure");
        figure.attachChild(skin);
        figure.addControl(new SkinningControl(armature));
        BinaryExporter.getInstance().save(figure, folder.resolve("figure.j3o").toFile());

        assertThat(rig.world.art().bounds("figure.j3o").max().y()).isEqualTo(7);
        assertThat(rig.world.art().bounds("figure.j3o#0").max().y()).isEqualTo(7);
    }

    @TestFactory
    Stream<DynamicTest> aBadFileIsRefusedByNameAndSpawnsNothing() throws IOException {
        ByteArrayOutputStream scene = new ByteArrayOutputStream();
        BinaryExporter.getInstance().save(new Geometry("box", new com.jme3.scene.shape.Box(1, 1, 1)), scene);
        @SuppressWarnings("ArrayRecordComponent")
        record Case(String file, byte[] content, String cause) {}
        Function<String, byte[]> text = content -> content.getBytes(StandardCharsets.UTF_8);
        return Stream.of(
                        new Case("empty.glb", new byte[0], "not a GLB file"),
                        new Case("cut.glb", Arrays.copyOf(glb(), 100), "cut off"),
                        new Case("cut.gltf", text.apply(gltf(NODES).substring(0, 200)), "line 2"),
                        new Case("other.gltf", text.apply("[1]"), "not a glTF file"),
                        new Case("junk.j3o", text.apply("not a scene at all"), "not a j3o file"),
                        new Case("cut.j3o", Arrays.copyOf(scene.toByteArray(), scene.size() - 1), "cut off"),
                        new Case(
                                "cycle.gltf",
                                text.apply(gltf("[{\"children\": [1]}, {\"children\": [1]}]")),
                                "nodes[1]: it is its own ancestor"),
                        new Case("mesh.gltf", text.apply(gltf("[{\"mesh\": 4}]")), "there is no mesh 4"),
                        new Case("bin.gltf", text.apply(gltf("[{\"mesh\": 0}]", "\"uri\": \"gone.bin\",")), "gone.bin"),
                        new Case(
                                "type.gltf",
                                text.apply(gltf(
                                        "[{}, {\"name\": \"Lamp\", \"extras\": {\"components\": {\"Ligth\": {}}}}]")),
                                "node \"Lamp\": extras.components: unknown component type \"Ligth\"; did you mean \"Light\""))
                .map(bad -> DynamicTest.dynamicTest(bad.file(), () -> {
                    Files.write(folder.resolve(bad.file()), bad.content());
                    assertThatThrownBy(() -> rig.entities.importScene(bad.file()))
                            .isInstanceOf(InputException.class)
                            .hasMessageContainingAll(bad.file(), bad.cause())
                            .hasMessageNotContaining("Exception");
                    assertThat(rig.count("*")).isZero();
                }));
    }
}
