package dev.vicinity.player;

import static dev.vicinity.player.Command.STREAMING;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A level to be measured: posts along the Z axis, in two layers, and a route down it at 100 m/s. */
final class Road {
    static final String LEVEL = STREAMING + """
            streaming.configure({ cellSize = 16 })
            local player = entity.find("Player")
            player.component.add("StreamingSource", { loadRadius = 200, unloadRadius = 240 })
            streaming.setLayer("signs", { loadRadius = 30 })
            for z = 0, 3000, 4 do
              streaming.add({ { name = "post", position = { 1, 0, z } } })
              streaming.add({ { name = "sign", position = { 2, 0, z } } }, { layer = "signs" })
            end
            """;

    static final String DRIVE = "[0, 0, 0, 0], [5, 0, 0, 500]";

    private Road() {}

    static void lay(Path folder, String moreScript, String path) throws IOException {
        Files.writeString(folder.resolve("level.lua"), LEVEL + moreScript);
        Files.writeString(folder.resolve("route.json"), """
                { "format": "vicinity-route", "version": 1, "sources": [{ "name": "Player", "path": [PATH] }] }
                """.replace("PATH", path));
    }

    /** Runs a command line that has no quoting in it. */
    static Command.Result run(Path folder, String line) throws Exception {
        return Command.run(folder, line.split(" "));
    }

    /** The number at a dotted path in a JSON file. */
    static double number(Path file, String path) throws IOException {
        JsonObject object = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
        String[] names = path.split("\\.", -1);
        for (int i = 0; i < names.length - 1; i++) {
            object = object.getAsJsonObject(names[i]);
        }
        return object.get(names[names.length - 1]).getAsDouble();
    }
}
