package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.option.Side;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** How the rest of streaming's content reaches a client. */
class SharedContentTest extends SharedLevel {
    private static final String OPEN = "streaming.open('level.world') if not isServer then follow() end ";

    @Test
    void aCellWaitsForItsServerAndSaysSo() {
        bake(
                "streaming.add({ { name = 'tree', key = 'old', position = { x = 900 } }, { name = 'tree', key = 'young', position = { x = 901 } } })");
        Side server = serve(OPEN
                + "engine.onUpdate(function() if not isServer and count('tree') > 1 then note('it stood') end end)");
        server.does("streaming.remove(entity.byKey('old').id)");
        Side ada = join("ada");
        session.network.delay(() -> 0.6);
        ada.does("player.position = { x = 900 } streaming.flush()");
        assertThat(ada.ask("streaming.explain('14:0').reason, streaming.isReady({ x = 900 }, 1), count('tree')"))
                .isEqualTo("awaiting-server false 0");
        session.run(1.5);
        assertThat(ada.ask("streaming.isReady({ x = 900 }, 1), count('tree'), entity.byKey('old'), #notes"))
                .isEqualTo("true 1 nil 0");
    }

    @Test
    void aCellLoadsThoughItChangesFasterThanItIsRead() {
        Side server = serve("""
                component.define("Walker", { side = "server", update = function(self, dt) self.entity.position.z = engine.time() end })
                streaming.add({ { name = "walker", position = { x = 900 }, components = { Walker = {} } } })
                """);
        Side ada = join("ada");
        ada.run.world.delayReads(Duration.ofMillis(400));
        ada.ask("player.position = { x = 900 }");
        session.run(2);
        assertThat(ada.number("find('walker').position.z")).isCloseTo(server.number("engine.time()"), within(0.2));
    }

    @Test
    void aPrefabsCopyTravelsWithItsHandlesAndIsMigratedOnce() throws IOException {
        Files.writeString(session.worldFile.resolveSibling("hut.prefab.json"), """
                { "name": "hut", "children": [ { "name": "door", "components": { "Door": { "wide": 2 } } } ] }
                """);
        bake("component.define('Door', { fields = { wide = 1 } }) streaming.add({ { prefab = 'hut.prefab.json' } })");
        Side server = serve("""
                component.define("Door", { version = 2, fields = { wide = 1, hut = false }, migrate = function(old) return { wide = 10 * old.wide } end })
                """ + OPEN);
        Side ada = join("ada");
        server.does(
                "find('door').component.get('Door').hut = find('hut') streaming.add({ { prefab = 'hut.prefab.json', name = 'shed' } })");
        assertThat(
                        ada.ask(
                                "local door = find('hut').children[1].component.get('Door') return door.wide, door.hut == find('hut'), find('shed').children[1].name"))
                .isEqualTo("20 true door");
    }

    @Test
    void aTimerRingsOnceOnEachSide() {
        Side server = serve("""
                component.define("Shop", { fields = { loaves = 0 }, wake = function(self) self.loaves = self.loaves + 1 note("shop") end })
                component.define("Bell", { side = "server", wake = function(self) self.wakeIn(0.1) end })
                component.define("Blink", { side = "client", start = function(self) self.wakeIn(2) end, wake = function() note("blink") end })
                streaming.add({ { name = "shop", components = { Shop = {}, Bell = {}, Blink = {} } } })
                """);
        session.run(5);
        Side ada = join("ada");
        Random random = new Random(1);
        session.network.delay(() -> 0.2 * random.nextDouble());
        server.ask("find('shop').component.get('Bell').wakeIn(0.1)");
        for (int round = 0; round < 5; round++) {
            server.ask("find('shop').component.get('Shop').wakeIn(0.6)");
            session.run(1.1);
        }
        assertThat(ada.notes()).isEqualTo("shop, blink, shop, shop, shop, shop");
        assertThat(ada.ask("find('shop').component.get('Shop').loaves")).isEqualTo("5");
    }

    @Test
    void whatIsNeededFromAfarIsAsTheServerHasIt() {
        bake("""
                local ids = streaming.add({ { name = "gate", key = "gate", position = { x = 3000 } } }).ids
                streaming.add({ { name = "lever", components = { Needs = { targets = { entity.byId(ids[1]) } } } } })
                """);
        Side server = serve(OPEN);
        server.does("streaming.edit(entity.byKey('gate'), function(e) e.attribute.set('open', 1) end)");
        Side ada = join("ada");
        session.run(15);
        assertThat(ada.ask("count('lever'), find('gate').attribute.get('open')"))
                .isEqualTo("1 1");
        server.does("find('gate').attribute.set('open', 2)");
        assertThat(ada.ask("find('gate').attribute.get('open')")).isEqualTo("2");
    }

    @Test
    void aPersistentLayerAndALayersStateTravel() {
        bake(
                "streaming.add({ { name = 'tower', position = { x = 9000 } } }, { layer = 'marks' }) streaming.setLayer('marks', { persistent = true })");
        Side server = serve(OPEN);
        Side ada = join("ada");
        server.does("streaming.add({ { name = 'tower', position = { z = -9000 } } }, { layer = 'marks' })");
        assertThat(ada.ask("count('tower')")).isEqualTo("2");
        server.does("streaming.setLayer('marks', { enabled = false })");
        assertThat(ada.ask("count('tower')")).isEqualTo("0");
    }

    @Test
    void aFarProxyLosesWhatWasFelled() {
        bake(
                "streaming.add({ { position = { x = 300 } }, { key = 'old', position = { x = 310 } } }) streaming.deriveProxies({ granularity = 'group' })");
        Side server = serve(OPEN + "streaming.configure({ proxyRadius = 500 })");
        Side ada = join("ada");
        assertThat(ada.ask("#entity.near({ x = 300 }, 50, { component = 'Model' })"))
                .isEqualTo("2");
        server.does("streaming.remove(entity.byKey('old').id)");
        session.run(7);
        assertThat(ada.ask("#entity.near({ x = 300 }, 50, { component = 'Model' })"))
                .isEqualTo("1");
    }

    @Test
    void clientsFollowAServerThatRestoresClearsAndRegrids() {
        bake("streaming.add({ { name = 'tree' } })");
        Side server = serve(OPEN);
        Side ada = join("ada");
        String counts = "count('tree'), count('hut'), count('ada')";
        server.does("streaming.save('round.save') find('tree').destroy() streaming.add({ { name = 'hut' } })");
        assertThat(ada.ask(counts)).isEqualTo("0 1 1");
        server.does("streaming.restore('round.save')");
        assertThat(ada.ask(counts)).isEqualTo("1 0 1");
        server.does("streaming.clear() streaming.add({ { name = 'hut' } })");
        assertThat(ada.ask(counts)).isEqualTo("0 1 1");
        server.does(
                "streaming.setLayer('more', { level = 1 }) streaming.add({ { name = 'hut' } }, { layer = 'more' })");
        server.does("streaming.setLayer('more', { level = 2 })");
        session.run(0.5);
        assertThat(ada.ask(counts)).isEqualTo("0 2 1");
        assertThat(join("bo").ask(counts)).isEqualTo("0 2 1");
    }

    @Test
    void aRestoreOnTheServerLeavesEachAvatarOnce() {
        Side server = serve("");
        join("ada").run.close();
        session.run(0.5);
        server.does("streaming.save('round.save')");
        Side ada = join("ada");
        Side bo = join("bo");
        bo.does("player.position = { x = 8 }");
        bo.run.close();
        session.run(0.5);
        server.does("streaming.restore('round.save')");
        ada.does("player.position = { x = 5 }");
        ada.run.close();
        session.run(0.5);
        assertThat(join("ada").ask("player.position.x, count('ada')")).isEqualTo("5 1");
        assertThat(join("bo").ask("count('bo')")).isEqualTo("1");
    }

    @Test
    void clipsSoundsAndLightsFollowTheServer() {
        Side server = serve("""
                component.define("Greeter", { side = "server", animationEnded = function(self)
                  local animator = self.entity.component.get("Animator")
                  animator.play(animator.clip)
                end })
                streaming.add({ { name = "host", components = {
                  Model = { model = "@builtin::meshes.person" }, Animator = { clip = "walk", loop = false }, Greeter = {},
                  Sound = { file = "@builtin::sounds.door", playing = false }, Light = {},
                } } })
                function part(type) return find("host").component.get(type) end
                """);
        Side ada = join("ada");
        for (int round = 0; round < 2; round++) {
            server.ask("part('Sound').playing = true part('Light').intensity = " + round);
            session.run(0.15);
            assertThat(ada.ask("part('Sound').playing, part('Light').intensity"))
                    .isEqualTo("true " + round);
            session.run(2);
            assertThat(ada.ask("part('Sound').playing")).isEqualTo("false");
        }
        int inStep = 0;
        for (int tick = 0; tick < 80; tick++) {
            session.tick();
            inStep += ada.ask("part('Animator').playing").equals("true") ? 1 : 0;
        }
        assertThat(inStep).isGreaterThan(65);
        server.does("find('host').component.remove('Greeter') part('Animator').loop = true");
        ada.ask("part('Animator').play('idle')");
        server.does("find('host').attribute.set('mood', 1)");
        assertThat(ada.ask("part('Animator').clip")).isEqualTo("idle");
    }

    @Test
    void aMemoryLimitCutsAClientsCellsAndNoChangeIsLost() {
        bake(
                "for x = 0, 1 do for i = 1, 200 do streaming.add({ { name = 'r' .. x .. ' ' .. i, position = { x = 10 + 100 * x, z = 9 } } }) end end");
        Side server = serve(OPEN);
        Side ada = join("ada");
        ada.does("streaming.configure({ memoryLimit = math.floor(0.7 * streaming.stats().bytesResident) })");
        assertThat(ada.ask("count('r1 *')")).isEqualTo("0");
        server.does("find('r1 1').destroy()");
        ada.does("streaming.configure({ memoryLimit = 0 })");
        assertThat(ada.ask("count('r0 *'), count('r1 *')")).isEqualTo("200 199");
    }
}
