package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.Side;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DecidingTest extends SharedLevel {
    private static final String FOLLOWING = "if not isServer then follow() end ";

    @Test
    void onMoveAllowsRefusesOrCorrects() {
        Side server = serve(FOLLOWING + """
                net.onMove(function(peer, to)
                  if to.x > 50 then return false end
                  if to.z > 10 then return { x = to.x, z = 10 } end
                end)
                """);
        Side ada = join("ada");
        Side bo = join("bo");
        for (List<String> move :
                List.of(List.of("x = 5", "5 0"), List.of("x = 60", "5 0"), List.of("x = 6, z = 30", "6 10"))) {
            ada.does("player.position = { " + move.get(0) + " }");
            assertThat(Stream.of(server, ada, bo)
                            .map(side -> side.ask("find('ada').position.x, find('ada').position.z")))
                    .containsOnly(move.get(1));
        }
        server.does("find('ada').position = { x = 900 }");
        assertThat(ada.ask("player.position.x, count('bo')")).isEqualTo("900 0");
    }

    @Test
    void messagesCarryValuesAndHandlesInOrder() {
        Side server = serve(FOLLOWING + """
                net.onJoin(function(peer) peer.send("answer", { text = "welcome" }) return entity.spawn(peer.name) end)
                net.on("ask", function(message, peer)
                  note(tostring(message.me == peer.avatar) .. " " .. tostring(message.mine.exists) .. " " .. message.list[2])
                  peer:send("answer", { text = "yours" })
                  net.broadcast("answer", { text = "all" })
                end)
                net.onReady(function() net.on("answer", function(message, peer) note(message.text .. (peer and "?" or "")) end) end)
                if not isServer then net.send("ask", { me = player, mine = entity.spawn("mine"), list = { 1, 2.5 } }) end
                """);
        Side ada = join("ada");
        assertThat(ada.notes()).isEqualTo("welcome, yours, all");
        assertThat(server.notes()).isEqualTo("true false 2.5");
        join("bo");
        assertThat(ada.notes()).isEqualTo("all");
    }

    @Test
    void nothingElseThatAClientDoesReachesAnyone() {
        bake("streaming.add({ { name = 'tree' }, { name = 'rock' } })");
        Side server = serve(FOLLOWING + "streaming.open('level.world')");
        Side ada = join("ada");
        Side bo = join("bo");
        ada.does("""
                find("tree").destroy() find("rock").position = { x = 5 } find("bo").position = { x = 9 }
                player.attribute.set("gold", 99) player.scale = 9 player.name = "king"
                entity.spawn({ name = "fake", replicated = true }) streaming.add({ { name = "fake" } })
                """);
        String facts =
                "count('tree'), find('rock').position.x, find('bo').position.x, count('fake'), find('ada').attribute.get('gold'), find('ada').scale.x";
        assertThat(List.of(server.ask(facts), bo.ask(facts))).containsOnly("1 0 0 0 nil 1");
        ada.does("player.position = { x = 2000 }");
        ada.does("player.position = {}");
        assertThat(ada.ask("count('tree'), find('rock').position.x")).isEqualTo("1 0");
    }

    @Test
    void hooksRunOnTheSideThatTheirTypeNames() {
        Side server = serve(FOLLOWING + """
                for name, side in pairs({ Brain = "server", Glow = "client", Any = "both" }) do
                  component.define(name, { side = side, fields = { n = 0 }, start = function(self) note(name) end })
                end
                component.define("Counter", { side = "server", fields = { bag = {} }, update = function(self) self.bag.n = math.min(3, (self.bag.n or 0) + 1) end })
                streaming.add({ { name = "thing", components = { Any = {}, Brain = {}, Glow = {}, Counter = {} } } })
                """);
        Side ada = join("ada");
        assertThat(server.notes()).isEqualTo("Any, Brain");
        assertThat(ada.notes()).isEqualTo("Any, Glow");
        assertThat(ada.ask("find('thing').component.get('Counter').bag.n")).isEqualTo("3");
        assertThatThrownBy(() -> ada.ask("component.define('Odd', { side = 'sever' })"))
                .hasMessageContainingAll("side", "server");
    }

    @Test
    void aLayerWithASideNeverTravels() {
        Side server = serve(FOLLOWING + """
                streaming.setLayer("spawns", { side = "server" })
                streaming.setLayer("effects", { side = "client" })
                streaming.add({ { name = "spawn" } }, { layer = "spawns" })
                streaming.add({ { name = "spark" } }, { layer = "effects" })
                """);
        Side ada = join("ada");
        server.does(
                "streaming.add({ { name = 'spark' } }, { layer = 'effects' }) find('spawn').attribute.set('secret', 1)");
        assertThat(ada.ask("count('spawn'), count('spark'), streaming.layers()[#streaming.layers()].groups"))
                .startsWith("0 1");
        ada.does("streaming.clear({ layer = 'effects' })");
        assertThat(ada.ask("count('spark')")).isEqualTo("0");
        server.ask("streaming.setLayer('spawns', { side = 'both' })");
        ada.does("streaming.clear({ layer = 'spawns' }) streaming.setLayer('spawns', { side = false })");
        session.run(0.5);
        assertThat(ada.ask("count('spawn'), find('spawn').attribute.get('secret')"))
                .isEqualTo("1 1");
    }

    @Test
    void aClientMaySaveButNotReplaceItsWorld() {
        bake("streaming.add({ { name = 'tree' } })");
        serve(FOLLOWING + "streaming.open('level.world')");
        Side ada = join("ada");
        ada.ask("streaming.save('own.save', { data = { volume = 3 } })");
        assertThat(ada.ask("streaming.inspect('own.save').data.volume")).isEqualTo("3");
        for (String call : List.of("restore('own.save')", "clear()", "clear({ layer = 'default' })", "close()")) {
            assertThatThrownBy(() -> ada.ask("streaming." + call)).hasMessageContaining("its server decides");
        }
        assertThat(ada.ask("count('tree')")).isEqualTo("1");
    }

    @Test
    void tellReachesAnEntityThatIsAwayAndWorksAlone() {
        String script = """
                component.define("Bell", { fields = { rung = 0 }, told = function(self, name, message) self.rung = message.times note(name) end })
                bell = streaming.add({ { name = "bell", position = { x = 5000 }, components = { Bell = {} } } }).ids[1]
                """;
        for (Side side : List.of(alone(script), serve(script))) {
            side.does("net.tell(bell, 'ring', { times = 2 })");
            side.does("streaming.edit(bell, function(e) note(e.component.get('Bell').rung) end)");
            assertThat(side.notes()).isEqualTo("ring, 2");
        }
    }

    @Test
    void aGameThatIsAloneHasNoPeers() {
        Side game = alone(
                "net.onJoin(note) net.onReady(note) net.onLost(note) net.on('x', note)() net.broadcast('x') net.setAlwaysRelevant(player, true)");
        session.run(0.1);
        assertThat(game.ask("#net.peers(), net.avatar(), #net.shards(), net.stats().connections, #notes"))
                .isEqualTo("0 nil 0 0 0");
        assertThatThrownBy(() -> game.ask("net.send('x')")).hasMessageContaining("--connect");
    }

    @Test
    void wrongCallsSayWhatIsWrong() {
        Side server = serve("");
        Side ada = join("ada");
        Map.of(
                        "net.send(3)", "name",
                        "net.send('x', 3)", "table",
                        "net.send('x', { f = print })", "table.f",
                        "local t = {} t.t = t net.send('x', t)", "table.t",
                        "net.send('x', { text = ('a'):rep(70000) })", "at most 65536 bytes",
                        "net.send('received')", "the name of an event",
                        "net.broadcast('x')", "is for a server",
                        "net.tell(player, 'x')", "send the server a message",
                        "net.on('x')", "fn",
                        "net.reconnect()", "connected already")
                .forEach((call, words) ->
                        assertThatThrownBy(() -> ada.ask(call), call).hasMessageContaining(words));
        Map.of(
                        "net.send('x')", "only a client",
                        "net.onJoin('x')", "fn",
                        "net.setAlwaysRelevant(3, true)", "entity",
                        "net.setAlwaysRelevant(player, 'yes')", "always",
                        "net.setAlwaysRelevant(entity.byId(99), true)", "99",
                        "net.peers()[1].nmae = 1", "name",
                        "net.peers()[1].send()", "name",
                        "net.reconnect()", "only a client")
                .forEach((call, words) ->
                        assertThatThrownBy(() -> server.ask(call), call).hasMessageContaining(words));
    }

    @Test
    void aTellToNilAsksForAnEntity() {
        assertThat(serve("").ask("select(2, pcall(net.tell, nil, 'hit'))"))
                .contains("expected an entity or its id, got nil");
    }
}
