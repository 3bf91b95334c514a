package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Component;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeightmapTest {
    private static final int WIDTH = 301;
    private static final int HEIGHT = 151;

    private final Site site = new Site();

    @TempDir
    Path folder;

    @BeforeEach
    void findFiles() {
        site.terrain.setDrawn(false);
        site.terrain.findFilesWith(folder::resolve);
    }

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void aPngAndARawFileKeepAllSixteenBits() throws IOException {
        for (Table map : List.of(
                Table.of("file", png(BufferedImage.TYPE_USHORT_GRAY)), Table.of("file", raw(), "width", WIDTH))) {
            Component land = land(map.with("minHeight", -1000.0).with("maxHeight", 64_535.0));
            for (int i = 0; i < HEIGHT; i++) {
                assertThat(site.terrain.heightAt(-300 + 2 * (2 * i), -300 + 4 * i))
                        .isCloseTo(sample(2 * i, i) - 1000, within(1e-6));
            }
            land.entity().destroy();
        }
    }

    @Test
    void eightBitsOfGreyOrColourAreTakenWithNoGamma() throws IOException {
        for (int type :
                List.of(BufferedImage.TYPE_BYTE_GRAY, BufferedImage.TYPE_INT_RGB, BufferedImage.TYPE_INT_ARGB)) {
            Component land = land(Table.of("file", png(type), "maxHeight", 255));
            assertThat(site.terrain.heightAt(-280, -288)).isCloseTo(sample(10, 3) % 256, within(1e-6));
            land.entity().destroy();
        }
    }

    @Test
    void aFileThatIsCutOffOrOfTheWrongSizeIsRefusedWithWhatWasExpected() throws IOException {
        String png = png(BufferedImage.TYPE_USHORT_GRAY);
        String raw = raw();
        refused(
                Table.of("file", raw),
                "\"höhe 1.r16\": expected a square of 16-bit samples, such as 213 by 213 in 90738 bytes");
        refused(
                Table.of("file", raw, "width", 300),
                "expected whole rows of 300 16-bit samples, a multiple of 600 bytes, but it has 90902");
        refused(Table.of("file", png, "width", 300), "\"höhe.PNG\": expected a width of 300, but it is 301 by 151");
        for (int length : List.of(400, 30, 0)) {
            Files.write(folder.resolve(png), Arrays.copyOf(Files.readAllBytes(folder.resolve(png)), length));
            refused(Table.of("file", png), "\"höhe.PNG\": expected a whole 8 or 16-bit PNG");
        }
        Files.write(folder.resolve(raw), new byte[0]);
        refused(Table.of("file", raw), "expected at least 2 by 2 samples, but it is 0 by 0");
        refused(Table.of("file", "none.r16"), "\"none.r16\": expected a .png or .r16 file, but there is no such file");
    }

    @Test
    void aRawFileThatFailsLaterFailsTheCellsOverItUntilItIsMended() throws IOException {
        Path file = folder.resolve(raw());
        byte[] whole = Files.readAllBytes(file);
        land(Table.of("file", file.getFileName().toString(), "width", WIDTH));
        site.streaming.add(List.of(EntityRecord.named("rock").at(200, 0, 200)));
        Files.write(file, Arrays.copyOf(whole, 1000));
        site.source(200, 200);
        site.streaming.flush();
        assertThat(site.streaming.explain("3:3", null).text()).contains("the ground under it", "höhe 1.r16", "cut off");

        Files.write(file, whole);
        site.run(120);
        assertThat(site.streaming.stats().groupsResident()).isOne();
        assertThat(site.under(200, 200).position().y()).isCloseTo(site.terrain.heightAt(200, 200), within(0.05));
    }

    @Test
    void aFunctionShapesTheLandscapeFromItsEntity() {
        site.land(1000, 5, 0, "size", 500);
        site.terrain.setHeights((x, z) -> x / 10);
        site.source(1100, 0);
        site.streaming.flush();
        assertThat(site.under(1100, 3).position().y()).isCloseTo(15, within(0.01));
        site.terrain.setHeights(null);
        assertThat(site.terrain.heightAt(1100, 3)).isEqualTo(5);
    }

    private void refused(Table map, String message) {
        assertThatThrownBy(() -> land(map)).isInstanceOf(InputException.class).hasMessageContaining(message);
        assertThat(site.terrain.heightAt(0, 0)).isNull();
    }

    private Component land(Table map) {
        return site.land(0, 0, 0, "size", 600, "heightmap", map);
    }

    private static int sample(int column, int row) {
        return (column * 211 + row * 13) % 65_536;
    }

    private String png(int type) throws IOException {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, type);
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int value = sample(at % WIDTH, at / WIDTH);
            image.getRaster()
                    .setSample(at % WIDTH, at / WIDTH, 0, type == BufferedImage.TYPE_USHORT_GRAY ? value : value % 256);
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve("höhe.PNG"))) {
            ImageIO.write(image, "png", out);
        }
        return "höhe.PNG";
    }

    private String raw() throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(2 * WIDTH * HEIGHT).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, WIDTH * HEIGHT).forEach(at -> bytes.putChar((char) sample(at % WIDTH, at / WIDTH)));
        Files.write(folder.resolve("höhe 1.r16"), bytes.array());
        return "höhe 1.r16";
    }
}
