package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.Side;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoiningTest extends SharedLevel {
    private static final String SPAWNING = """
            if isServer then
              net.onJoin(function(peer)
                note(peer.avatar and "back at " .. peer.avatar.position.x or "new")
                return peer.avatar or entity.spawn({ name = peer.name, position = { x = 7 } })
              end)
            else
              follow()
            end
            """;

    @Test
    void anotherWorldIsRefusedWithBothHashes() {
        bake("streaming.add({ { name = 'one' } })");
        Side server = serve("streaming.open('level.world')");
        Side client = connect(
                "ada",
                "",
                "streaming.add({ { name = 'two' } }) streaming.bake('other.world') streaming.clear() streaming.open('other.world')");
        assertThat(client.run.losses)
                .singleElement()
                .asString()
                .contains(server.ask("streaming.contentHash()"), client.ask("streaming.contentHash()"));
    }

    @Test
    void aClientIsNotToldToMendItsLayersForWhatItsServerHasNotSent() {
        String script = """
                follow()
                streaming.setLayer("secrets", { side = "server" })
                streaming.add({ { name = "plan" } }, { layer = "secrets" })
                streaming.add({ { name = "far", position = { x = 9000 } } })
                net.onJoin(function(peer) return peer.token and entity.spawn(peer.name) end)
                function findings()
                  local all = {}
                  for i, each in ipairs(streaming.diagnose()) do all[i] = each.code .. ": " .. each.text end
                  return table.concat(all, " ")
                end
                """;
        serve(script);

        assertThat(connect("ada", "", script).ask("findings()"))
                .isEqualTo("no-server: Nothing that travels can load because the client is not connected.");
        assertThat(connect("bob", "secret", script).ask("findings()"))
                .startsWith("no-content")
                .contains("the server has sent nothing");
    }

    @Test
    void theAvatarOfAPlayerWhoIsAwayIsNoContent() {
        Side server = serve("""
                streaming.add({ { name = "well" } })
                function content()
                  local stats = streaming.stats()
                  return #streaming.layers(), #streaming.cells(), #streaming.proxies(), stats.cells, stats.entitiesTotal, stats.proxies
                end
                """);
        server.ask("streaming.deriveProxies()");
        String content = server.ask("content()");
        String hash = server.ask("streaming.bake('before.world').contentHash");
        Side ada = join("ada");
        ada.does("player.position = { x = 500 }");
        ada.run.close();
        session.run(1);

        assertThat(server.ask("count('ada')")).isEqualTo("0");
        assertThat(server.ask("content()")).isEqualTo(content);
        assertThat(server.ask("streaming.explain('7:0').layer")).isEqualTo("default");
        assertThat(server.ask("streaming.bake('after.world').contentHash")).isEqualTo(hash);
        join("ada");
        assertThat(server.ask("find('ada').position.x")).isEqualTo("500");
    }

    @Test
    void onJoinSeesTheTokenAndGivesItsReason() {
        String script = """
                net.onJoin(function(peer)
                  if peer.token == "secret" then return entity.spawn(peer.name) end
                  if peer.token == "error" then error("no list") end
                  if peer.token == "text" then return "an avatar" end
                  return nil, peer.name .. " has the token " .. tostring(peer.token)
                end)
                net.onLost(note)
                """;
        Side server = serve(script);
        assertThat(connect("ada", "", script).notes()).endsWith("ada has the token nil");
        assertThat(connect("ada", "error", script).notes()).endsWith("the server failed to admit you");
        assertThat(connect("ada", "text", script).notes()).endsWith("the server failed to admit you");
        assertThat(session.errors).hasSize(2);
        session.errors.clear();
        assertThat(connect("ada", "secret", script).run.isReady).isTrue();
        assertThat(connect("ada", "secret", script).notes()).contains("in the world already");
        assertThat(server.ask("#net.peers(), count('ada')")).isEqualTo("1 1");
    }

    @Test
    void theAvatarTakesOverThePlayerBeforeOnReady() {
        Side server = serve(SPAWNING + """
                if not isServer then
                  player.attribute.set("own", 1)
                  hat = entity.spawn({ name = "hat", parent = player, position = { y = 2 } })
                  holder = entity.spawn({ attributes = { target = player } })
                end
                net.onReady(function() note(player.name .. " at " .. player.position.x) end)
                """);
        Side ada = join("ada");
        assertThat(ada.notes()).isEqualTo("ada at 7");
        assertThat(ada.ask("player.id")).isEqualTo(server.ask("net.peers()[1].avatar.id"));
        assertThat(
                        ada.ask(
                                "player == net.avatar(), player == find('Player'), player.replicated, holder.attribute.get('target') == player"))
                .isEqualTo("true true true true");
        assertThat(ada.ask("hat.parent == player, hat.position.y, player.attribute.get('own'), #streaming.sources()"))
                .isEqualTo("true 2 1 1");
        assertThat(server.ask("count('hat'), find('ada').replicated, streaming.sources()[1].entity.name"))
                .isEqualTo("0 true ada");
    }

    @Test
    void aReplicatedPlayerIsTakenOverWithItsComponentsHandles() {
        serve("""
                component.define("Bag", { fields = { items = {} } })
                if not isServer then
                  player.replicated = true
                  source, bag = follow(), player.component.add("Bag")
                  items = bag.items
                end
                """);
        Side ada = join("ada");
        ada.ask("source.loadRadius = 50 table.insert(bag.items, 'rope') table.insert(items, 'lamp')");
        assertThat(ada.ask("player.name, streaming.sources()[1].loadRadius, #player.component.get('Bag').items"))
                .isEqualTo("ada 50 2");
    }

    @Test
    void playerIsTheOwnAvatarThoughAllHaveThatName() {
        serve("net.onJoin(function() return entity.spawn('Player') end) if not isServer then follow() end");
        join("ada");
        assertThat(join("bo").ask("count('Player'), find('Player') == net.avatar()"))
                .isEqualTo("2 true");
    }

    @Test
    void anAvatarIsKeptWithItsLastMoveThroughLeavingClearingAndRestarting() {
        Side server = serve(SPAWNING);
        Side bo = join("bo");
        Side ada = join("ada");
        server.does("entity.spawn({ name = 'sword', parent = find('ada') })");
        ada.ask("player.position = { x = 20 }");
        ada.run.world.update(0);
        ada.ask("player.position = { x = 21 }");
        ada.run.close();
        session.run(0.5);
        assertThat(List.of(server.ask("count('ada') + count('sword')"), bo.ask("count('ada') + count('sword')")))
                .containsOnly("0");
        server.does("streaming.clear()");
        server = restart(server);
        assertThat(join("ada").ask("player.position.x, player.children[1].name"))
                .isEqualTo("21 sword");
        assertThat(server.notes()).isEqualTo("back at 21");
    }

    @Test
    void aClientReconnectsToAServerThatHasChangedMeanwhile() {
        bake("streaming.add({ { name = 'old' }, { name = 'young' } })");
        Side server = serve(
                "streaming.open('level.world') net.onLost(note) net.onReady(function() note('ready') end) " + SPAWNING);
        Side ada = join("ada");
        server.does("entity.spawn({ name = 'wolf', replicated = true })");
        server = restart(server);
        server.does("streaming.addSource({}) streaming.flush() find('old').destroy()");
        assertThat(ada.notes()).startsWith("ready, ").endsWith("the server has stopped");
        assertThatThrownBy(() -> ada.ask("net.send('late')")).hasMessageContaining("lost");
        ada.does("net.reconnect()");
        session.run(0.5);
        assertThat(ada.notes()).isEqualTo("ready");
        assertThat(ada.ask("count('old'), count('young'), count('wolf'), count('ada')"))
                .isEqualTo("0 1 1 1");
    }

    @Test
    void aKickGivesItsReasonToBothSides() {
        Side server =
                serve("net.onLost(note) net.onLeave(function(peer, why) note(peer.avatar.name .. ': ' .. why) end)");
        Side ada = join("ada");
        server.does("net.peers()[1]:kick('rude')");
        assertThat(server.notes()).isEqualTo("ada: rude");
        assertThat(ada.notes()).endsWith("rude");
    }

    @Test
    void aLevelThatKnowsNothingOfServersExistsOnce() {
        Side server = serve("""
                streaming.add({ { name = "tree", key = "tree" } })
                wolf = entity.spawn({ name = "wolf", replicated = true })
                streaming.capture(entity.spawn("rock"))
                local loose = entity.spawn("loose")
                streaming.capture(loose)
                streaming.detach(loose)
                entity.spawn("lamp")
                player.component.add("StreamingSource", { cellSize = 32 })
                """);
        Side ada = join("ada");
        String counts =
                "count('tree'), count('wolf'), count('rock'), count('loose'), count('lamp'), wolf.id, entity.byKey('tree').id";
        assertThat(ada.ask(counts)).startsWith("1 1 1 1 1 ").isEqualTo(server.ask(counts));
        server = restart(server);
        assertThat(join("bo").ask(counts)).startsWith("1 1 1 1 1 ").isEqualTo(server.ask(counts));
    }

    @Test
    void aClientWithNoSourceStreamsByItsAvatarAndMaySetItsRadii() {
        Side server = serve(
                "if isServer then streaming.add({ { name = 'near' }, { name = 'far', position = { x = 300 } } }) end");
        session.network.delay(() -> 0.1);
        Side ada = join("ada");
        assertThat(ada.ask("count('near'), count('far')")).isEqualTo("1 0");
        ada.ask("follow().loadRadius = 150");
        session.run(0.1);
        ada.does("player.component.add('StreamingSource', { loadRadius = 400, unloadRadius = 500 })");
        for (int tick = 0; tick < 20; tick++) {
            session.tick();
            assertThat(ada.ask("streaming.sources()[1].loadRadius")).isEqualTo("400");
        }
        assertThat(List.of(server.ask("count('far')"), ada.ask("count('far')"))).containsOnly("1");
        server.does("find('ada').component.get('StreamingSource').loadRadius = 50");
        assertThat(server.ask("streaming.sources()[1].loadRadius")).isEqualTo("50");
    }
}
