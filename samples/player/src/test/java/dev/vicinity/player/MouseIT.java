package dev.vicinity.player;

import static dev.vicinity.player.PanelIT.xdotool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.player.Command.Result;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real mouse, under a script that has taken the controls. */
@Tag("input")
class MouseIT {
    private static final String DISPLAY = System.getenv("DISPLAY");
    private static final String LEVEL = """
            local view = require("@builtin::view")
            local player = entity.find("Player")
            input.setDefaultControls(false)
            input.onClick(function(x, y, button)
              local _, to = view.ray(x, y)
              print(("clicked %s at %d %d, %s"):format(button, x, y, to.x > 0 and to.y > 0 and "up and left" or "elsewhere"))
            end)
            input.onKey("escape", function() print("heard escape") end)
            input.onKey("q", function()
              print("still", player.rotation.w == 1 and player.position.z == 0)
              engine.quit()
            end)
            engine.onUpdate(function()
              local mouse = input.mouse()
              print(mouse.wheel ~= 0 and "wheel " .. mouse.wheel or mouse.left and "held at " .. mouse.x or "frame")
            end)
            """;

    @TempDir
    Path folder;

    @Test
    void theScriptGetsClicksButNotDragsOrThePanels() throws Exception {
        assumeTrue(DISPLAY != null && !DISPLAY.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(each -> Files.isExecutable(Path.of(each, "xdotool"))),
                "xdotool is not installed");
        Files.writeString(folder.resolve("level.lua"), LEVEL);
        Command run = new Command(folder, DISPLAY, "run", "level.lua", "--panel");
        try {
            run.await("frame");
            String window =
                    xdotool("search --sync --onlyvisible --name ^Vicinity$").strip();
            String moveTo = "mousemove --window " + window + " ";
            xdotool("windowfocus --sync " + window);
            xdotool(moveTo + "1200 400 click 1 " + moveTo + "500 200 mousedown 1");
            run.await("held at 500");
            xdotool(moveTo + "560 210");
            run.await("held at 560");
            xdotool("mouseup 1 click 3");
            run.await("clicked right");
            xdotool("click 4");
            run.await("wheel 1");
            // The first Escape closes the panel.
            xdotool("keydown w key Escape");
            run.await("frame");
            xdotool("key Escape");
            run.await("heard escape");
            xdotool("keyup w key q");
            Result ended = run.finish();
            assertThat(ended.out().lines().filter(line -> line.startsWith("clicked") || line.startsWith("still")))
                    .containsExactly("clicked right at 560 210, up and left", "still\ttrue");
        } finally {
            run.terminate();
        }
    }
}
