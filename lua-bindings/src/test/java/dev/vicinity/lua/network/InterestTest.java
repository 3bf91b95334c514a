package dev.vicinity.lua.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.option.Side;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;

class InterestTest extends SharedLevel {
    private static final String WOLVES = """
            component.define("Wolf", {
              start = function() note("start") end,
              stop = function(_, reason) note(reason) end,
            })
            function wolf(x) return entity.spawn({ name = "wolf", position = { x = x }, replicated = true, components = { Wolf = {} } }) end
            if not isServer then follow() end
            """;

    @Test
    void anEntityComesAndGoesWithTheBandOfEachClient() {
        Side server = serve(WOLVES);
        Side ada = join("ada");
        Side bo = join("bo");
        bo.does("player.position = { x = 200 }");
        server.does("w = wolf(150)");
        assertThat(ada.notes()).isEmpty();
        server.does("w.position = { x = 110 }");
        ada.ask("w = find('wolf')");
        assertThat(ada.ask("w.id")).isEqualTo(server.ask("w.id"));
        server.does("w.position = { x = 175 }");
        assertThat(ada.notes()).isEqualTo("start");
        server.does("w.position = { x = 185 }");
        assertThat(ada.notes()).isEqualTo("released");
        assertThatThrownBy(() -> ada.ask("w.name")).hasMessageContaining("released");
        ada.does("player.position = { x = 100 }");
        assertThat(ada.ask("w.position.x")).isEqualTo("185");
        server.does("w.destroy()");
        assertThat(List.of(server.notes(), ada.notes(), bo.notes())).containsOnly("start, destroyed");
    }

    @Test
    void whatIsAlwaysRelevantReachesAllAndOutlastsARestart() {
        Side server = serve(WOLVES);
        Side ada = join("ada");
        server.does("net.setAlwaysRelevant(wolf(9000), true)");
        assertThat(List.of(ada.notes(), join("bo").notes())).containsOnly("start");
        server = restart(server);
        Side cy = join("cy");
        server.does("net.setAlwaysRelevant(find('wolf'), false)");
        assertThat(cy.notes()).isEqualTo("start, released");
    }

    @Test
    void motionIsEvenBetweenTicks() {
        Side server = serve(WOLVES);
        Side ada = join("ada");
        server.does("w = wolf(0) engine.onUpdate(function(dt) w.position.x = w.position.x + 6 * dt end)");
        ada.run.isPaused = true;
        DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
        for (int frame = 0; frame < 90; frame++) {
            if (frame % 3 == 0) {
                session.tick();
            }
            double before = ada.number("find('wolf').position.x");
            ada.run.world.update(1 / 60.0);
            if (frame >= 30) {
                steps.accept(ada.number("find('wolf').position.x") - before);
            }
        }
        assertThat(List.of(steps.getMin(), steps.getMax()))
                .allSatisfy(step -> assertThat(step).isCloseTo(0.1, within(0.01)));
    }

    @Test
    void interestGoesRoundAMapThatWraps() {
        Side server = serve("streaming.configure({ wrap = { x = 1024, z = 1024 } }) " + WOLVES);
        Side ada = join("ada");
        server.does("wolf(1000)");
        assertThat(ada.notes()).isEqualTo("start");
    }

    @Test
    void aTreeWaitsForItsArtAndAMessageForTheTree() {
        Side server = serve(WOLVES + "net.on('look', function(message) note(message.at.exists) end)");
        Side ada = join("ada");
        server.ask(
                "w = wolf(9) w.component.add('Model', { model = '@builtin::meshes.house' }) w.component.add('Sound', { file = '@builtin::sounds.wind' }) net.broadcast('look', { at = w })");
        session.limitJobs(() -> 0);
        session.run(0.5);
        assertThat(ada.ask("count('wolf'), #notes")).isEqualTo("0 0");
        server.does("w.position = { x = 12 } entity.spawn({ name = 'bare', replicated = true })");
        assertThat(ada.ask("count('bare')")).isEqualTo("1");
        session.limitJobs(() -> 100);
        session.run(0.5);
        assertThat(ada.notes()).isEqualTo("start, true");
        assertThat(ada.ask("find('wolf').position.x, entity.pick({ 12, 9, 0 }, { 12, -9, 0 }).entity.name"))
                .isEqualTo("12 wolf");
    }

    @Test
    void aRiderHasItsVehicleOnEveryClient() {
        Side server = serve("if isServer then streaming.add({ { name = 'cart' } }) else follow() end");
        Side ada = join("ada");
        Side bo = join("bo");
        server.does("find('ada').parent = find('cart') find('cart').position = { x = 70 }");
        ada.does("player.position = { z = 2 }");
        String place = "local e = find('ada') return e.parent and e.parent.name, e.worldPosition.x, e.worldPosition.z";
        assertThat(List.of(server.ask(place), ada.ask(place), bo.ask(place))).containsOnly("cart 70 2");
        server.does("streaming.remove(find('cart').id)");
        assertThat(List.of(server.ask(place), ada.ask(place), bo.ask(place))).containsOnly("nil 70 2");
    }

    @Test
    void anAvatarUnderAParentOfItsClientsIsWhereThatHasIt() {
        Side server = serve("net.on('hello', function() end) if not isServer then follow() end");
        Side ada = join("ada");
        ada.does(
                "boat = entity.spawn({ position = { x = 30 } }) player.parent = boat player.position = { x = 1 } net.send('hello')");
        ada.does("boat.position = { x = 40 }");
        assertThat(server.ask("find('ada').position.x")).isEqualTo("41");
    }
}
