package dev.vicinity.player.io;

import dev.vicinity.internal.file.Replacement;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** A file that a run is to write when it ends, and that is checked before it begins. */
public record Target(String option, Path file) {
    /** Refuses a place where nothing can be written, or that is one of the run's other files. */
    public void checkPlace(List<Path> others, Consumer<String> refuse) throws IOException {
        Path folder = resolved(file).getParent();
        if (folder == null || !Files.isDirectory(folder) || (Files.exists(file) && !Files.isRegularFile(file))) {
            refuse.accept(option + ": " + file + " is not a file in a folder that exists");
        } else if (!Files.isWritable(folder)) {
            refuse.accept(option + ": " + file + " cannot be written: permission denied");
        }
        for (Path other : others) {
            if (resolved(other).equals(resolved(file))) {
                refuse.accept(option + ": " + file + " is a file that this run needs for something else");
            }
        }
    }

    /** Refuses to replace a file, unless it is empty or the reader takes it for one of its own. */
    public void checkReplaceable(Consumer<Path> reader) throws IOException {
        try {
            if (Files.exists(file) && !Files.isWritable(file)) {
                throw new InputException(file + " is read-only");
            }
            if (Files.exists(file) && Files.size(file) > 0) {
                reader.accept(file);
            }
        } catch (InputException e) {
            throw new InputException(e.getMessage() + "\nIt stays as it is. With --force, " + option + " replaces it.");
        }
    }

    /** With all links followed, whether it exists or not. */
    public static Path resolved(Path path) throws IOException {
        if (Files.exists(path)) {
            return path.toRealPath();
        }
        Path missing = Replacement.followLinks(path);
        Path folder = missing.getParent();
        return folder == null ? missing : resolved(folder).resolve(missing.getFileName());
    }
}
