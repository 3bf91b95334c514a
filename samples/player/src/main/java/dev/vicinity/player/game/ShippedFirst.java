package dev.vicinity.player.game;

import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.lua.sandbox.FileRedirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Scripts read and write in the data folder, but find there the files that the game ships. What they bake over a shipped
 * world is kept under that world's hash, so that it lasts from run to run, and never hides the world of a later release.
 */
final class ShippedFirst implements FileRedirect {
    private final Path shipped;
    private final Path data;
    private final Map<Path, Path> bakedOver = new ConcurrentHashMap<>();

    ShippedFirst(Path shipped, Path data) {
        this.shipped = shipped.toAbsolutePath().normalize();
        this.data = data.toAbsolutePath().normalize();
    }

    @Override
    public Path toRead(Path file) {
        Path original = shippedAs(file);
        if (original == null) {
            return file;
        }
        Path own = toWrite(file);
        return Files.exists(own) ? own : original;
    }

    @Override
    public Path toWrite(Path file) {
        Path original = shippedAs(file);
        if (original == null) {
            return file;
        }
        // A file of another kind is never replaced, so the write is refused as it is in the project.
        return FileKind.of(original) == FileKind.WORLD
                ? bakedOver.computeIfAbsent(original, this::placeOver)
                : original;
    }

    private @Nullable Path shippedAs(Path file) {
        if (!file.startsWith(data) || file.startsWith(shipped)) {
            return null;
        }
        Path original = shipped.resolve(data.relativize(file));
        return Files.isRegularFile(original) ? original : null;
    }

    private Path placeOver(Path world) {
        try (ContentFile file = new ContentFile(world, FileKind.WORLD)) {
            return data.resolve("over-" + file.header().contentHash()).resolve(shipped.relativize(world));
        }
    }
}
