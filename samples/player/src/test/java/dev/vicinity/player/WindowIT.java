package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.player.Command.Result;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowIT {
    private static final String DISPLAY = System.getenv("DISPLAY");

    @TempDir
    Path folder;

    @BeforeEach
    void needsADisplay() {
        assumeTrue(DISPLAY != null && !DISPLAY.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
    }

    @Test
    void modelsAreDrawnWhereTheyStandInTheirColours() throws Exception {
        BufferedImage picture = photograph("""
                entity.spawn(cube(5, 20, "#ff0000"))
                streaming.add({ cube(0, 20, "#00ff00"), cube(-5, 20, "#0000ff") })
                streaming.addSource({})
                """);
        // The player faces +Z, so +X is on the left, and 5 m at 20 m is 173 pixels.
        assertThat(Stream.of(-173, -86, 0, 86, 173).map(x -> hue(picture, x)))
                .containsExactly("red", "none", "green", "none", "blue");
    }

    @Test
    void aCameraComponentTakesTheView() throws Exception {
        BufferedImage picture = photograph("""
                entity.spawn(cube(0, 20, "#ff0000"))
                entity.spawn(cube(500, -20, "#00ff00"))
                entity.spawn({ position = { 500, 1.7 }, rotation = { y = 180 }, components = { Camera = {} } })
                """);
        assertThat(hue(picture, 0)).isEqualTo("green");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10_000_000})
    void noSkyShowsThroughTheTerrain(int x) throws Exception {
        // Few samples on rough ground put neighbouring levels of detail metres apart. The whole view is below the
        // horizon.
        BufferedImage picture = photograph("""
                entity.spawn("Ground").component.add("TerrainStream", {
                    size = 0, resolution = 9, drawRadius = 12000, noise = { amplitude = 100, wavelength = 300 } })
                local player = entity.find("Player")
                player.position = { %s, 200, 0 }
                player.rotation = { x = 33, y = 30 }
                player.component.add("StreamingSource")
                streaming.flush()
                """.formatted(x));
        // Only the sky has this much blue, since the ground is too low for snow.
        assertThat(Arrays.stream(pixels(picture))
                        .filter(rgb -> new Color(rgb).getBlue() > 200)
                        .count())
                .isZero();
    }

    @Test
    void cubesACentimetreApartLookTheSameTenThousandKilometresOut() throws Exception {
        String script = """
                local x = %s + 0.3
                local function small(dx, color)
                    local record = cube(x + dx, 0.2, color)
                    record.scale = 0.02
                    return record
                end
                entity.spawn(small(0.015, "#ff0000"))
                streaming.add({ small(-0.015, "#00ff00") })
                streaming.addSource({ position = { x } })
                entity.spawn({ position = { x, 1.7 }, components = { Camera = { near = 0.01 } } })
                streaming.flush()
                """;
        BufferedImage near = photograph(script.formatted(0));
        BufferedImage far = photograph(script.formatted(10_000_000));
        // The gap is 30 pixels wide at the cubes' far faces.
        assertThat(Stream.of(-18, -13, 13, 18).map(x -> hue(far, x))).containsExactly("red", "none", "none", "green");
        assertThat(IntStream.range(-120, 120).mapToObj(x -> hue(far, x)))
                .isEqualTo(
                        IntStream.range(-120, 120).mapToObj(x -> hue(near, x)).toList());
    }

    private static int[] pixels(BufferedImage picture) {
        return picture.getRGB(0, 0, picture.getWidth(), picture.getHeight(), null, 0, picture.getWidth());
    }

    private BufferedImage photograph(String script) throws Exception {
        Files.writeString(folder.resolve("level.lua"), STREAMING + """
                local function cube(x, z, color)
                    return { position = { x, 1.7, z }, scale = 2,
                        components = { Model = { model = "@builtin::meshes.cube", color = color } } }
                end
                """ + script);
        Result run = new Command(folder, DISPLAY, "run", "level.lua", "--screenshot", "shot.png").finish();
        assertThat(run.status()).as(run.err()).isZero();
        return ImageIO.read(folder.resolve("shot.png").toFile());
    }

    /** The channel that is over twice the others, at this distance right of the picture's centre. */
    private static String hue(BufferedImage picture, int x) {
        Color c = new Color(picture.getRGB(picture.getWidth() / 2 + x, picture.getHeight() / 2));
        if (c.getRed() > 2 * Math.max(c.getGreen(), c.getBlue())) {
            return "red";
        } else if (c.getGreen() > 2 * Math.max(c.getRed(), c.getBlue())) {
            return "green";
        }
        return c.getBlue() > 2 * Math.max(c.getRed(), c.getGreen()) ? "blue" : "none";
    }
}
