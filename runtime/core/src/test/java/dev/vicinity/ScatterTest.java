package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Scatter;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScatterTest {
    private static final EntityRecord TREE = Rig.rock("tree", 0, 0);

    @TempDir
    Path folder;

    @Test
    void variantsComeInTheSharesOfTheirWeights() {
        List<Scatter.Variant> variants = List.of(
                new Scatter.Variant(Rig.rock("oak", 0, 0), 3),
                new Scatter.Variant(Rig.rock("elm", 0, 0), 0),
                new Scatter.Variant(Rig.rock("ash", 0, 0).withChildren(List.of(Rig.rock("nest", 0, 0))), 1));
        try (Rig rig = new Rig()) {
            grow(rig, new Scatter(variants, 1 / 8.0));
            assertThat(rig.count("oak") + rig.count("ash")).isEqualTo(8192);
            assertThat(rig.count("oak") / 8192.0).isCloseTo(0.75, within(0.02));
            assertThat(rig.count("elm")).isZero();
            assertThat(rig.count("nest")).isEqualTo(rig.count("ash"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0.01, 5, 0",
        "0.01, 5, 256",
        "0.5, 6, 256",
        "1000, 100, 256",
        "0.001, 0.01, 0",
        "1, 200, 256",
        "1, 400, 256"
    })
    void noTwoAreNearerThanTheSpacingInAnyOrderOfVisits(double density, double spacing, double wrap) {
        List<List<Vector2d>> orders = new ArrayList<>();
        for (int first : new int[] {0, 250}) {
            try (Rig rig = new Rig()) {
                rig.streaming.configure(new Settings().gridOrigin(-7, 3).wrap(wrap, wrap));
                rig.streaming.scatter("woods", new Scatter(TREE, density).spacing(spacing), new GeneratorOptions());
                StreamingPoint source = rig.streaming.addSource(new Vector3d(), new Radii(1.0, 1000.0));
                for (int i = 0; i < 16; i++) {
                    rig.visit(source, Math.abs(first - i / 4 * 64 - 20), Math.abs(first - i % 4 * 64 - 20));
                }
                orders.add(places(rig));
            }
        }
        List<Vector2d> all = orders.get(0);
        assertThat(all).isNotEmpty().isEqualTo(orders.get(1));
        Torus torus = new Torus(wrap, wrap);
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < all.size(); i++) {
            Vector2d one = all.get(i);
            for (Vector2d other : all.subList(0, i)) {
                nearest = Math.min(
                        nearest,
                        one.distance(other.x + torus.shiftX(other.x, one.x), other.y + torus.shiftZ(other.y, one.y)));
            }
        }
        assertThat(nearest).isGreaterThanOrEqualTo(spacing);
    }

    @Test
    void aSpacingKeepsTheDensityWhereThereIsRoomAndElseFillsTheGround() {
        assertThat(places(new Scatter(TREE, 0.02).spacing(4)).size() / (0.02 * 256 * 256))
                .isBetween(0.95, 1.05);
        assertThat(places(new Scatter(TREE, 50).spacing(4)).size() * 16 / (256.0 * 256))
                .isBetween(0.55, 0.7);
        assertThat(places(new Scatter(TREE, 0).spacing(4))).isEmpty();
    }

    @Test
    void heightsLeaveTheOthersWhereTheyWereUnderTheSameIds() {
        Map<Long, Vector3d> expected = new HashMap<>();
        try (Rig rig = new Rig()) {
            rig.world.kernel.world.relief = (x, z) -> x / 2;
            grow(rig, new Scatter(TREE, 0.01));
            rig.entities.findAll("tree").forEach(tree -> expected.put(tree.id(), tree.position()));
            expected.values().removeIf(place -> place.y < 10 || place.y > 50);
        }
        try (Rig rig = new Rig()) {
            rig.world.kernel.world.relief = (x, z) -> x / 2;
            grow(rig, new Scatter(TREE, 0.01).height(10, 50));
            assertThat(rig.entities.findAll("tree").stream().collect(Collectors.toMap(Entity::id, Entity::position)))
                    .hasSizeGreaterThan(100)
                    .isEqualTo(expected);
        }
        assertThat(places(new Scatter(TREE, 0.01).height(1, Double.POSITIVE_INFINITY)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"png, 1", "png, 2", "png, 10", "png, 11", "png, 13", "jpg, 1", "jpg, 10"})
    void aMaskGivesItsBrightnessAsTheShareOfTheDensity(String format, int type) throws IOException {
        BufferedImage picture = new BufferedImage(32, 32, type);
        boolean isGrey = type == BufferedImage.TYPE_BYTE_GRAY || type == BufferedImage.TYPE_USHORT_GRAY;
        for (int x = 0; x < 32; x++) {
            for (int y = 0; y < 32; y++) {
                int level = y < 16 ? (x < 16 ? 255 : 0) : (x < 16 ? 102 : 255);
                if (isGrey) {
                    picture.getRaster()
                            .setSample(x, y, 0, type == BufferedImage.TYPE_USHORT_GRAY ? level * 257 : level);
                } else {
                    boolean isClear = level == 0 && picture.getColorModel().hasAlpha();
                    picture.setRGB(x, y, isClear ? 0x00ffffff : 0xff000000 | level * 0x010101);
                }
            }
        }
        ImageIO.write(picture, format, folder.resolve("mask." + format).toFile());
        List<Vector2d> all = places(new Scatter(TREE, 0.1).spacing(1).mask("mask." + format));
        double full = 0.1 * 128 * 128;
        assertThat(all.stream().filter(at -> at.x < 128 && at.y < 128).count() / full)
                .isCloseTo(1, within(0.04));
        assertThat(all.stream().filter(at -> at.x < 128 && at.y >= 128).count() / full)
                .isCloseTo(0.4, within(0.04));
        assertThat(all).noneMatch(at -> at.x >= 128 && at.y < 128);
    }

    @Test
    void aMaskWithAnAreaOfItsOwnMayLieAcrossTheSeam() throws IOException {
        BufferedImage picture = new BufferedImage(1, 1, BufferedImage.TYPE_BYTE_BINARY);
        picture.setRGB(0, 0, -1);
        ImageIO.write(picture, "png", folder.resolve("white.png").toFile());
        try (Rig rig = new Rig(assets())) {
            rig.streaming.configure(new Settings().wrap(256, 256));
            grow(rig, new Scatter(TREE, 0.05).mask("white.png", -30, 10, 20, 60));
            assertThat(places(rig))
                    .allMatch(at -> (at.x < 20 || at.x >= 226) && at.y >= 10 && at.y < 60)
                    .anyMatch(at -> at.x < 20)
                    .anyMatch(at -> at.x > 226);
        }
    }

    @ParameterizedTest
    @CsvSource({"png", "jpg"})
    void aMaskThatIsCutOffIsRefusedAndLeavesNoGenerator(String format) throws IOException {
        BufferedImage picture = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, 64, 64, new Random(1).ints(64 * 64).toArray(), 0, 64);
        Path file = folder.resolve("cut." + format);
        ImageIO.write(picture, format, file.toFile());
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length * 2 / 3));
        try (Rig rig = new Rig(assets())) {
            assertThatThrownBy(() -> grow(rig, new Scatter(TREE, 0.05).mask("cut." + format)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("mask", "cut." + format, "cut off");
            grow(rig, new Scatter(TREE, 0.05));
        }
    }

    private AssetManager assets() {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        return assets;
    }

    private List<Vector2d> places(Scatter scatter) {
        try (Rig rig = new Rig(assets())) {
            grow(rig, scatter);
            return places(rig);
        }
    }

    private static void grow(Rig rig, Scatter scatter) {
        rig.streaming.scatter("woods", scatter, new GeneratorOptions().area(0, 0, 256, 256));
        rig.visit(rig.source(0, 0), 128, 128);
    }

    private static List<Vector2d> places(Rig rig) {
        return rig.entities.findAll("tree").stream()
                .map(tree -> new Vector2d(tree.position().x, tree.position().z))
                .sorted(Comparator.comparingDouble(place -> place.x))
                .toList();
    }
}
