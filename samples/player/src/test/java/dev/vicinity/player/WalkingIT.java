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

/** Real key presses, on a player that is a character. */
@Tag("input")
class WalkingIT {
    private static final String DISPLAY = System.getenv("DISPLAY");

    /** The player faces +X and looks up, and the script walks it along -Z. */
    private static final String LEVEL = """
            entity.spawn("Ground").component.add("TerrainStream", { drawRadius = 50 })
            local player = entity.find("Player")
            player.rotation = { x = -40, y = 90 }
            player.component.add("StreamingSource")
            local character = player.component.add("Character")
            character.move({ z = -1 })
            engine.onUpdate(function()
                local v = character.velocity
                local way = v.x > 4.9 and "ahead" or v.z < -4.9 and "as scripted" or "nowhere"
                print(("going %s %s"):format(way, player.position.y > 0.5 and "in the air" or "on foot"))
            end)
            """;

    @TempDir
    Path folder;

    @Test
    void theKeysTakeOverFromTheScriptAndWalkAlongTheViewsHeading() throws Exception {
        assumeTrue(DISPLAY != null && !DISPLAY.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(each -> Files.isExecutable(Path.of(each, "xdotool"))),
                "xdotool is not installed");
        Files.writeString(folder.resolve("level.lua"), LEVEL);
        Command run = new Command(folder, DISPLAY, "run", "level.lua");
        try {
            run.await("going as scripted on foot");
            xdotool("search --sync --onlyvisible --name ^Vicinity$ windowfocus --sync");
            xdotool("key space");
            run.await("going as scripted in the air");
            xdotool("keydown w");
            run.await("going ahead on foot");
            xdotool("keyup w");
            run.await("going nowhere on foot");
            xdotool("key Escape");
            Result ended = run.finish();
            assertThat(ended.status()).as(ended.err()).isZero();
        } finally {
            run.terminate();
        }
    }
}
