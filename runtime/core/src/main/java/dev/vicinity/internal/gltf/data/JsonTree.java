package dev.vicinity.internal.gltf.data;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.vicinity.internal.text.Numeral;
import dev.vicinity.internal.text.Utf8Input;
import dev.vicinity.record.InputException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a document's JSON, counting what the tree takes of the heap as it grows. */
public final class JsonTree {
    private static final int VALUE_BYTES = 48;
    private static final int MEMBER_BYTES = 48;
    private static final int MOST_NAMES_SHARED = 1000;

    /** Gson tells where it is only in words. */
    private static final Pattern LOCATION = Pattern.compile("line [0-9]+ column [0-9]+ path .{0,200}");

    private final Map<String, String> names = new HashMap<>();
    private final JsonElement root;
    private final List<Embedded> embedded;
    private long heapBytes;

    public JsonTree(Source source) throws IOException {
        try (InputStream bytes = source.open(0, source.length())) {
            SlimJson text = new SlimJson(source, Utf8Input.refuseUtf16(bytes));
            JsonReader in = new JsonReader(new InputStreamReader(text, StandardCharsets.UTF_8.newDecoder()));
            in.setNestingLimit(Sizes.JSON_NESTING + 1);
            embedded = text.embedded();
            root = document(in);
        } catch (CharacterCodingException e) {
            throw new InputException(Utf8Input.PROBLEM);
        }
    }

    public JsonElement root() {
        return root;
    }

    public List<Embedded> embedded() {
        return embedded;
    }

    /** What a part of a tree takes of the heap. */
    public static long heapBytes(@Nullable JsonElement value) {
        long bytes = VALUE_BYTES;
        if (value instanceof JsonObject object) {
            for (JsonElement member : object.asMap().values()) {
                bytes += MEMBER_BYTES + heapBytes(member);
            }
        } else if (value instanceof JsonArray array) {
            for (JsonElement item : array) {
                bytes += heapBytes(item);
            }
        } else if (value instanceof JsonPrimitive text && text.isString()) {
            bytes += text.getAsString().length();
        }
        return bytes;
    }

    private JsonElement document(JsonReader in) throws IOException {
        boolean begun = false;
        try {
            begun = in.peek() == JsonToken.BEGIN_OBJECT;
            JsonElement value = begun ? value(in, 1) : JsonNull.INSTANCE;
            // Gson throws if anything follows the document.
            return in.peek() == JsonToken.END_DOCUMENT ? value : JsonNull.INSTANCE;
        } catch (MalformedJsonException | EOFException e) {
            if (!begun) {
                return JsonNull.INSTANCE;
            }
            Matcher where = LOCATION.matcher(String.valueOf(e.getMessage()));
            throw Json.damaged(
                    where.find() ? where.group() : "its JSON",
                    e instanceof EOFException ? "it is cut off" : "this is not valid JSON");
        }
    }

    private JsonElement value(JsonReader in, int depth) throws IOException {
        if (depth > Sizes.JSON_NESTING) {
            throw new InputException("its JSON is nested more than " + Sizes.JSON_NESTING + " levels deep");
        }
        hold(VALUE_BYTES);
        return switch (in.peek()) {
            case BEGIN_OBJECT -> object(in, depth);
            case BEGIN_ARRAY -> {
                JsonArray array = new JsonArray();
                in.beginArray();
                while (in.hasNext()) {
                    array.add(value(in, depth + 1));
                }
                in.endArray();
                yield array;
            }
            case STRING -> new JsonPrimitive(held(in.nextString()));
            case NUMBER -> new JsonPrimitive(Numeral.parse(in.nextString()));
            case BOOLEAN -> new JsonPrimitive(in.nextBoolean());
            default -> {
                in.nextNull();
                yield JsonNull.INSTANCE;
            }
        };
    }

    private JsonObject object(JsonReader in, int depth) throws IOException {
        JsonObject object = new JsonObject();
        // An empty one is made into a node or a mesh, which takes more than its JSON.
        hold(MEMBER_BYTES);
        in.beginObject();
        while (in.hasNext()) {
            String name = in.nextName();
            hold(MEMBER_BYTES);
            if (depth == 3 && (name.equals("min") || name.equals("max"))) {
                // An accessor's bounds are much of a large file's JSON, and are measured afresh anyway.
                value(in, depth + 1);
            } else {
                object.add(shared(name), value(in, depth + 1));
            }
        }
        in.endObject();
        return object;
    }

    private String shared(String name) {
        String known = names.get(name);
        if (known == null && names.size() < MOST_NAMES_SHARED) {
            names.put(name, name);
        }
        return known == null ? held(name) : known;
    }

    private String held(String text) {
        hold(VALUE_BYTES + (long) text.length());
        return text;
    }

    private void hold(long bytes) {
        long before = heapBytes;
        heapBytes += bytes;
        if (before >> 16 != heapBytes >> 16) {
            Sizes.checkHeap("its JSON", heapBytes);
        }
    }
}
