package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Bakery;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.info.WorldArt.Problem;
import dev.vicinity.option.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module's traits count in a world that has never installed it. */
class BakedWithoutGroundTest {
    private final AssetManager assets = new DesktopAssetManager(true);

    @TempDir
    Path folder;

    @Test
    void theFileKnowsHowFarAColliderReaches() throws IOException {
        Path file = bake("""
                {"name": "bridge", "position": [300, 0, 10], "components": {"Collider": {"size": {"x": 500}}}}""");

        try (Site site = Site.withFigures()) {
            site.streaming.configure(new Settings().loadRadius(40));
            site.streaming.open(file);
            site.source(100, -80);
            site.streaming.flush();
            Entity over = site.spawn(Figures.body("box").at(100, 1, 10));
            Entity beside = site.spawn(Figures.body("box").at(100, 1, 30));
            site.run(60);

            assertThat(over.position().y).isEqualTo(1);
            assertThat(beside.position().y).isNegative();
        }
    }

    @Test
    void anInspectionLooksForTheTerrainsArt() throws IOException {
        Path file = bake("""
                {"name": "land", "components": {"TerrainStream": {"material": "soil.j3m", "heightmap": {"file": "hills.png"}}}}""");

        try (WorldFile world = new WorldFile(file)) {
            assertThat(world.verify(assets).art().missing())
                    .extracting(Problem::name)
                    .containsExactly("hills.png", "soil.j3m");
        }
    }

    private Path bake(String record) throws IOException {
        Path file = folder.resolve("baked.world");
        try (Vicinity world = new Vicinity(assets)) {
            new Bakery(world, file)
                    .addJson(Files.writeString(folder.resolve("records.json"), "[" + record + "]"))
                    .bake();
        }
        return file;
    }
}
