package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.option.Side;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SharedBodiesTest extends SharedLevel {
    private static final String FLOOR = """
            entity.spawn({ name = "floor", position = { y = -0.5 }, scale = { 200, 1, 200 }, components = { Collider = {} } })
            follow()
            """;

    @Test
    void anAvatarWalksOnItsClientAndEntersTriggersOnTheServer() {
        Side server = serve(FLOOR + """
                component.define("Porch", {
                  entered = function(_, other) note(other.name .. " in") end,
                  left = function(_, other, reason) note(other.name .. " " .. reason) end,
                })
                streaming.add({ { position = { x = 6 }, scale = 3, components = { Trigger = {}, Porch = {} } } })
                player.component.add("Character", { speed = 4 })
                """);
        Side ada = join("ada");
        ada.ask("player.component.get('Character').move({ x = 1 })");
        session.run(3);
        ada.does("player.component.get('Character').move()");
        assertThat(ada.number("player.position.x"))
                .isCloseTo(12, within(1.0))
                .isEqualTo(server.number("find('ada').position.x"));
        assertThat(List.of(server.notes(), ada.notes())).containsOnly("ada in, ada moved");
        ada.does("player.position = { x = 6 }");
        ada.run.close();
        session.run(0.5);
        assertThat(server.notes()).isEqualTo("ada in, ada released");
    }

    @Test
    void aBodyFallsOnTheServerAndAnAvatarPushesIt() {
        Side server = serve(FLOOR + """
                streaming.add({ { name = "crate", position = { x = 5, y = 3 }, components = { Collider = {}, RigidBody = {} } } })
                player.component.add("Character", { speed = 2 })
                """);
        Side ada = join("ada");
        session.run(4);
        assertThat(ada.number("find('crate').position.y"))
                .isCloseTo(0.5, within(0.05))
                .isEqualTo(server.number("find('crate').position.y"));
        ada.ask("player.component.get('Character').move({ x = 1 })");
        session.run(8);
        assertThat(ada.number("find('crate').position.x")).isGreaterThan(6);
    }

    @Test
    void aPlayerFarFromTheOriginStandsOnTheTerrain() {
        Side server = serve("""
                entity.spawn("Ground").component.add("TerrainStream", { size = 0, noise = { seed = 7, amplitude = 40 } })
                terrain = require("@builtin::systems.terrainSystem")
                streaming.add({ { name = "post", onGround = true, position = { x = 40000, z = 9 } } })
                if not isServer then follow() player.component.add("Character") end
                """);
        Side ada = join("ada");
        ada.run.world.origin().followFirstSource();
        ada.ask("player.position = { x = 40000, y = terrain.heightAt(40000, 0) + 1 }");
        for (int round = 0; round < 6; round++) {
            server.ask("streaming.flush()");
            ada.does("streaming.flush()");
        }
        server.does("find('post').attribute.set('seen', true)");
        assertThat(server.number("find('ada').position.y"))
                .isCloseTo(server.number("terrain.heightAt(40000, 0)"), within(0.3));
        assertThat(ada.ask("find('post').position.y")).isEqualTo(server.ask("terrain.heightAt(40000, 9)"));
    }

    @Test
    void anAgentWalksInFromAfarByTheServer() {
        Side server = serve("""
                component.define("Courier", { arrived = function() note("arrived") end, start = function() note("start") end })
                streaming.add({ { name = "courier", position = { x = 400 }, components = { Courier = {}, NavAgent = { speed = 50, target = { 5, 0, 0 } } } } })
                """);
        Side ada = join("ada");
        session.run(9);
        assertThat(ada.number("find('courier').position.x"))
                .isCloseTo(server.number("find('courier').position.x"), within(1e-9))
                .isCloseTo(5, within(1.0));
        assertThat(server.notes()).isEqualTo("start, arrived");
        assertThat(ada.notes()).isEqualTo("start");
    }
}
