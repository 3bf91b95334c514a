package dev.vicinity.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.ColorRGBA;
import dev.vicinity.Vicinity;
import dev.vicinity.builtin.Atmosphere;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewTest implements View {
    private Atmosphere atmosphere = Atmosphere.day();
    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final LuaLevel level = new LuaLevel(world, new LevelOptions(Path.of(".")).view(this));

    @AfterEach
    void close() {
        level.close();
        world.close();
    }

    @Override
    public void setAtmosphere(Atmosphere changed) {
        atmosphere = changed;
    }

    @BeforeEach
    void requiresTheModule() {
        level.evaluate("view = require('@builtin::view')");
    }

    @Test
    void whatACallLeavesOutStaysAsItWas() {
        level.evaluate(
                "view.setSun({ color = '#ff0000' }) view.setSun({ intensity = 2 }) view.setSky({ top = { b = 1 } })");
        Atmosphere day = Atmosphere.day();
        assertThat(atmosphere)
                .isEqualTo(day.withSun(day.sunDirection(), ColorRGBA.Red, 2).withSky(ColorRGBA.Blue, day.horizon()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            view.setSun({ intensity = 0.1, direction = { 0, 0, 0 } }) | length 0
            view.setSun({ color = "#000000", intensity = -1 })        | intensity
            view.setSun({ colour = "#000000" })                       | colour
            view.setAmbient("red")                                    | expected a colour
            view.setSky({ top = "#000000", horizon = 3 })             | horizon
            view.setShadows(-1)                                       | distance
            view.ray(3)                                               | y: expected a finite number
            input.setDefaultControls()                                | expected a boolean
            input.onClick("left")                                     | expected a function
            """)
    void aWrongCallSaysWhyAndChangesNothing(String call, String why) {
        assertThatThrownBy(() -> level.evaluate(call)).hasMessageContaining(why);
        assertThat(atmosphere).isEqualTo(Atmosphere.day());
    }

    @Test
    void aRayGoesThroughTheCameraComponentWithNoWindow() {
        level.evaluate("""
                entity.spawn({ position = { 1e7, 5, 0 }, rotation = { y = 90 },
                  components = { Camera = { fov = 90, near = 9, far = 90 } } })
                function ends(...)
                  local a, b = view.ray(...)
                  return ("%.2f %.2f %.2f to %.2f %.2f %.2f"):format(a.x - 1e7, a.y, math.abs(a.z), b.x - 1e7, b.y, b.z + 1)
                end""");
        assertThat(level.evaluate("ends()")).isEqualTo("9.00 5.00 0.00 to 90.00 5.00 1.00");
        assertThat(level.evaluate("ends(0, 0)")).isEqualTo("9.00 14.00 16.00 to 90.00 95.00 -159.00");
    }

    @Test
    void motionAndClicksLastOneFrame() {
        level.evaluate(
                "heard = {} stop = input.onClick(function(x, y, button) heard[#heard + 1] = button .. x .. y end)");
        level.mouseMoved(1, 1, 0);
        level.mouseMoved(3, 4, -1);
        for (int button : new int[] {0, 7, 2}) {
            level.mouseButtonChanged(button, true);
            level.mouseButtonChanged(button, false);
        }
        level.mouseButtonChanged(1, true);
        String state = "local m = input.mouse() return m.dx, m.dy, m.wheel, m.left, m.right, table.concat(heard, ' ')";
        world.step(0.1);
        assertThat(level.evaluate(state)).isEqualTo("2\t3\t-1\tfalse\ttrue\tleft34 middle34");
        level.evaluate("stop()");
        level.mouseButtonChanged(1, false);
        world.step(0.1);
        assertThat(level.evaluate(state)).isEqualTo("0\t0\t0\tfalse\tfalse\tleft34 middle34");
    }
}
