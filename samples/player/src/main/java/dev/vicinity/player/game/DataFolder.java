package dev.vicinity.player.game;

import com.jme3.system.Platform;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where each system has a user's programs keep their data. */
public final class DataFolder {
    private DataFolder() {}

    /** The folder of one game. It may not exist yet. */
    public static Path of(String saves, Platform.Os system, Map<String, String> environment) {
        Path home = absolute(environment.get(system == Platform.Os.Windows ? "USERPROFILE" : "HOME"))
                .orElseGet(() -> Path.of(System.getProperty("user.home")));
        Path data = switch (system) {
            case Windows -> absolute(environment.get("APPDATA")).orElse(home.resolve("AppData/Roaming"));
            case MacOS -> home.resolve("Library/Application Support");
            default -> absolute(environment.get("XDG_DATA_HOME")).orElse(home.resolve(".local/share"));
        };
        // A game's name alone could be that of another program's folder.
        return data.resolve("vicinity-games").resolve(saves);
    }

    private static Optional<Path> absolute(@Nullable String path) {
        return Optional.ofNullable(path).map(Path::of).filter(Path::isAbsolute);
    }
}
