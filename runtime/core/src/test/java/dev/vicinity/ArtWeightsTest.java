package dev.vicinity;

import static dev.vicinity.ArtFolder.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@link ArtInfo} says that the standing art weighs. */
class ArtWeightsTest {
    /** More than the meshes and the books of a few squares. */
    private static final long SLACK = 60_000;

    private ArtFolder folder;
    private Vicinity world;
    private ArtInfo art;
    private StreamingPoint source;

    @BeforeEach
    void start(@TempDir Path root) {
        folder = new ArtFolder(root);
        world = new Vicinity(folder.manager());
        art = world.art();
        world.streaming().configure(new Settings().cellSize(10));
        source = world.streaming().addSource(new Vector3d(), Radii.of(50, 50));
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void sharedArtCountsInEachCellAndOnceInAll() throws IOException {
        folder.png("kit.png", 256);
        folder.modelNaming("a.glb", "kit.png");
        folder.modelNaming("b.glb", "kit.png");
        folder.modelHolding("hall.glb", 512);
        stand(at(1, "model", "a.glb"), at(2, "model", "b.glb"), at(11, "model", "a.glb"), at(12, "model", "hall.glb"));
        long kit = 4 * 256 * 256;
        long hall = 4 * 512 * 512;

        assertThat(world.streaming().stats().bytesArt())
                .as("nothing is decoded")
                .isLessThan(SLACK);
        assertThat(art.bytesInUse()).isBetween(kit + hall, kit + hall + SLACK);
        assertThat(art.heaviestFiles(2)).extracting(ArtFile::name).containsExactly("hall.glb", "kit.png");
        assertThat(art.heaviestCells(5)).containsExactly(art.cell("1:0", "default"), art.cell("0:0", "default"));
        assertThat(art.cell("0:0", "default").bytes()).isBetween(kit, kit + SLACK);
        assertThat(art.cell("1:0", "default").bytes()).isBetween(kit + hall, kit + hall + SLACK);

        source.setPosition(new Vector3d(1000, 0, 0));
        world.streaming().flush();
        assertThat(world.streaming().stats().bytesArt()).as("the cache").isPositive();
        assertThat(art.bytesInUse()).isZero();
        assertThat(art.heaviestFiles(5)).isEmpty();
        assertThat(art.heaviestCells(5)).isEmpty();
        assertThat(art.cell("1:0", "default").bytes()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"png, 6", "png, 5", "png, 10", "png, 11", "png, 13", "jpg, 5", "jpg, 10", "gif, 13", "bmp, 5"})
    void aHeaderGivesWhatTheDrawnWorldHolds(String format, int imageType) throws IOException {
        String texture = "wall." + format;
        Files.write(folder.root().resolve(texture), ArtFolder.picture(format, imageType, 200));
        folder.modelNaming("a.glb", texture);
        folder.material("a.j3m", texture);
        stand(at(1, "model", "a.glb"), at(2, "model", "@builtin::meshes.cube", "material", "a.j3m"));
        assertHeldOnceDrawn();
    }

    @Test
    void soDoesATgas() throws IOException {
        ByteBuffer tga = ByteBuffer.allocate(18 + 3 * 200 * 200).order(ByteOrder.LITTLE_ENDIAN);
        tga.put(2, (byte) 2).putChar(12, (char) 200).putChar(14, (char) 200).put(16, (byte) 24);
        Files.write(folder.root().resolve("wall.tga"), tga.array());
        folder.material("a.j3m", "wall.tga");
        stand(at(2, "model", "@builtin::meshes.cube", "material", "a.j3m"));
        assertHeldOnceDrawn();
    }

    @Test
    void aTextureThatAMaterialReplacesIsNotCounted() throws IOException {
        folder.modelHolding("hall.glb", 512);
        Files.write(folder.root().resolve("plain.png"), ArtFolder.picture("png", BufferedImage.TYPE_3BYTE_BGR, 200));
        folder.material("plain.j3m", "plain.png");
        stand(at(1, "model", "hall.glb", "material", "plain.j3m"));

        assertThat(art.bytesInUse()).isLessThan(3 * 200 * 200 + SLACK);
        assertHeldOnceDrawn();
    }

    @Test
    void cellsAreToldApartByLayerAndStorey() throws IOException {
        folder.modelHolding("small.glb", 64);
        folder.modelHolding("large.glb", 256);
        world.streaming().setLayer("caves", new LayerSettings().cellHeight(10));
        world.streaming().add(List.of(at(1, "model", "large.glb").at(1, -15, 1)), new Filing().layer("caves"));
        stand(at(1, "model", "small.glb"), EntityRecord.named("bare").at(21, 0, 1));

        assertThat(art.heaviestCells(5))
                .extracting(CellArt::key, CellArt::layer)
                .containsExactly(tuple("0:-2:0", "caves"), tuple("0:0", "default"));
        assertThat(art.cell("0:-2:0", "caves").heaviestFiles())
                .extracting(ArtFile::name)
                .containsExactly("large.glb");
        assertThat(art.cell("0:0:0", "caves").bytes()).isZero();
        assertThat(art.cell("0:0", "nowhere").bytes()).isZero();
    }

    private void stand(EntityRecord... records) {
        world.streaming().add(List.of(records), new Filing());
        world.streaming().flush();
    }

    private void assertHeldOnceDrawn() {
        long expected = art.bytesInUse();
        assertThat(world.streaming().stats().bytesArt()).isLessThan(expected - 30_000);
        world.kernel.assets.drawing.beforeDraw();
        assertThat(art.bytesInUse()).isEqualTo(expected);
        assertThat(world.streaming().stats().bytesArt()).isEqualTo(expected);
    }
}
