package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.joml.Quaterniond;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Screenshots of cut-out models and of their merged proxies, from where the one gives way to the other. */
@Tag("window")
class FoliageTest {
    /** So that a pixel is as wide as in a window of 720 rows and 60 degrees. */
    private static final float FIELD_OF_VIEW = (float) Math.toDegrees(2 * Math.atan(Screen.SIZE / 2.0 / 623));

    /** A pixel that differs from the sky by more is covered. */
    private static final int VISIBLE = 24;

    private record Seen(int pixels, double red, double green, double blue) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "tree, MASK, 1, 1, 64",
        "tree, BLEND, 1, 1, 64",
        "tree, BLEND, 0.4, 1, 64",
        "tree, MASK, 3, 1, 256",
        "tree, MASK, 0.5, 12, 64",
        "tree, BLEND, 0.4, 60, 64",
        "fence, MASK, 1, 1, 64"
    })
    void aProxyHasTheColourAndCoversAsMuchSky(String kind, String alphaMode, double scale, int count, double cellSize)
            throws IOException {
        (kind.equals("tree") ? tree(alphaMode) : fence(alphaMode)).write(folder.resolve("model.glb"));
        Random random = new Random(1);
        List<EntityRecord> records = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double spread = count == 1 ? 0 : 20;
            records.add(EntityRecord.named(kind)
                    .at(
                            cellSize / 2 + spread * (random.nextDouble() - 0.5),
                            0,
                            cellSize / 2 + spread * (random.nextDouble() - 0.5))
                    .rotated(Transform.eulerDegrees(0, 137 * i, 0))
                    .scaled(scale, scale, scale)
                    .withModel("model.glb"));
        }

        List<Seen> real = views(records, cellSize, false);
        List<Seen> far = views(records, cellSize, true);

        for (int i = 0; i < real.size(); i++) {
            assertThat(real.get(i).pixels()).isGreaterThan(100);
            assertThat(far.get(i).pixels()).isCloseTo(real.get(i).pixels(), withinPercentage(20));
            assertThat(far.get(i).red()).isCloseTo(real.get(i).red(), withinPercentage(20));
            assertThat(far.get(i).green()).isCloseTo(real.get(i).green(), withinPercentage(20));
            assertThat(far.get(i).blue()).isCloseTo(real.get(i).blue(), withinPercentage(20));
        }
    }

    private List<Seen> views(List<EntityRecord> records, double cellSize, boolean merged) {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        try (Rig rig = new Rig(assets);
                Screen screen = new Screen(rig.world, assets)) {
            screen.camera.setFrustumPerspective(FIELD_OF_VIEW, 1, 1, 5000);
            rig.streaming.configure(new Settings().cellSize(cellSize));
            List<Picture> skies = shoot(screen, (float) cellSize);
            rig.streaming.add(records);
            if (merged) {
                rig.streaming.deriveProxies(new ProxyOptions().granularity(ProxyOptions.Granularity.MERGED));
            }
            rig.source(merged ? -400 : 0, 0);
            List<Picture> pictures = shoot(screen, (float) cellSize);
            assertThat(rig.streaming.stats().proxiesResident()).isEqualTo(merged ? 1 : 0);
            List<Seen> seen = new ArrayList<>();
            for (int i = 0; i < pictures.size(); i++) {
                seen.add(against(skies.get(i), pictures.get(i)));
            }
            return seen;
        }
    }

    /** With the sun behind, in front and to the side. */
    private static List<Picture> shoot(Screen screen, float cellSize) {
        Vector3f middle = new Vector3f(cellSize / 2, cellSize / 8, cellSize / 2);
        return List.of(new Vector3f(0.3f, 0, 0.95f), new Vector3f(-0.5f, 0, -0.87f), new Vector3f(0.8f, 0.1f, -0.6f))
                .stream()
                .map(side -> screen.look(middle.add(side.mult(2.7f * cellSize)), middle)
                        .shoot())
                .toList();
    }

    private static Seen against(Picture sky, Picture picture) {
        int pixels = 0;
        Vector3f sum = new Vector3f();
        for (int i = 0; i < Screen.SIZE * Screen.SIZE; i++) {
            Picture.Pixel pixel = picture.pixel(i % Screen.SIZE, i / Screen.SIZE);
            if (pixel.distance(sky.pixel(i % Screen.SIZE, i / Screen.SIZE)) > VISIBLE) {
                pixels++;
                sum.addLocal(pixel.r(), pixel.g(), pixel.b());
            }
        }
        sum.divideLocal(pixels);
        return new Seen(pixels, sum.x, sum.y, sum.z);
    }

    /** A trunk, and a crown of cards that are each a third leaves. It is 20 m tall. */
    private static GltfBuilder tree(String alphaMode) throws IOException {
        Random random = new Random(2);
        BufferedImage twig = new BufferedImage(128, 128, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = twig.createGraphics();
        for (int i = 0; i < 70; i++) {
            pen.setColor(new Color(80 + random.nextInt(40), 120 + random.nextInt(50), 60));
            pen.fillOval(14 + random.nextInt(84), 14 + random.nextInt(84), 14, 14);
        }
        GltfBuilder file = new GltfBuilder();
        int card = card(file, alphaMode, twig);
        int bark = file.add(
                "materials", "{pbrMetallicRoughness: {baseColorFactor: [0.1, 0.06, 0.04, 1], metallicFactor: 0}}");
        file.add("nodes", "{mesh: %d, translation: [0, 6, 0], scale: [0.8, 12, 0.8]}", file.cube(bark));
        for (int i = 0; i < 80; i++) {
            Quaterniond turn = new Quaterniond(
                            random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                    .normalize();
            file.add(
                    "nodes",
                    "{mesh: %d, translation: [%f, %f, %f], rotation: [%f, %f, %f, %f], scale: [5, 5, 5]}",
                    card,
                    2.5 * random.nextGaussian(),
                    13 + 2.5 * random.nextGaussian(),
                    2.5 * random.nextGaussian(),
                    turn.x,
                    turn.y,
                    turn.z,
                    turn.w);
        }
        return file;
    }

    /** Five panels of palings. */
    private static GltfBuilder fence(String alphaMode) throws IOException {
        BufferedImage panel = new BufferedImage(128, 128, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = panel.createGraphics();
        pen.setColor(new Color(170, 120, 80));
        pen.fillRect(0, 40, 128, 18);
        pen.fillRect(10, 8, 28, 120);
        pen.fillRect(74, 8, 28, 120);
        GltfBuilder file = new GltfBuilder();
        int card = card(file, alphaMode, panel);
        for (int i = -2; i <= 2; i++) {
            file.add("nodes", "{mesh: %d, translation: [%d, 2.5, 0], scale: [5, 5, 5]}", card, 5 * i);
        }
        return file;
    }

    private static int card(GltfBuilder file, String alphaMode, BufferedImage picture) throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(picture, "png", png);
        return file.square(file.add(
                "materials",
                "{alphaMode: %s, doubleSided: true, pbrMetallicRoughness: {baseColorTexture: {index: %d}, metallicFactor: 0}}",
                alphaMode,
                file.texture(png.toByteArray())));
    }
}
