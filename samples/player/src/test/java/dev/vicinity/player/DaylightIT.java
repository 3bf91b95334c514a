package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.player.Command.Result;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pictures of the sun, the sky and shadows, as a script sets them. */
class DaylightIT {
    private static final String DISPLAY = System.getenv("DISPLAY");

    /** Three materials: the terrain's, a built-in model's, and that of a glTF file. The view is straight down from 20 m. */
    private static final String YARD = Command.STREAMING + """
            local view = require("@builtin::view")
            local X = 3000000
            entity.spawn("Ground").component.add("TerrainStream", { size = 0, resolution = 5, drawRadius = 100 })
            local function model(name, position, scale)
              return { position = position, scale = scale, components = { Model = { model = name } } }
            end
            local camera = entity.spawn({ position = { X, 20, 0 }, rotation = { x = 90 },
              components = { Camera = { fov = 90 }, StreamingSource = {} } })
            streaming.add({ model("@builtin::meshes.plane", { X, 0.1, 0 }, 6), model("floor.gltf", { X + 10, 0.1, 0 }, 3) })
            streaming.flush()
            """;

    private static final int TERRAIN = 180;
    private static final int BUILT_IN = 0;
    private static final int GLTF = -180;

    @TempDir
    Path folder;

    @BeforeEach
    void needsADisplay() throws Exception {
        assumeTrue(DISPLAY != null && !DISPLAY.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
        ByteBuffer corners = ByteBuffer.allocate(72).order(ByteOrder.LITTLE_ENDIAN);
        corners.asFloatBuffer().put(new float[] {-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1});
        Files.writeString(
                folder.resolve("floor.gltf"), """
                {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
                 "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                   "min": [-1, 0, -1], "max": [1, 0, 1]}],
                 "bufferViews": [{"buffer": 0, "byteLength": 72}],
                 "buffers": [{"byteLength": 72, "uri": "data:application/octet-stream;base64,%s"}]}
                """.formatted(Base64.getEncoder().encodeToString(corners.array())));
    }

    @Test
    void aBeamOutOfViewShadesEachMaterialInTheFrameOfAnOriginJump() throws Exception {
        // The beam is behind the camera, and its shadow 2 m wide. The camera comes back in the last frame.
        BufferedImage picture = photograph(YARD + """
                streaming.addSource({ position = { X, 0, 0 } })
                streaming.add({ model("@builtin::meshes.cube", { X, 30, -30 }, { 60, 0.1, 2 }) })
                view.setSun({ direction = { 0, -1, 1 } })
                view.setShadows(60)
                camera.component.remove("StreamingSource")
                camera.position = { X + 600, 20, 0 }
                streaming.flush()
                local frame = 0
                engine.onUpdate(function()
                  frame = frame + 1
                  if frame == 3 then camera.position = { X, 20, 0 } end
                end)
                """);
        for (int x : new int[] {TERRAIN, BUILT_IN, GLTF}) {
            assertThat(at(picture, x, 0).getGreen())
                    .as("in the shadow, at %d", x)
                    .isBetween(40, at(picture, x, 40).getGreen() - 30);
            assertThat(at(picture, x, -40).getGreen())
                    .as("beside it, at %d", x)
                    .isCloseTo(at(picture, x, 40).getGreen(), within(20));
        }
    }

    @Test
    void duskReddensEachMaterialAndTheFog() throws Exception {
        BufferedImage picture = photograph(YARD + """
                view.setSun({ direction = { 1, -0.3, 0 }, color = "#ff4000", intensity = 2 })
                view.setAmbient("#201010")
                view.setSky({ top = "#000040", horizon = "#c040c0" })
                view.setFog(40)
                camera.position = { X, 14, 0 }
                """);
        for (int x : new int[] {257, BUILT_IN, -257}) {
            Color lit = at(picture, x, 0);
            assertThat(lit.getRed())
                    .as("at %d", x)
                    .isGreaterThan(2 * lit.getGreen())
                    .isGreaterThan(lit.getBlue());
        }
        Color corner = at(picture, 635, 355);
        assertThat(corner.getBlue()).as("in the fog").isGreaterThan(2 * corner.getGreen());
    }

    @Test
    void aCaveIsBlackButForItsLamp() throws Exception {
        BufferedImage picture = photograph(YARD + """
                view.setSun({ intensity = 0 })
                view.setAmbient("#000000")
                view.setShadows(50)
                entity.spawn({ position = { X, 1, 2.5 }, components = { Light = { radius = 2 } } })
                """);
        assertThat(Stream.of(TERRAIN, BUILT_IN, GLTF).map(x -> at(picture, x, 40)))
                .containsOnly(Color.BLACK);
        assertThat(at(picture, BUILT_IN, -45).getGreen()).isGreaterThan(60);
    }

    private BufferedImage photograph(String script) throws Exception {
        Files.writeString(folder.resolve("level.lua"), script);
        Result run =
                new Command(folder, DISPLAY, "run", "level.lua", "--screenshot", "shot.png", "--frames", "3").finish();
        assertThat(run.status()).as(run.err()).isZero();
        return ImageIO.read(folder.resolve("shot.png").toFile());
    }

    /** Right of and below the picture's centre. */
    private static Color at(BufferedImage picture, int x, int y) {
        return new Color(picture.getRGB(picture.getWidth() / 2 + x, picture.getHeight() / 2 + y));
    }
}
