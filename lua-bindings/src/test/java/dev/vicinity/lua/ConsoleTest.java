package dev.vicinity.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Vicinity;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final LuaLevel level =
            new LuaLevel(world, new LevelOptions(Path.of(".")).output(printed).callbackLimit(Duration.ofMillis(500)));

    @AfterEach
    void close() {
        level.close();
        world.close();
    }

    @Test
    void itShowsValuesAndWhatWasPrinted() {
        assertThat(level.evaluate("1 + 1, 'é', nil")).isEqualTo("2\té\tnil");
        assertThat(level.evaluate("{ 'a', k = { true }, [9] = 1 }")).isEqualTo("{ \"a\", [9] = 1, k = { true } }");
        assertThat(level.evaluate("for i = 1, 2 do print(i) end return streaming.config().budget"))
                .isEqualTo("1\n2\n256");
        assertThat(printed.toString(StandardCharsets.UTF_8)).isEqualTo("1\n2\n");
    }

    @Test
    void itSharesTheLevelsGlobalsAndAddsNone() {
        assertThat(level.evaluate("loop = {} loop.loop = loop")).isEmpty();
        assertThat(level.evaluate("_G.loop, _G.streaming")).isEqualTo("{ loop = { loop = { loop = {...} } } }\tnil");
    }

    @Test
    void aLineThatFailsOrNeverEndsLeavesItWorking() {
        assertThatThrownBy(() -> level.evaluate("x = = 1")).hasMessageStartingWith("console:1:");
        assertThatThrownBy(() -> level.evaluate("streaming.cellAt(5)")).hasMessageContaining("expected a vector");
        assertThatThrownBy(() -> level.evaluate("while true do end")).hasMessageContaining("stopped after");
        assertThat(level.evaluate("2")).isEqualTo("2");
    }
}
