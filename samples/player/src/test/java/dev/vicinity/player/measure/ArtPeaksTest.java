package dev.vicinity.player.measure;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.imageio.ImageIO;
import org.joml.Vector3d;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A drive past 30 cells, three at a time, each with a texture of 160 kB but one, whose texture has 1 MB. */
class ArtPeaksTest {
    private static final int CELLS = 30;
    private static final int HEAVY = 17;
    private static final String HEAVY_FILE = "wall&amp'17.png";

    @TempDir
    static Path folder;

    private record Drive(Figures figures, String page) {}

    @BeforeAll
    static void paint() throws IOException {
        for (int cell = 0; cell < CELLS; cell++) {
            int side = cell == HEAVY ? 500 : 200;
            String texture = cell == HEAVY ? HEAVY_FILE : cell + ".png";
            ImageIO.write(
                    new BufferedImage(side, side, BufferedImage.TYPE_4BYTE_ABGR),
                    "png",
                    folder.resolve(texture).toFile());
            Files.writeString(
                    folder.resolve(cell + ".j3m"),
                    "Material M : Common/MatDefs/Misc/Unshaded.j3md {\nMaterialParameters {\nColorMap : \"" + texture
                            + "\"\n}\n}\n");
        }
    }

    @Test
    void thePeakIsOfContentAndTheArtThatADrawnGameWouldHold() {
        Figures figures = drive(0).figures();

        Figures.Memory memory = figures.memory();
        assertThat(memory.artBytes())
                .isBetween(1_320_000L, 1_340_000L)
                .isEqualTo(figures.art().peakBytes());
        assertThat(memory.contentBytes()).isPositive().isEqualTo(memory.bytes() - memory.artBytes());
        assertThat(memory.heaviestCell().key()).isEqualTo("17:0");
        assertThat(figures.art().heaviestFiles())
                .hasSize(10)
                .extracting(ArtFile::name)
                .startsWith(HEAVY_FILE);
        assertThat(figures.art().heaviestCells())
                .hasSize(10)
                .extracting(CellArt::key)
                .startsWith("17:0")
                .doesNotHaveDuplicates();
        assertThat(figures.summary()).contains("peak memory 1.33 MB (1.33 MB of art)");
    }

    @Test
    void theCacheHasNoSayInTheFigures() {
        assertThat(drive(1L << 30).figures().toJson())
                .isEqualTo(drive(0).figures().toJson());
    }

    @Test
    void aFilesNameStaysText() {
        Drive drive = drive(0);

        assertThat(drive.page()).contains("<td>wall&amp;amp&apos;17.png</td>").doesNotContain(HEAVY_FILE);
        JsonObject art = JsonParser.parseString(drive.figures().toJson())
                .getAsJsonObject()
                .getAsJsonObject("art");
        assertThat(art.getAsJsonArray("heaviestFiles")
                        .get(0)
                        .getAsJsonObject()
                        .get("name")
                        .getAsString())
                .isEqualTo(HEAVY_FILE);
    }

    private static Drive drive(long artCache) {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        try (Vicinity world = new Vicinity(assets)) {
            world.streaming().configure(new Settings().cellSize(10).artCache(artCache));
            for (int cell = 0; cell < CELLS; cell++) {
                Table model = Table.of("model", "@builtin::meshes.cube", "material", cell + ".j3m");
                world.streaming()
                        .add(List.of(EntityRecord.named("hall")
                                .at(10 * cell + 5, 0, 5)
                                .withComponent("Model", model)));
            }
            StreamingPoint car = world.streaming().addSource(new Vector3d(0.5, 0, 5), Radii.of(10, 10));
            Meter meter = new Meter(world, Demands.NONE);
            for (int x = 0; x < 10 * CELLS; x += 2) {
                car.setPosition(new Vector3d(x + 0.5, 0, 5));
                world.step(1.0 / 60);
            }
            Figures figures = meter.figures(Duration.ZERO);
            return new Drive(figures, ReportPage.of("level.lua", meter, figures));
        }
    }
}
