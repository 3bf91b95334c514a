package dev.vicinity.player.game;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What a packed game knows of itself.
 *
 * @param saves the name of its folder among the user's data
 * @param script from the folder of the game's files, with forward slashes
 */
public record GameManifest(String name, String saves, String script, List<String> arguments) {
    /** These three are paths from the unpacked folder. */
    public static final String FILE = "lib/vicinity-game.json";

    public static final String JAR = "lib/vicinity.jar";
    public static final String FILES = "game";

    static GameManifest read(Path home) throws IOException {
        Path file = home.resolve(FILE);
        try {
            GameManifest game = new Gson().fromJson(Files.readString(file), GameManifest.class);
            if (game == null) {
                throw new IOException("it is empty");
            }
            return game;
        } catch (IOException | JsonParseException e) {
            throw new IOException(file + " is missing or damaged: unpack the game again", e);
        }
    }

    public String text() {
        return new GsonBuilder().setPrettyPrinting().create().toJson(this) + "\n";
    }
}
