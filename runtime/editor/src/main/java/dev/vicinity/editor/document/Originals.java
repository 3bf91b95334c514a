package dev.vicinity.editor.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How the saved files were when the editor found them, so that undoing all gives back their very bytes. */
final class Originals {
    private static final class Original {
        final @Nullable String text;
        final byte @Nullable [] bytes;

        Original(@Nullable String text, byte @Nullable [] bytes) {
            this.text = text;
            this.bytes = bytes;
        }
    }

    /** Most files are as the editor would write them, and need only their names kept. */
    private final Set<String> seen = new HashSet<>();

    private final Map<String, Original> unusual = new HashMap<>();

    /** Call it before a file is written. */
    void note(Page page, Path file) throws IOException {
        if (seen.add(page.name())) {
            String text = page.with(page.items());
            byte[] bytes = page.stamp() == FileStamp.ABSENT ? null : Files.readAllBytes(file);
            if (bytes == null
                    || text == null
                    || page.items().isEmpty()
                    || !Arrays.equals(bytes, text.getBytes(UTF_8))) {
                unusual.put(page.name(), new Original(text, bytes));
            }
        }
    }

    /** Whether a file with this text is back as it was found, and the editor would have written that otherwise. */
    boolean isBack(String name, @Nullable String text) {
        Original original = unusual.get(name);
        return original != null && Objects.equals(original.text, text);
    }

    /** Null if it was not there. */
    byte @Nullable [] bytesOf(String name) {
        return requireNonNull(unusual.get(name)).bytes;
    }

    void forget(String name) {
        seen.remove(name);
        unusual.remove(name);
    }
}
