package dev.vicinity.internal.file;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;

/** The file of an export that holds what its captured spatials share: Base64 by name. */
public final class SharedPage {
    public static final String NAME = "shared.json";

    private SharedPage() {}

    /** Empty if the export has no such file. */
    public static Map<String, Blob> read(Path export) throws IOException {
        Path file = export.resolve(NAME);
        Map<String, Blob> parts = new TreeMap<>();
        try {
            if (Files.exists(file)) {
                JsonParser.parseString(Files.readString(file))
                        .getAsJsonObject()
                        .asMap()
                        .forEach((name, text) ->
                                parts.put(name, new Blob(Base64.getDecoder().decode(text.getAsString()))));
            }
        } catch (JsonParseException
                | IllegalStateException
                | IllegalArgumentException
                | UnsupportedOperationException e) {
            throw new InputException(file + " is not an object of texts in Base64: " + e.getMessage());
        }
        return parts;
    }

    public static void write(Map<String, Blob> parts, Writer out) throws IOException {
        JsonObject json = new JsonObject();
        parts.forEach((name, part) -> json.addProperty(name, Base64.getEncoder().encodeToString(part.bytes())));
        new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(json, out);
        out.write("\n");
    }
}
