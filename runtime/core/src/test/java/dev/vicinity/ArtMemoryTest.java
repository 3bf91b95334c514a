package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.shape.Sphere;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ImageRaster;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Art is loaded once, counted at its size, and freed when nothing uses it. */
class ArtMemoryTest {
    private static final int SIDE = 512;
    private static final long TEXTURE_BYTES = 4L * SIDE * SIDE;
    private static final byte[] ORANGE = Kit.png(SIDE, 0xff8000);

    @TempDir
    Path folder;

    private final AssetManager assets = new DesktopAssetManager(true);
    private Rig rig;
    private StreamingPoint source;

    @BeforeEach
    void makeTheArt() throws IOException {
        assets.registerLocator(folder.toString(), FileLocator.class);
        Files.write(folder.resolve("wall.png"), ORANGE);
        Kit.textured("wall.png", SIDE).write(folder.resolve("a.glb"));
        Kit.textured("wall.png", SIDE).write(folder.resolve("b.gltf"));
        rig = new Rig(assets);
        rig.streaming.configure(new Settings().artCache(0));
        source = rig.source(0, 0);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.glb", "inside.glb", "ball.j3o", "ball.obj", "wall.j3m"})
    void artIsFreedWithNoCollectionWhenItsLastUserGoes(String file) throws IOException {
        writeOtherFormats();
        Table model = file.endsWith("j3m") ? Table.of("model", Rig.ROCK, "material", file) : Table.of("model", file);
        rig.streaming.add(List.of(EntityRecord.named("it").at(1000, 0, 0).withComponent("Model", model)));
        rig.draw();
        rig.visit(source, 1000, 0);
        Image image = imageOf(Drawn.geometries(rig.world).get(0));
        long direct = directMemory();

        assertThat(image.getWidth()).isEqualTo(SIDE);
        assertThat(bytesArt()).isBetween(TEXTURE_BYTES, TEXTURE_BYTES + 50_000);

        rig.visit(source, 0, 0);
        rig.worker.run(100);

        assertThat(List.of(bytesArt(), rig.streaming.stats().models())).containsOnly(0L);
        assertThat(direct - directMemory()).isGreaterThanOrEqualTo(TEXTURE_BYTES);
        assertThat(image.getWidth()).as("what a stale holder finds").isOne();
        assertThat(rig.messages()).isEmpty();
    }

    @Test
    void filesShareATextureAndEntitiesAModel() {
        rig.draw();
        spawn("a.glb");
        long one = bytesArt();
        spawn("a.glb");
        assertThat(bytesArt()).isEqualTo(one);

        spawn("b.gltf");

        assertThat(bytesArt() - one).isBetween(1L, TEXTURE_BYTES / 10);
        assertThat(rig.streaming.stats().models()).isEqualTo(2);
        assertThat(Drawn.geometries(rig.world).stream()
                        .map(ArtMemoryTest::imageOf)
                        .distinct())
                .hasSize(1);
    }

    @Test
    void onePartOfAFileCostsThatPart() {
        GltfBuilder town = Kit.textured(null, SIDE);
        town.add("nodes", "{mesh: %d}", town.cube(-1));
        town.write(folder.resolve("town.glb"));
        rig.draw();

        spawn("town.glb#1");
        assertThat(bytesArt()).isLessThan(TEXTURE_BYTES / 10);
        spawn("town.glb#0");
        assertThat(bytesArt()).isGreaterThan(TEXTURE_BYTES);
    }

    @Test
    void theCacheKeepsWhatWasUsedLast() {
        rig.streaming.configure(new Settings().artCache(5 * TEXTURE_BYTES / 2));
        rig.draw();
        List<Image> images = List.of("0.glb", "1.glb", "2.glb").stream()
                .map(name -> {
                    Kit.textured(null, SIDE).write(folder.resolve(name));
                    Entity entity = spawn(name);
                    Image image = imageOf(Drawn.geometries(rig.world).get(0));
                    entity.destroy();
                    return image;
                })
                .toList();
        assertThat(images.stream().map(Image::getWidth)).containsExactly(1, SIDE, SIDE);

        spawn("1.glb");
        assertThat(imageOf(Drawn.geometries(rig.world).get(0))).isSameAs(images.get(1));

        rig.streaming.configure(new Settings().artCache(0));
        assertThat(images.stream().map(Image::getWidth)).containsExactly(1, SIDE, 1);
    }

    @Test
    void noTextureIsDecodedUntilTheWorldIsDrawn() {
        spawn("a.glb");
        rig.streaming.flush();
        assertThat(bytesArt()).isLessThan(TEXTURE_BYTES / 10);

        rig.draw();

        assertThat(bytesArt()).isGreaterThan(TEXTURE_BYTES);
        assertThat(red(imageOf(Drawn.geometries(rig.world).get(0)))).isOne();
    }

    @Test
    void whatTheGameHoldsIsNeverFreed() {
        rig.draw();
        Entity entity = spawn("a.glb");
        Spatial kept = entity.spatial().clone();

        entity.destroy();
        rig.worker.run(100);
        rig.close();

        Geometry geometry = Drawn.under(kept).get(0);
        assertThat(imageOf(geometry).getWidth()).isEqualTo(SIDE);
        assertThat(red(imageOf(geometry))).isOne();
        assertThat(geometry.getMesh().getFloatBuffer(VertexBuffer.Type.Position).get(0))
                .isEqualTo(-.5f);
    }

    @Test
    void whatTheGameLoadedIsNeverFreed() throws IOException {
        writeOtherFormats();
        Texture own = assets.loadTexture("wall.png");
        Geometry ball = (Geometry) assets.loadModel("ball.j3o");
        rig.world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                return name.equals("ball") ? ball : null;
            }
        });
        rig.draw();
        int vertices = ball.getVertexCount();

        List.of(spawn("ball"), spawn("ball.j3o"), spawn("a.glb")).forEach(Entity::destroy);
        rig.worker.run(100);

        assertThat(bytesArt()).isZero();
        assertThat(List.of(own.getImage(), imageOf(ball)))
                .allMatch(image -> image.getWidth() == SIDE && red(image) == 1);
        assertThat(ball.getMesh().getBuffer(VertexBuffer.Type.Position).getNumElements())
                .isEqualTo(vertices);
    }

    @Test
    void aModelThatHasGoneLeavesNoMeshThatLeadsToFreedMemory() {
        Entity entity = spawn("a.glb");
        Mesh mesh = Drawn.geometries(rig.world).get(0).getMesh();

        entity.destroy();

        assertThat(mesh.getVertexCount()).isZero();
        assertThat(mesh.getBufferList()).allMatch(buffer -> buffer.getData().capacity() == 0);
    }

    @Test
    void theArtOfACellThatIsNoLongerWantedIsNotLoaded() {
        rig.streaming.add(List.of(EntityRecord.named("it").at(1000, 0, 0).withModel("a.glb")));
        rig.streaming.flush();
        rig.streaming.configure(new Settings().artCache(1L << 30));
        source.setPosition(new Vector3d(1000, 0, 0));
        rig.world.update(0.1);
        rig.worker.run(rig.worker.queued());
        assertThat(rig.worker.queued()).as("the art's own job").isOne();

        source.setPosition(new Vector3d());
        rig.world.update(0.1);
        rig.worker.run(100);

        assertThat(bytesArt()).isZero();
    }

    @Test
    void aTextureThatIsMissingOrDamagedIsNamedOnceAndTheModelStands() throws IOException {
        Kit.textured("gone.png", SIDE).write(folder.resolve("lacking.glb"));
        Files.write(folder.resolve("wall.png"), Arrays.copyOf(ORANGE, ORANGE.length / 2));
        rig.draw();

        for (int i = 0; i < 2; i++) {
            List<Entity> both = List.of(spawn("lacking.glb"), spawn("a.glb"));
            assertThat(Drawn.count(rig.world)).isEqualTo(2);
            both.forEach(Entity::destroy);
        }

        assertThat(rig.messages())
                .satisfiesExactly(
                        missing -> assertThat(missing).contains("texture \"gone.png\"", "there is no file"),
                        damaged -> assertThat(damaged).contains("texture \"wall.png\"", "it is cut off"));
    }

    @Test
    void boundsAreMeasuredWithoutKeepingTheModel() {
        assertThat(rig.world.art().bounds("a.glb").max()).isEqualTo(new Vector3d(.5, .5, 0));
        assertThat(bytesArt()).isZero();

        new GltfBuilder().write(folder.resolve("empty.gltf"));
        assertThat(rig.world.art().bounds("empty.gltf").max()).isEqualTo(new Vector3d());

        spawn("gone.glb");
        rig.world.kernel.assets.extents(Table.of("model", "gone.glb"));
        assertThatThrownBy(() -> rig.world.art().bounds("gone.glb"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("there is no file \"gone.glb\"");
    }

    private void writeOtherFormats() throws IOException {
        Kit.textured(null, SIDE).write(folder.resolve("inside.glb"));
        Files.writeString(folder.resolve("wall.j3m"), """
                Material Wall : Common/MatDefs/Light/Lighting.j3md {
                    MaterialParameters {
                        DiffuseMap : wall.png
                    }
                }
                """);
        Files.writeString(folder.resolve("ball.mtl"), "newmtl wall\nmap_Kd wall.png\n");
        Files.writeString(
                folder.resolve("ball.obj"),
                "mtllib ball.mtl\nusemtl wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\n");
        Geometry ball = new Geometry("ball", new Sphere(8, 8, 1));
        ball.setMaterial(new Material(assets, "Common/MatDefs/Light/Lighting.j3md"));
        ball.getMaterial().setTexture("DiffuseMap", assets.loadTexture("wall.png"));
        BinaryExporter.getInstance().save(ball, folder.resolve("ball.j3o").toFile());
    }

    private Entity spawn(String model) {
        return rig.entities.spawn(EntityRecord.named(model).withModel(model));
    }

    private long bytesArt() {
        return rig.streaming.stats().bytesArt();
    }

    private static Image imageOf(Geometry geometry) {
        Material material = geometry.getMaterial();
        Texture map = material.getParamValue(material.getParam("DiffuseMap") == null ? "BaseColorMap" : "DiffuseMap");
        return map.getImage();
    }

    private static float red(Image image) {
        return ImageRaster.create(image).getPixel(SIDE - 1, SIDE - 1).r;
    }

    private static long directMemory() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }
}
