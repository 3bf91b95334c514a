package dev.vicinity.internal.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes text beside its target, which it then replaces in one move. */
public final class TextFile {
    private TextFile() {}

    public static void replace(Path file, CharSequence text) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        Path draft = Files.createDirectories(requireNonNull(target.getParent()))
                .resolve(".vicinity-" + UUID.randomUUID() + ".draft");
        try {
            Files.writeString(
                    draft, text, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.DSYNC);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
