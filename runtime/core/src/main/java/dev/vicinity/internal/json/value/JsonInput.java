package dev.vicinity.internal.json.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.text.Numeral;
import dev.vicinity.internal.text.Utf8Input;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Values;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Strict JSON, a token at a time. A fault in it, or in what is made of it, is given the file and the line. */
public final class JsonInput {
    public interface Step<T> {
        void read(T key) throws IOException;
    }

    private interface Bytes {
        InputStream open() throws IOException;
    }

    /** Gson tells where it is only in words. */
    private static final Pattern LOCATION = Pattern.compile(" at line ([0-9]+) column ([0-9]+)");

    /** Two levels for each of a hierarchy, and three for each of a table of pairs. */
    private static final int DEEPEST = 6 * Limits.NESTING;

    private final JsonReader reader;
    private final String file;
    private final long linesBefore;
    private @Nullable String blamed;

    private JsonInput(Reader text, String file, long linesBefore) {
        this.reader = new JsonReader(text);
        this.file = file;
        this.linesBefore = linesBefore;
        reader.setStrictness(Strictness.STRICT);
        reader.setNestingLimit(DEEPEST);
    }

    /** Reads a file that is one value. */
    public static void document(Path file, Step<JsonInput> content) {
        open(file, text -> new JsonInput(text, file.toString(), 0).whole(content));
    }

    /** The same for a file that has been read already. */
    public static void document(String file, byte[] bytes, Step<JsonInput> content) {
        try {
            decode(file, () -> new ByteArrayInputStream(bytes), text -> new JsonInput(text, file, 0).whole(content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same for a piece of a file. It spares the buffers of a decoder, which are far larger than most pieces. */
    public static void document(String file, String text, Step<JsonInput> content) {
        try {
            new JsonInput(new StringReader(text), file, 0).whole(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a file with a value on each line that is not blank. */
    public static void lines(Path file, Step<JsonInput> content) {
        open(file, text -> {
            long before = 0;
            for (String line = text.readLine(); line != null; line = text.readLine(), before++) {
                if (!line.isBlank() && !line.strip().equals("\uFEFF")) {
                    new JsonInput(new StringReader(line), file.toString(), before).whole(content);
                }
            }
        });
    }

    public JsonToken peek() throws IOException {
        return reader.peek();
    }

    /** Visits an object's members, but for those that are null. */
    public void object(String what, Step<String> member) throws IOException {
        fields(what, List.of(), member);
    }

    /** As {@link #object}, refusing a member that is not among the known, if any are. */
    public void fields(String what, List<String> known, Step<String> member) throws IOException {
        fieldsAndNulls(what, known, name -> {
            if (!skipNull()) {
                member.read(name);
            }
        });
    }

    public void fieldsAndNulls(String what, List<String> known, Step<String> member) throws IOException {
        expect(JsonToken.BEGIN_OBJECT, what);
        reader.beginObject();
        Set<String> seen = new HashSet<>();
        while (reader.hasNext()) {
            String name = RawUnits.restore(reader.nextName());
            if (!known.isEmpty() && !known.contains(name)) {
                throw InputException.unknown("field", name, known);
            }
            try {
                if (!seen.add(name)) {
                    throw new InputException("given twice");
                }
                member.read(name);
            } catch (InputException e) {
                throw e.in(name);
            }
        }
        reader.endObject();
    }

    /** Returns the array's length. */
    public int array(String what, Step<Integer> item) throws IOException {
        expect(JsonToken.BEGIN_ARRAY, what);
        reader.beginArray();
        int index = 0;
        for (; reader.hasNext(); index++) {
            try {
                item.read(index);
            } catch (InputException e) {
                throw e.at(index);
            }
        }
        reader.endArray();
        return index;
    }

    public boolean skipNull() throws IOException {
        boolean isNull = reader.peek() == JsonToken.NULL;
        if (isNull) {
            reader.nextNull();
        }
        return isNull;
    }

    public void skip() throws IOException {
        reader.skipValue();
    }

    public String text() throws IOException {
        expect(JsonToken.STRING, "a string");
        return RawUnits.restore(reader.nextString());
    }

    public boolean flag() throws IOException {
        expect(JsonToken.BOOLEAN, "a boolean");
        return reader.nextBoolean();
    }

    public double number() throws IOException {
        expect(JsonToken.NUMBER, "a finite number");
        String digits = reader.nextString();
        Number number = Numeral.parse(digits);
        if (!Double.isFinite(number.doubleValue())) {
            throw new InputException("expected a finite number, got " + digits);
        }
        return (Double) Values.of(number);
    }

    /** Refuses the value that comes next. */
    public InputException expected(String what) throws IOException {
        String got = switch (reader.peek()) {
            case BEGIN_ARRAY -> "an array";
            case BEGIN_OBJECT -> "an object";
            case STRING -> Values.describe(reader.nextString());
            case NUMBER -> reader.nextString();
            case BOOLEAN -> String.valueOf(reader.nextBoolean());
            default -> "null";
        };
        return new InputException("expected " + what + ", got " + got);
    }

    /** Where the reader is now, for a fault that is found only further on. */
    public String mark() {
        return reader.toString();
    }

    public InputException blame(String mark, InputException fault) {
        blamed = blamed == null ? mark : blamed;
        return fault;
    }

    public String place(String mark) {
        return file + ":" + (linesBefore + location(mark, 1));
    }

    private static long location(String mark, int part) {
        Matcher location = LOCATION.matcher(mark);
        return location.find() ? Long.parseLong(location.group(part)) : 1;
    }

    private void expect(JsonToken token, String what) throws IOException {
        if (reader.peek() != token) {
            throw expected(what);
        }
    }

    private void whole(Step<JsonInput> content) throws IOException {
        String hint = "";
        try {
            content.read(this);
            hint = "; more follows the first value (a file with a record on each line is a .jsonl)";
            expect(JsonToken.END_DOCUMENT, "the end");
        } catch (InputException e) {
            throw new InputException(place(blamed == null ? mark() : blamed) + ": " + e.describe(0));
        } catch (EOFException e) {
            throw new InputException(place(mark()) + ": not valid JSON: it ends too soon");
        } catch (MalformedJsonException e) {
            String cause = LOCATION.split(String.valueOf(e.getMessage()), 2)[0];
            String advice = cause.contains("LENIENT")
                    ? "look for a stray comma, a comment, a merge marker or a word without double quotes"
                    : cause.equals("Expected name")
                            ? "expected a name in double quotes: look for a stray comma"
                            : cause;
            throw new InputException(place(mark()) + ": not valid JSON at column " + location(mark(), 2)
                    + (hint.isEmpty() ? ": " + advice : hint));
        }
    }

    private static void decode(String file, Bytes source, Step<BufferedReader> use) throws IOException {
        try (InputStream bytes = source.open()) {
            use.read(new BufferedReader(new InputStreamReader(Utf8Input.refuseUtf16(bytes), UTF_8.newDecoder())));
        } catch (CharacterCodingException e) {
            // The decoder reads ahead, so the parser does not know the line.
            try (InputStream bytes = source.open()) {
                throw new InputException(
                        file + ":" + Math.max(1, Utf8Input.firstBadLine(bytes, null)) + ": " + Utf8Input.PROBLEM);
            }
        }
    }

    private static void open(Path file, Step<BufferedReader> use) {
        try {
            decode(file.toString(), () -> Files.newInputStream(file), use);
        } catch (IOException e) {
            throw new InputException("cannot read " + file
                    + (Files.exists(file) ? ": " + StoreException.explain(e) : ": there is no such file"));
        }
    }
}
