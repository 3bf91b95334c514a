package dev.vicinity.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.internal.map.CellNotice;
import dev.vicinity.inspector.internal.map.FlatWorld;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArtPageTest {
    /** jME would take the middle of it for a colour. */
    private static final String LAYER = "halls \\#ff0000#";

    private Vicinity world;
    private StreamingPoint source;
    private Game game;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        ImageIO.write(
                new BufferedImage(500, 500, BufferedImage.TYPE_4BYTE_ABGR),
                "png",
                folder.resolve("wall.png").toFile());
        Files.writeString(
                folder.resolve("wall.j3m"),
                "Material M : Common/MatDefs/Misc/Unshaded.j3md {\nMaterialParameters {\nColorMap : wall.png\n}\n}\n");
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        world = new Vicinity(assets);
        Table model = Table.of("model", "@builtin::meshes.cube", "material", "wall.j3m");
        world.streaming()
                .add(
                        List.of(EntityRecord.named("hall").at(1, 0, 1).withComponent("Model", model)),
                        new Filing().layer(LAYER));
        source = Worlds.source(world, "hero", Radii.of(20, 30));
        game = new Game(world).open();
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void thePageNamesTheHeaviestFilesAndCellsWhileTheyStand() {
        assertThat(game.texts()).doesNotContain("wall.png");
        game.click("Art");
        assertThat(game.texts())
                .contains("1 MB", "wall.png", "0:0 of " + LAYER + " · wall.png")
                .anyMatch(text -> text.startsWith("Art: 1 MB in use") && text.contains("1 model"));

        source.setPosition(new Vector3d(1000, 0, 0));
        for (int twoFrames = 0; twoFrames < 35; twoFrames++) {
            game.frames();
        }
        assertThat(game.texts()).doesNotContain("wall.png").anyMatch(text -> text.startsWith("Art: 0 B in use"));
    }

    @Test
    void aCellsCardGivesItsArt() {
        FlatWorld flat = new FlatWorld(world.streaming(), new Viewpoint(0, 0, 0, 0, 1));
        assertThat(CellNotice.of(world.streaming(), world.art(), flat, new Vector2d(1, 1), null)
                        .text())
                .contains("Its art takes 1 MB: wall.png (1 MB)");
        assertThat(CellNotice.of(world.streaming(), world.art(), flat, new Vector2d(500, 1), null))
                .matches(notice -> !notice.isTrouble() && !notice.text().contains("Its art"));
    }
}
