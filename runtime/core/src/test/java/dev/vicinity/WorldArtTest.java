package dev.vicinity;

import static dev.vicinity.ArtFolder.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.jme3.asset.AssetManager;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.shape.Box;
import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.WorldArt;
import dev.vicinity.info.WorldArt.Problem;
import dev.vicinity.info.WorldInfo;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The art of a world file, as {@link WorldFile} weighs and checks it. */
class WorldArtTest {
    @TempDir
    Path root;

    private ArtFolder folder;
    private Vicinity world;

    @BeforeEach
    void start() {
        folder = new ArtFolder(root);
        world = new Vicinity(folder.manager());
        world.streaming().configure(new Settings().cellSize(10));
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void itWeighsWhatTheWholeWorldHoldsWhenItStandsAndIsDrawn() throws IOException {
        folder.png("kit.png", 128);
        folder.png("paint.png", 64);
        folder.modelNaming("a.glb", "kit.png");
        folder.modelNaming("b.gltf", "kit.png");
        folder.modelHolding("hall.glb", 256);
        folder.material("paint.j3m", "paint.png");
        for (int x = 0; x < 300; x += 10) {
            add(at(x, "model", "a.glb"), at(x + 1, "model", "b.gltf#0"));
        }
        add(at(255, "model", "hall.glb"), at(105, "model", "a.glb", "material", "paint.j3m"));

        WorldArt art = bakeAndVerify();
        world.streaming().addSource(new Vector3d(), Radii.of(500, 500));
        world.streaming().flush();
        world.kernel.assets.drawing.beforeDraw();

        assertThat(art.bytes()).isEqualTo(world.streaming().stats().bytesArt());
        assertThat(art.models()).isEqualTo(3);
        assertThat(art.heaviestFiles())
                .isEqualTo(world.art().heaviestFiles(10))
                .extracting(ArtFile::name)
                .startsWith("hall.glb", "kit.png", "paint.png");
        assertThat(art.heaviestCells()).hasSize(10).extracting(CellArt::key).startsWith("25:0", "10:0");
        assertThat(art.heaviestCells().get(0)).isEqualTo(world.art().cell("25:0", "default"));
        assertThat(List.of(art.missing(), art.unusable(), art.leftToTheGame())).allMatch(List::isEmpty);
    }

    @Test
    void eachMissingFileIsNamedWithWhatNeedsIt() throws IOException {
        GltfBuilder split = new GltfBuilder();
        ArtFolder.square(split, split.add("textures", "{source: %d}", split.add("images", "{uri: 'caf%C3%A9.png'}")));
        Files.writeString(root.resolve("split.gltf"), split.json("split.bin"));
        folder.material("paint.j3m", "paint.png");
        BinaryExporter.getInstance()
                .save(boxWith("bark.png"), root.resolve("tree.j3o").toFile());
        add(at(1, "model", "gone.glb#3"), at(2, "model", "gone.glb#4"), at(11, "model", "split.gltf"));
        add(at(21, "model", "tree.j3o"), at(31, "model", "@builtin::meshes.cube", "material", "paint.j3m"));
        add(EntityRecord.named("parent")
                .at(41, 0, 1)
                .withChildren(List.of(at(0, "model", "of the game", "material", "gone.j3m"))));
        Table backdrop = Table.of("material", "soil.j3m", "picture", "hills.png");
        world.entities().define(new ComponentType(MadeUpTypes.BACKDROP, backdrop));
        add(EntityRecord.named("ground").at(51, 0, 1).withComponent(MadeUpTypes.BACKDROP, backdrop));
        Geometry captured = boxWith("sign.png");
        captured.setLocalTranslation(61, 0, 1);
        world.streaming().capture(captured, new Filing());
        world.streaming().setProxy("7:0", List.of(at(71, "model", "far.glb")));
        world.streaming().deriveProxies(new ProxyOptions().material("haze.j3m"));
        bake();
        Files.delete(root.resolve("bark.png"));
        Files.delete(root.resolve("sign.png"));

        WorldArt art = verify();

        assertThat(art.missing())
                .extracting(Problem::name, Problem::neededBy, Problem::key)
                .containsExactly(
                        tuple("bark.png", "tree.j3o", "2:0"),
                        tuple("café.png", "split.gltf", "1:0"),
                        tuple("far.glb", null, "7:0"),
                        tuple("gone.glb", null, "0:0"),
                        tuple("gone.j3m", null, "4:0"),
                        tuple("haze.j3m", null, null),
                        tuple("hills.png", null, "5:0"),
                        tuple("paint.png", "paint.j3m", "3:0"),
                        tuple("sign.png", null, "6:0"),
                        tuple("soil.j3m", null, "5:0"),
                        tuple("split.bin", "split.gltf", "1:0"));
        assertThat(art.unusable()).isEmpty();
        assertThat(art.leftToTheGame()).extracting(Problem::name).containsExactly("of the game");
    }

    @Test
    void whatCannotBeUsedIsNamedWithTheReason() throws IOException {
        Files.writeString(root.resolve("noise.j3o"), "not a scene");
        Files.writeString(root.resolve("noise.png"), "not a picture");
        folder.modelNaming("a.glb", "noise.png");
        GltfBuilder packed = new GltfBuilder().set("extensionsRequired", "['KHR_draco_mesh_compression']");
        packed.write(root.resolve("packed.gltf"));
        add(at(1, "model", "noise.j3o#0"), at(2, "model", "noise.j3o#1"), at(3, "model", "a.glb"));
        add(at(4, "model", "a.glb#9"), at(5, "model", "packed.gltf"), at(6, "model", "../outside.glb"));

        WorldArt art = bakeAndVerify();

        assertThat(art.missing()).isEmpty();
        assertThat(art.unusable())
                .map(problem -> problem.name() + ": " + problem.reason())
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("../outside.glb").contains("not a file of the project"),
                        line -> assertThat(line).startsWith("a.glb#9").contains("mesh"),
                        line -> assertThat(line).isEqualTo("noise.j3o: it is not a j3o file"),
                        line -> assertThat(line).startsWith("noise.png: it is not a PNG"),
                        line -> assertThat(line).startsWith("packed.gltf").contains("KHR_draco_mesh_compression"));
    }

    @Test
    void aMaterialsOwnShadersAreLookedFor() throws IOException {
        Files.writeString(root.resolve("own.j3md"), """
                MaterialDef Own {
                    Technique {
                        VertexShader GLSL100 : Common/MatDefs/Misc/Unshaded.vert
                        FragmentShader GLSL100 : own.frag
                    }
                }
                """);
        Files.writeString(root.resolve("own.j3m"), "Material M : own.j3md {\n}\n");
        Files.writeString(root.resolve("lost.j3m"), "Material M : lost.j3md {\n}\n");
        add(at(1, "model", "@builtin::meshes.cube", "material", "own.j3m"));
        add(at(2, "model", "@builtin::meshes.cube", "material", "lost.j3m"));

        assertThat(bakeAndVerify().missing())
                .extracting(Problem::name, Problem::neededBy)
                .containsExactly(tuple("lost.j3md", "lost.j3m"), tuple("own.frag", "own.j3m"));
    }

    private Geometry boxWith(String texture) throws IOException {
        folder.png(texture, 4);
        AssetManager manager = folder.manager();
        Material material = new Material(manager, "Common/MatDefs/Misc/Unshaded.j3md");
        material.setTexture("ColorMap", manager.loadTexture(texture));
        Geometry box = new Geometry("box", new Box(1, 1, 1));
        box.setMaterial(material);
        return box;
    }

    private void add(EntityRecord... records) {
        world.streaming().add(List.of(records), new Filing());
    }

    private WorldArt bakeAndVerify() throws IOException {
        bake();
        return verify();
    }

    private void bake() {
        world.streaming().bake(root.resolve("a.world"));
    }

    private WorldArt verify() throws IOException {
        try (WorldFile file = new WorldFile(root.resolve("a.world"))) {
            WorldInfo info = file.verify(folder.manager());
            assertThat(info.faults()).as("the world itself is sound").isEmpty();
            return info.art();
        }
    }
}
