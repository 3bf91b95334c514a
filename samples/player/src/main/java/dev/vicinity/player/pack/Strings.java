package dev.vicinity.player.pack;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the strings out of the files that can name others. */
final class Strings {
    private static final Pattern BETWEEN_FIELDS = Pattern.compile("[\",;\t]");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s\"',;:=]+");
    private static final int GLB_HEADER_BYTES = 20;
    private static final int GLB_JSON_LENGTH_AT = 12;

    private Strings() {}

    /** Keys and values, as far as it is JSON. */
    static void inJson(Path file, Consumer<String> each) throws IOException {
        try (Reader text = reader(file)) {
            inJson(text, false, each);
        }
    }

    /** Those in the {@code extras} of a glTF file, which hold the fields of records. */
    static void inExtras(Path file, Consumer<String> each) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".gltf")) {
            try (Reader text = reader(file)) {
                inJson(text, true, each);
            }
        } else if (name.endsWith(".glb") && Files.size(file) > GLB_HEADER_BYTES) {
            try (InputStream in = Files.newInputStream(file)) {
                int length = ByteBuffer.wrap(in.readNBytes(GLB_HEADER_BYTES))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .getInt(GLB_JSON_LENGTH_AT);
                inJson(
                        new StringReader(new String(in.readNBytes(Math.max(0, length)), StandardCharsets.UTF_8)),
                        true,
                        each);
            }
        }
    }

    /** Both its fields, which may hold spaces, and its words. */
    static void inText(Path file, Consumer<String> each) throws IOException {
        try (BufferedReader text = reader(file)) {
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                BETWEEN_FIELDS.splitAsStream(line).map(String::strip).forEach(each);
                BETWEEN_WORDS.splitAsStream(line).forEach(each);
            }
        }
    }

    /** Those in the attributes and fields of a sound world, each with the name of its entity. Models, keys and what a copy notes of its prefab are left out. */
    static void inWorld(Path world, BiConsumer<String, String> each) {
        try (ContentFile file = new ContentFile(world, FileKind.WORLD)) {
            for (int layer = 0; layer < file.header().layers().size(); layer++) {
                for (CellKey page : file.pages(layer, Span.ALL)) {
                    for (ManifestLine line : file.page(layer, page)) {
                        RecordReader reader = new RecordReader();
                        file.entries(layer, line.key()).forEach(group -> inRecord(reader.group(group), each));
                    }
                }
            }
        }
    }

    private static void inRecord(EntityRecord record, BiConsumer<String, String> each) {
        Consumer<String> ofThis = text -> each.accept(text, record.name());
        inValue(record.attributes(), ofThis);
        Table components = record.components();
        for (int i = 0; i < components.size(); i++) {
            String type = (String) components.keyAt(i);
            if (!type.equals(Builtin.MODEL) && !type.startsWith(Builtin.HIDDEN)) {
                inValue(components.valueAt(i), ofThis);
            }
        }
        record.children().forEach(child -> inRecord(child, each));
    }

    private static void inValue(Object value, Consumer<String> each) {
        if (value instanceof String text) {
            each.accept(text);
        } else if (value instanceof Table table) {
            for (int i = 0; i < table.size(); i++) {
                inValue(table.keyAt(i), each);
                inValue(table.valueAt(i), each);
            }
        }
    }

    private static void inJson(Reader text, boolean onlyExtras, Consumer<String> each) throws IOException {
        JsonReader json = new JsonReader(text);
        // A .jsonl file has many values.
        json.setStrictness(Strictness.LENIENT);
        try {
            for (JsonToken next = json.peek(); next != JsonToken.END_DOCUMENT; next = json.peek()) {
                switch (next) {
                    case BEGIN_ARRAY -> json.beginArray();
                    case END_ARRAY -> json.endArray();
                    case BEGIN_OBJECT -> json.beginObject();
                    case END_OBJECT -> json.endObject();
                    case NAME -> {
                        String key = json.nextName();
                        if (!onlyExtras) {
                            each.accept(key);
                        }
                    }
                    default -> {
                        if (next != JsonToken.STRING
                                || (onlyExtras && !json.getPath().contains(".extras"))) {
                            json.skipValue();
                        } else {
                            inJsonString(json.nextString(), each);
                        }
                    }
                }
            }
        } catch (MalformedJsonException | EOFException e) {
            // It is for the game to say what its data must be.
        }
    }

    /** Blender keeps a nested value as a string of JSON. */
    private static void inJsonString(String text, Consumer<String> each) throws IOException {
        each.accept(text);
        if (text.startsWith("{")) {
            inJson(new StringReader(text), false, each);
        }
    }

    /** Unlike that of {@code Files}, it passes over bytes that are no UTF-8. */
    private static BufferedReader reader(Path file) throws IOException {
        return new BufferedReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8));
    }
}
