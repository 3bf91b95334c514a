package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.shape.Sphere;
import com.jme3.texture.Image;
import com.jme3.texture.TextureCubeMap;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lwjgl.opengl.GL11;

/** No frame sends more than its budget to the graphics card, and what is sent in slices looks the same. */
@Tag("window")
class UploadsTest {
    private static final int BUDGET = 40_000;
    private static final int MOST_FRAMES = 400;

    private static final Vector3f NEAR = new Vector3f(0.6f, 0.5f, 1.5f);

    @TempDir
    Path folder;

    private final AssetManager assets = new DesktopAssetManager(true);
    private Rig rig;
    private Screen screen;
    private long heaviestFrame;
    private long allFrames;

    @BeforeEach
    void open() {
        assets.registerLocator(folder.toString(), FileLocator.class);
        rig = new Rig(assets);
        screen = new Screen(rig.world, assets);
        rig.streaming.configure(new Settings().uploadBytes(BUDGET).artCache(0));
    }

    @AfterEach
    void close() {
        if (screen != null) {
            assertThat(GL11.glGetError()).isZero();
            screen.close();
        }
        rig.close();
        assertThat(rig.messages()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"noise.glb", "hills.glb", "skinned.glb", "odd.j3m", "blocks.j3m", "cube.j3o"})
    void heavyArtArrivesInSlicesBehindItsProxyAndLooksTheSame(String file) throws IOException {
        write(file);
        Table model = file.endsWith("j3m")
                ? Table.of("model", "@builtin::meshes.cube", "material", file)
                : Table.of("model", file);
        rig.streaming.add(List.of(EntityRecord.named("it").withComponent("Model", model)));
        rig.streaming.setProxy("0:0", List.of(Rig.rock("stand-in", 0, 0)));
        screen.look(NEAR, Vector3f.ZERO);
        StreamingPoint source = rig.source(400, 0);
        screen.shoot();

        source.setPosition(new Vector3d());
        int frames = 0;
        while (rig.count("it") == 0) {
            assertThat(rig.count("stand-in")).isOne();
            int programs = Screen.COUNTS.programs;
            frame();
            if (rig.count("it") > 0) {
                assertThat(Screen.COUNTS.programs)
                        .as("shaders made in the frame of landing")
                        .isEqualTo(programs);
            }
            assertThat(++frames).isLessThan(MOST_FRAMES);
        }
        Picture sliced = screen.picture();
        assertThat(heaviestFrame).isBetween(BUDGET / 2L, (long) BUDGET);
        assertThat(allFrames).isGreaterThan(3 * BUDGET);
        long inSlices = allFrames;
        List<Picture> slicedFromAfar = fromAfar();

        rig.visit(source, 400, 0);
        assertThat(screen.shoot().differences(sliced, 0)).isGreaterThan(1000);
        rig.visit(source, 0, 0);
        heaviestFrame = 0;
        frame();
        assertThat(heaviestFrame).as("sent whole, after a flush").isGreaterThan(inSlices * 9 / 10);
        assertThat(screen.picture().differences(sliced, 0)).isZero();
        assertThat(fromAfar())
                .zipSatisfy(
                        slicedFromAfar,
                        (one, other) -> assertThat(one.differences(other, 0)).isZero());
    }

    /** Pictures that show ever smaller mipmaps. */
    private List<Picture> fromAfar() {
        List<Picture> pictures = new ArrayList<>();
        for (float distance = 3; distance < 100; distance *= 2) {
            screen.look(new Vector3f(0, 0, distance), Vector3f.ZERO).draw();
            pictures.add(screen.picture());
        }
        screen.look(NEAR, Vector3f.ZERO);
        return pictures;
    }

    @Test
    void theNearerCellGoesFirstEvenIfItIsReadBeforeTheFirstDrawingAndIsOutOfView() throws IOException {
        write("noise.glb");
        Files.copy(folder.resolve("noise.glb"), folder.resolve("other.glb"));
        rig.streaming.add(List.of(
                EntityRecord.named("far").at(100, 0, 0).withModel("noise.glb"),
                EntityRecord.named("near").at(0, 0, 0).withModel("other.glb")));
        rig.entities.spawn(Rig.rock("behind the camera", 0, 50));
        rig.source(1, 1);
        rig.world.update(0);
        rig.worker.run(100);
        screen.draw();

        assertThat(framesUntil(() -> rig.count("near") > 0)).isGreaterThan(6);
        assertThat(framesUntil(() -> rig.count("far") > 0)).isGreaterThan(6);
        assertThat(heaviestFrame).isLessThanOrEqualTo(BUDGET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flush", "step", "undrawn", "no limit", "away and back"})
    void anUploadThatIsBrokenOffHoldsNothingUpAndSpoilsNothing(String how) throws IOException {
        write("noise.glb");
        rig.streaming.add(List.of(EntityRecord.named("it").withModel("noise.glb")));
        StreamingPoint source = rig.source(0, 0);
        Picture whole = screen.shoot();
        rig.visit(source, 1000, 0);
        screen.shoot();
        source.setPosition(new Vector3d());
        framesUntil(() -> allFrames > 2 * BUDGET);
        assertThat(rig.count("it")).isZero();
        assertThat(rig.streaming.explain("0:0", null).reason()).isEqualTo("uploading");

        switch (how) {
            case "flush" -> rig.streaming.flush();
            case "step" -> rig.world.step(0);
            case "undrawn" -> IntStream.range(0, 4).forEach(frame -> rig.world.update(0));
            case "no limit" -> {
                rig.streaming.configure(new Settings().uploadBytes(0));
                rig.world.update(0);
            }
            default -> {
                source.setPosition(new Vector3d(1000, 0, 0));
                frame();
                assertThat(rig.streaming.stats().bytesArt()).isZero();
                source.setPosition(new Vector3d());
                framesUntil(() -> rig.count("it") > 0);
            }
        }
        assertThat(rig.count("it")).isOne();
        screen.draw();
        assertThat(screen.picture().differences(whole, 0)).isZero();
    }

    @Test
    void aCapturedSpatialIsSentAheadToo() {
        Geometry ball = new Geometry("ball", new Sphere(80, 80, 0.5f));
        ball.setMaterial(new Material(assets, "Common/MatDefs/Light/Lighting.j3md"));
        rig.streaming.capture(ball);
        StreamingPoint source = rig.source(1000, 0);
        screen.shoot();
        source.setPosition(new Vector3d());
        framesUntil(() -> rig.count("ball") > 0);
        assertThat(heaviestFrame).isLessThanOrEqualTo(BUDGET);
        assertThat(allFrames).isGreaterThan(3 * BUDGET);
    }

    @Test
    void bytesThatAreChargedComeOffTheBudget() throws IOException {
        write("noise.glb");
        rig.streaming.add(List.of(EntityRecord.named("it").withModel("noise.glb")));
        screen.shoot();
        rig.source(0, 0);
        framesUntil(() -> allFrames > BUDGET / 2);
        heaviestFrame = 0;
        rig.world.kernel.assets.uploads.charge(BUDGET / 2);
        frame();
        assertThat(heaviestFrame).isBetween(BUDGET / 3L, BUDGET / 2L + 100);
    }

    @Test
    void mergedProxiesAreUploadsToo() {
        List<EntityRecord> houses = IntStream.range(0, 1600)
                .mapToObj(i -> EntityRecord.named("house")
                        .at(i % 40 * 8 - 160, 0, -200 - Math.floorDiv(i, 40) * 8)
                        .withModel("@builtin::meshes.house"))
                .toList();
        rig.streaming.add(houses);
        rig.streaming.deriveProxies(new ProxyOptions().granularity(ProxyOptions.Granularity.MERGED));
        screen.look(new Vector3f(0, 200, 0), new Vector3f(0, 0, -350));
        screen.shoot();
        StreamingPoint source = rig.source(0, 0);
        frame();
        framesUntil(() -> rig.streaming.stats().pending() == 0);
        Picture sliced = screen.picture();
        assertThat(heaviestFrame).isLessThanOrEqualTo(BUDGET);
        assertThat(allFrames).isGreaterThan(3 * BUDGET);

        rig.visit(source, 5000, 0);
        assertThat(screen.shoot().differences(sliced, 0)).isGreaterThan(100);
        source.setPosition(new Vector3d());
        assertThat(screen.shoot().differences(sliced, 0)).isZero();
    }

    private int framesUntil(BooleanSupplier done) {
        int frames = 0;
        while (!done.getAsBoolean()) {
            frame();
            assertThat(++frames).isLessThan(MOST_FRAMES);
        }
        return frames;
    }

    private void frame() {
        long before = Screen.COUNTS.bytes;
        rig.world.update(1 / 60.0);
        rig.worker.run(1000);
        screen.draw();
        heaviestFrame = Math.max(heaviestFrame, Screen.COUNTS.bytes - before);
        allFrames += Screen.COUNTS.bytes - before;
    }

    private void write(String file) throws IOException {
        Path path = folder.resolve(file);
        switch (file) {
            case "noise.glb" -> {
                GltfBuilder model = new GltfBuilder();
                int material = model.add(
                        "materials",
                        "{pbrMetallicRoughness: {metallicFactor: 0, baseColorTexture: {index: %d}}}",
                        model.texture(noise(256, 256, BufferedImage.TYPE_INT_ARGB)));
                model.add("nodes", "{mesh: %d}", model.square(material));
                model.write(path);
            }
            case "hills.glb" -> hills(false).write(path);
            case "skinned.glb" -> hills(true).write(path);
            case "odd.j3m" -> {
                Files.write(folder.resolve("odd.png"), noise(301, 203, BufferedImage.TYPE_3BYTE_BGR));
                Files.writeString(path, unshaded("odd.png"));
            }
            case "blocks.j3m" -> {
                Files.write(folder.resolve("blocks.dds"), compressedWithMipmaps(512));
                Files.writeString(path, unshaded("blocks.dds"));
            }
            default -> BinaryExporter.getInstance().save(mirrorBall(), path.toFile());
        }
    }

    private static String unshaded(String texture) {
        return "Material it : Common/MatDefs/Misc/Unshaded.j3md {\n MaterialParameters {\n ColorMap : " + texture
                + "\n }\n}\n";
    }

    private static byte[] noise(int width, int height, int type) {
        Random random = new Random(1);
        BufferedImage image = new BufferedImage(width, height, type);
        for (int i = 0; i < width * height; i++) {
            image.setRGB(i % width, i / width, 0xff000000 | (i / width % 256) << 16 | random.nextInt(1 << 16));
        }
        return Kit.encoded(image, "png");
    }

    /** A DXT1 file of random blocks. */
    private static byte[] compressedWithMipmaps(int side) {
        int levels = Integer.numberOfTrailingZeros(side) + 1;
        byte[] blocks = new byte
                [IntStream.range(0, levels)
                        .map(level -> 8 * Math.max(1, (side >> level) * (side >> level) / 16))
                        .sum()];
        new Random(2).nextBytes(blocks);
        ByteBuffer file = ByteBuffer.allocate(128 + blocks.length).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(0x20534444)
                .putInt(124)
                .putInt(0xa1007)
                .putInt(side)
                .putInt(side)
                .putInt(side * side / 2)
                .putInt(0)
                .putInt(levels);
        file.putInt(76, 32).putInt(80, 4).putInt(84, 0x31545844).putInt(108, 0x401008);
        return file.put(128, blocks).array();
    }

    /** A rough sheet of 120 by 120 vertices, which faces +Z. */
    private static GltfBuilder hills(boolean skinned) {
        int side = 120;
        Random random = new Random(3);
        double[] corners = IntStream.range(0, side * side)
                .mapToObj(i -> new double[] {
                    (double) (i % side) / side - 0.5,
                    (double) Math.floorDiv(i, side) / side - 0.5,
                    random.nextDouble() / 50
                })
                .flatMapToDouble(Arrays::stream)
                .toArray();
        double[] faces = IntStream.range(0, side * (side - 1))
                .filter(i -> i % side < side - 1)
                .flatMap(i -> IntStream.of(i, i + 1, i + side, i + 1, i + side + 1, i + side))
                .asDoubleStream()
                .toArray();
        GltfBuilder model = new GltfBuilder();
        int positions = model.floats("VEC3", corners);
        String skin = !skinned
                ? ""
                : ", JOINTS_0: %d, WEIGHTS_0: %d"
                        .formatted(
                                model.accessor(GltfBuilder.UNSIGNED_BYTE, "VEC4", new double[4 * side * side]),
                                model.floats(
                                        "VEC4",
                                        IntStream.range(0, 4 * side * side)
                                                .mapToDouble(i -> i % 4 == 0 ? 1 : 0)
                                                .toArray()));
        int indices = model.accessor(GltfBuilder.UNSIGNED_INT, "SCALAR", faces);
        int mesh = model.mesh(
                "{attributes: {POSITION: %d, NORMAL: %d%s}, indices: %d}", positions, positions, skin, indices);
        if (skinned) {
            model.add("skins", "{joints: [%d]}", model.add("nodes", "{translation: [0.1, 0, 0]}"));
        }
        model.add("nodes", "{mesh: %d%s}", mesh, skinned ? ", skin: 0" : "");
        return model;
    }

    private Geometry mirrorBall() {
        Random random = new Random(4);
        ArrayList<ByteBuffer> faces = new ArrayList<>();
        for (int face = 0; face < 6; face++) {
            byte[] texels = new byte[4 * 128 * 128];
            random.nextBytes(texels);
            faces.add(BufferUtils.createByteBuffer(texels));
        }
        Material material = new Material(assets, "Common/MatDefs/Light/Lighting.j3md");
        material.setTexture(
                "EnvMap", new TextureCubeMap(new Image(Image.Format.RGBA8, 128, 128, 0, faces, ColorSpace.sRGB)));
        material.setVector3("FresnelParams", new Vector3f(1, 0, 1));
        Geometry ball = new Geometry("ball", new Sphere(12, 12, 0.5f));
        ball.setMaterial(material);
        return ball;
    }
}
