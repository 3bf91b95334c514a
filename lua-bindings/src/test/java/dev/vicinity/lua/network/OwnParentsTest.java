package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.Side;
import org.junit.jupiter.api.Test;

/** Replicated entities under one that does not travel. */
class OwnParentsTest extends SharedLevel {
    private static final String LEVEL = """
            if not isServer then follow() end
            entity.spawn({ name = "rig", position = { x = -50 } })
            rig = entity.spawn({ name = "rig", position = { x = 20 } })
            kid = entity.spawn({ name = "kid", parent = rig, position = { x = 1 }, replicated = true })
            net.onJoin(function(peer) return peer.avatar or entity.spawn({ name = peer.name, parent = rig }) end)
            net.onMove(function(_, to) return to.x < 60 end)
            """;

    @Test
    void theyAreUnderItAgainAfterARestartThatGivesItAnotherId() {
        Side server = serve(LEVEL);
        server.does("entity.spawn({ name = 'late', parent = rig, position = { x = 2 }, replicated = true })");
        server.does("rig.position = { x = 30 }");
        server.run.close();

        server = serve("entity.spawn('new') " + LEVEL);
        assertThat(server.ask("kid.parent == rig, find('late').parent == rig, count('kid')"))
                .isEqualTo("true true 1");
        Side ada = join("ada");
        assertThat(ada.ask("kid.position.x, find('late').position.x")).isEqualTo("21 22");
        server.does("rig.position = { x = 40 }");
        assertThat(ada.ask("kid.position.x, kid.parent")).isEqualTo("41 nil");
    }

    @Test
    void anAvatarUnderItIsMovedByItsClientAndByTheParent() {
        Side server = serve(LEVEL);
        Side ada = join("ada");
        assertThat(ada.ask("player.position.x")).isEqualTo("20");
        ada.does("player.position = { x = 25 }");
        assertThat(server.ask("#rig.children")).isEqualTo("2");
        assertThat(join("bo").ask("find('ada').position.x")).isEqualTo("25");
        ada.does("player.position = { x = 70 }");
        assertThat(ada.ask("player.position.x")).isEqualTo("25");
        server.does("rig.position = { x = 30 }");
        assertThat(ada.ask("player.position.x")).isEqualTo("35");
    }
}
