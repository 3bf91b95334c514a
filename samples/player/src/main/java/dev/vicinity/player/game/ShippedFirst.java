package dev.vicinity.player.game;

import dev.vicinity.lua.sandbox.FileRedirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Scripts write to the data folder, and read from there only what the game does not ship, or what this run has written. So
 * a world that an earlier release left there never hides the new one.
 */
final class ShippedFirst implements FileRedirect {
    private final Path shipped;
    private final Path data;
    private final Set<Path> written = ConcurrentHashMap.newKeySet();

    ShippedFirst(Path shipped, Path data) {
        this.shipped = shipped.toAbsolutePath().normalize();
        this.data = data.toAbsolutePath().normalize();
    }

    @Override
    public Path toRead(Path file) {
        if (!file.startsWith(data) || file.startsWith(shipped) || (written.contains(file) && Files.exists(file))) {
            return file;
        }
        Path original = shipped.resolve(data.relativize(file));
        return Files.isRegularFile(original) ? original : file;
    }

    @Override
    public Path toWrite(Path file) {
        written.add(file);
        return file;
    }
}
