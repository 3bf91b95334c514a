package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.SaveOptions;
import dev.vicinity.Vicinity;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.player.Command.Result;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that are not the player's own game, of a level that resumes a slot and saves to it. */
class PlayersSaveIT {
    private static final String LEVEL = Command.STREAMING + """
            streaming.configure({ budget = 99 })
            local visits = vfs.exists("slot.save") and streaming.restore("slot.save").visits or 0
            assert(visits < 2, "a trial saw what another saved")
            for z = 0, 600, 8 do streaming.add({ { name = "post", position = { 1, 0, z } } }, { layer = "posts" }) end
            entity.find("Player").component.add("StreamingSource", { loadRadius = 200 })
            streaming.save("./slot.save", { data = { visits = visits + 1 } })
            assert(streaming.restore("slot.save").visits == visits + 1, "it reads back what it wrote")
            streaming.bake("cache/own.world")
            assert(vfs.exists("cache/own.world") and #vfs.read("cache/own.world") > 0)
            engine.onUpdate(function() if engine.time() < 0.02 then streaming.save("auto.save") end end)
            """;

    @TempDir
    Path folder;

    private byte[] slot;

    @BeforeEach
    void playOnce() throws Exception {
        Road.lay(folder, "", "[0, 0, 0, 0], [0.5, 0, 0, 50]");
        Files.writeString(folder.resolve("level.lua"), LEVEL);
        try (Vicinity game = new Vicinity(new DesktopAssetManager(true))) {
            game.streaming().add(List.of(EntityRecord.named("loot")));
            game.streaming().save(folder.resolve("slot.save"), new SaveOptions().data(Table.of("visits", 1)));
        }
        slot = Files.readAllBytes(folder.resolve("slot.save"));
    }

    @AfterEach
    void thePlayersFilesAreAsTheyWere() {
        assertThat(folder.resolve("slot.save")).hasBinaryContent(slot);
        assertThat(folder.toFile().list())
                .doesNotContain("auto.save", "cache")
                .noneMatch(name -> name.contains("scratch"));
    }

    @Test
    void eachTrialOfTuneStartsAlike() throws Exception {
        Result tuned = Road.run(folder, "tune level.lua --route route.json --no-pop-in 20");
        assertThat(tuned.out()).as(tuned.err()).contains("Confirmed");
    }

    @Test
    void aReplaySaysWhereItsSavesGo() throws Exception {
        Result replayed = Road.run(folder, "run level.lua --headless --replay route.json");
        assertThat(replayed.err()).containsOnlyOnce("slot.save is written to scratch");
        assertThat(replayed.status()).isZero();
    }

    @Test
    void aBakeHoldsTheTunedLayersAndNoSaveAndNamesWhatItLeavesOut() throws Exception {
        Files.writeString(folder.resolve("level.tuning.json"), """
                { "layers": { "posts": { "loadRadius": 77 }, "gone": { "loadRadius": 1 } } }""");
        Files.writeString(folder.resolve("level.lua"), LEVEL + """
                entity.spawn("Ground").component.add("TerrainStream", { resolution = 9 })
                entity.spawn({ name = "sun", children = { { name = "ray" }, { name = "ray" } } })
                streaming.capture({ entity.spawn("barn") }, { layer = "posts" })
                component.define("Door", { fields = { open = false } })
                streaming.generate("grass", function() return {} end)
                streaming.generate("lawn", function() return {} end, { area = { 0, 0, 1, 1 } })
                """);
        Result baked = Road.run(folder, "bake level.lua -o x.world");
        assertThat(baked.err()).containsOnlyOnce("does not see the save slot.save");
        assertThat(baked.out().lines().skip(2))
                .containsExactly(
                        "not in the file, so the game's script must make again:",
                        "  terrain: \"Ground\"",
                        "  3 spawned entities: \"sun\", \"ray\"",
                        "  endless generators, of the layers: \"grass\"",
                        "  component types: \"Door\"",
                        "  sources: \"Player\"",
                        "  the world's settings: budget");
        try (Vicinity game = new Vicinity(new DesktopAssetManager(true))) {
            game.streaming().open(folder.resolve("x.world"));
            assertThat(game.streaming().layers())
                    .filteredOn(layer -> layer.entities() > 0)
                    .singleElement()
                    .returns(77.0, LayerInfo::loadRadius)
                    .returns(77L, LayerInfo::entities);
        }
    }

    @Test
    void aBakeTakesInASaveWhenItIsAskedTo() throws Exception {
        assertThat(Road.run(folder, "bake level.lua -o x.world --with-saves").out())
                .startsWith("x.world: 77 entities");
    }
}
