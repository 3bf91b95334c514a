package dev.vicinity.player.git;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A JSON value with the text that it was written as, so that a merge changes no line that it need not. */
record JsonPart(String text, JsonElement value) {
    /** Throws a {@link JsonParseException} unless it is strict JSON. */
    static JsonPart parse(String text) {
        try (JsonReader reader = new JsonReader(new StringReader(text))) {
            reader.setStrictness(Strictness.STRICT);
            JsonElement value = JsonParser.parseReader(reader);
            if (reader.peek() != JsonToken.END_DOCUMENT) {
                throw new JsonParseException("more follows the value");
            }
            return new JsonPart(
                    text.substring(text.startsWith("\uFEFF") ? 1 : 0).strip(), value);
        } catch (IOException e) {
            throw new JsonParseException(e);
        }
    }

    List<JsonPart> items() {
        if (!value.isJsonArray()) {
            throw new JsonParseException("expected an array");
        }
        List<String> texts = pieces();
        return IntStream.range(0, texts.size())
                .mapToObj(i -> new JsonPart(texts.get(i), value.getAsJsonArray().get(i)))
                .toList();
    }

    /** Without those that are null. */
    Map<String, JsonPart> fields() {
        if (!value.isJsonObject()) {
            throw new JsonParseException("expected an object");
        }
        List<String> texts = pieces();
        if (texts.size() != 2 * value.getAsJsonObject().size()) {
            throw new JsonParseException("a field is given twice");
        }
        Map<String, JsonPart> fields = new LinkedHashMap<>();
        for (int i = 0; i < texts.size(); i += 2) {
            String name = JsonParser.parseString(texts.get(i)).getAsString();
            fields.put(
                    name, new JsonPart(texts.get(i + 1), value.getAsJsonObject().get(name)));
        }
        fields.values().removeIf(field -> field.value.isJsonNull());
        return fields;
    }

    /** What lies between its own commas and colons. */
    private List<String> pieces() {
        List<String> pieces = new ArrayList<>();
        int depth = 0;
        int start = 1;
        boolean inString = false;
        boolean escaped = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (inString) {
                inString = escaped || c != '"';
                escaped = !escaped && c == '\\';
            } else if (c == '"') {
                inString = true;
            } else if (c == '{' || c == '[') {
                depth++;
            } else if ((c == '}' || c == ']') ? --depth == 0 : (depth == 1 && (c == ',' || c == ':'))) {
                pieces.add(text.substring(start, i).strip());
                start = i + 1;
            }
        }
        pieces.removeIf(String::isEmpty);
        return pieces;
    }
}
