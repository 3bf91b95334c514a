package dev.vicinity;

import dev.vicinity.internal.file.Replacement;
import dev.vicinity.internal.json.TuningJson;
import dev.vicinity.option.Tuning;
import java.io.IOException;
import java.nio.file.Path;

/** Reads and writes tuning files. {@link Streaming#applyTuning(Path)} puts one in force. */
public final class TuningFile {
    private TuningFile() {}

    /** Where a script's tuning belongs: {@code level.tuning.json} for {@code level.lua}. */
    public static Path beside(Path script) {
        return script.resolveSibling(
                String.valueOf(script.getFileName()).replaceFirst("(?i)\\.lua$", "") + ".tuning.json");
    }

    /** Refuses a file that is missing or malformed, naming it and the field. */
    public static Tuning read(Path file) {
        return TuningJson.read(file);
    }

    /** Replaces the file, whole or not at all, whatever it held. Its folder is made if need be. */
    public static void write(Path file, Tuning tuning) throws IOException {
        Replacement.write(file, TuningJson.text(tuning));
    }
}
