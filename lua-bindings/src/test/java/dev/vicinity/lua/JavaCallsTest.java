package dev.vicinity.lua;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Vector3f;
import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.lua.sandbox.ScriptFailure;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class JavaCallsTest {
    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final LuaLevel level =
            new LuaLevel(world, new LevelOptions(Path.of(".")).callbackLimit(Duration.ofMillis(500)));

    @AfterEach
    void close() {
        level.close();
        world.close();
    }

    @Test
    void valuesAndHandlesCrossBothWays() {
        Entity well = world.entities().spawn("well");
        List<Object> got = new ArrayList<>();
        level.register("game", Map.of("take", arguments -> {
            got.addAll(arguments);
            return Map.of("all", arguments.subList(1, arguments.size()), "at", new Vector3f(1, 2, 3));
        }));
        assertThat(level.evaluate("""
                local well = entity.find("well")
                local back = require("game").take(nil, 2, "é", well, { well, k = true }, well.component.add("Camera"), print)
                local all = back.all
                return all[1], all[2], all[3] == well, all[4][1] == well, all[5].enabled, all[6] == print, back.at.z""")).isEqualTo("2\té\ttrue\ttrue\ttrue\ttrue\t3");
        assertThat(got).startsWith(null, 2.0, "é", well, Table.of(1, new EntityRef(well.id()), "k", true));
        assertThat(got.get(5)).isInstanceOf(Component.class);

        level.evaluate("quests = { rename = function(e, n) e.name = e.name .. n return e end }");
        assertThat(level.call("quests.rename", well, 7)).isEqualTo(well);
        assertThat(well.name()).isEqualTo("well7");
    }

    @Test
    void javaKeepsAScriptsFunctionAndCallsItLaterOrAtOnce() {
        List<ScriptFunction> kept = new ArrayList<>();
        level.register("hud", Map.of("onPress", arguments -> {
            kept.add((ScriptFunction) requireNonNull(arguments.get(0)));
            return kept.get(0).call(1);
        }));
        assertThat(level.evaluate("""
                local sum = 0
                return coroutine.wrap(function() return require("hud").onPress(function(n) sum = sum + n return sum end) end)()""")).isEqualTo("1");
        assertThat(kept.get(0).call(2)).isEqualTo(3.0);
        level.close();
        assertThat(kept.get(0).call(2)).isNull();
    }

    @Test
    void aFailureOnEitherSideNamesItsPlaceAndLeavesTheLevelWorking() {
        level.register("game", Map.of("first", arguments -> arguments.get(0), "file", arguments -> new Object()));
        level.evaluate("game = require('game') function fail() error('no') end function spin() while true do end end");
        assertThat(level.evaluate("pcall(game.first)")).contains("false", "game.first", "IndexOutOfBounds");
        assertThat(level.evaluate("pcall(game.first, { print })")).contains("false", "argument1[1]", "a function");
        assertThat(level.evaluate("pcall(game.file)")).contains("false", "result", "java.lang.Object");
        assertThatThrownBy(() -> level.call("fail"))
                .isInstanceOf(ScriptFailure.class)
                .hasMessageContaining("console:1: no");
        assertThatThrownBy(() -> level.call("spin")).hasMessageContaining("stopped after");
        assertThatThrownBy(() -> level.call("game.no.such")).hasMessageContainingAll("game.no.such", "got nil");
        assertThatThrownBy(() -> level.call("type", Long.MAX_VALUE)).hasMessageContaining("more digits");
        assertThatThrownBy(() -> level.register("game", Map.of())).hasMessageContaining("already");
        assertThatThrownBy(() -> level.register("@builtin::view", Map.of())).hasMessageContaining("built in");
        assertThatThrownBy(() ->
                        CompletableFuture.runAsync(() -> level.call("type", 1)).get())
                .hasMessageContaining("does not hold this world");
        assertThat(level.call("game.first", true)).isEqualTo(true);
    }
}
