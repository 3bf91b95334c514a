package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.Side;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedStampsTest extends SharedLevel {
    private static final String LEVEL = """
            terrain = require("@builtin::systems.terrainSystem")
            entity.spawn("Ground").component.add("TerrainStream", { resolution = 9, drawRadius = 1 })
            square = terrain.flatten({ position = { 0, 0 }, radius = 20, height = 3 })
            lane = terrain.road({ points = { { 500, 5, 0 }, { 600, 5, 0 } } })
            if not isServer then terrain.hole({ position = { 0, 0 }, radius = 1 }) end
            function ground() return terrain.heightAt(0, 0), terrain.heightAt(550, 0), terrain.heightAt(7000, 0), #terrain.stamps() end
            """;

    @Test
    void aClientStandsOnItsServersGroundWhichOutlastsARestart() {
        Side server = serve(LEVEL);
        Side early = join("ada");
        assertThat(early.ask("ground()")).isEqualTo("3 5 0 2");

        server.does(
                "square.height = 4 lane.remove() terrain.flatten({ position = { 7000, 0 }, size = 30, height = -2 })");
        assertThat(List.of(early.ask("ground()"), join("bo").ask("ground()"))).containsOnly("4 0 -2 2");
        assertThat(early.ask("square.height, lane.exists")).isEqualTo("4 false");
        assertThat(early.ask("pcall(square.remove)")).contains("false", "its server decides");

        assertThat(restart(server).ask("ground()")).isEqualTo("4 0 -2 2");
    }
}
