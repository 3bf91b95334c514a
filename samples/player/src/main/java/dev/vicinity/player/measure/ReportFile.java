package dev.vicinity.player.measure;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Tells a report from any other file. */
public final class ReportFile {
    /** Far more than any report has. */
    private static final int MOST_BYTES = 8 << 20;

    private ReportFile() {}

    public static boolean isPage(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.html?");
    }

    public static boolean isJson(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    }

    /** Refuses a file that is not an earlier report. */
    public static void check(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String text = new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8);
            if (!text.startsWith(Html.OPENING) && !holdsFigures(text)) {
                throw new InputException(file + " is not a report");
            }
        } catch (IOException e) {
            throw new InputException("cannot read " + file);
        }
    }

    private static boolean holdsFigures(String text) {
        try {
            JsonElement json = JsonParser.parseString(text);
            return json.isJsonObject()
                    && new JsonPrimitive(Figures.FORMAT)
                            .equals(json.getAsJsonObject().get("format"));
        } catch (JsonParseException e) {
            return false;
        }
    }
}
