package dev.vicinity.internal.gltf.data;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A value of the document that knows its place, so that a fault in it can be named. A null counts as absent. */
public final class Json {
    private static final int LONGEST_QUOTED = 60;

    private final @Nullable JsonElement value;
    private final @Nullable Json parent;
    private final Object key;

    public Json(JsonObject document) {
        this(document, null, "");
    }

    private Json(@Nullable JsonElement value, @Nullable Json parent, Object key) {
        this.value = value instanceof JsonNull ? null : value;
        this.parent = parent;
        this.key = key;
    }

    /** For a fault that is found in the data, once the JSON is gone. */
    public static InputException damaged(String place, String problem) {
        return new InputException("it is damaged: " + place + ": " + problem);
    }

    public InputException damaged(String problem) {
        return damaged(place(), problem);
    }

    public InputException expected(String what) {
        String got = value == null ? "nothing" : quoted(value);
        return damaged("expected " + what + ", got " + got);
    }

    private static String quoted(JsonElement value) {
        if (value instanceof JsonPrimitive primitive) {
            String text =
                    Values.describe(primitive.isNumber() ? (Object) primitive.getAsDouble() : primitive.getAsString());
            return primitive.isBoolean()
                    ? primitive.toString()
                    : text.substring(0, Math.min(text.length(), LONGEST_QUOTED));
        }
        return value instanceof JsonArray array ? "an array of " + array.size() : "an object";
    }

    public String place() {
        String above = parent == null ? "" : parent.place();
        return key instanceof Integer ? above + "[" + key + "]" : above.isEmpty() ? key.toString() : above + "." + key;
    }

    /** Its index in the array that holds it. */
    public int position() {
        return (Integer) key;
    }

    public boolean exists() {
        return value != null;
    }

    public @Nullable JsonElement raw() {
        return value;
    }

    public Json get(String name) {
        if (value != null && !value.isJsonObject()) {
            throw expected("an object");
        }
        return new Json(value == null ? null : value.getAsJsonObject().get(name), this, name);
    }

    public Json extension(String name) {
        return get("extensions").get(name);
    }

    /** Empty if it is absent. */
    public List<Json> items() {
        if (value == null) {
            return List.of();
        }
        if (!(value instanceof JsonArray array)) {
            throw expected("an array");
        }
        return IntStream.range(0, array.size())
                .mapToObj(i -> new Json(array.get(i), this, i))
                .toList();
    }

    public <T> List<T> map(Function<Json, T> read) {
        return items().stream().map(read).toList();
    }

    public String text() {
        if (value instanceof JsonPrimitive primitive && primitive.isString()) {
            return primitive.getAsString();
        }
        throw expected("a string");
    }

    public String text(String absent) {
        return value == null ? absent : text();
    }

    boolean flag() {
        if (value != null && !(value instanceof JsonPrimitive primitive && primitive.isBoolean())) {
            throw expected("true or false");
        }
        return value != null && value.getAsBoolean();
    }

    public double number() {
        if (value instanceof JsonPrimitive primitive
                && primitive.isNumber()
                && Float.isFinite(primitive.getAsFloat())) {
            return primitive.getAsDouble();
        }
        throw expected("a number that a float can hold");
    }

    public double number(double absent) {
        return value == null ? absent : number();
    }

    /** As many numbers as there are in {@code absent}. */
    public double[] numbers(double... absent) {
        if (value == null) {
            return absent;
        }
        if (items().size() != absent.length) {
            throw expected(absent.length + " numbers");
        }
        return items().stream().mapToDouble(Json::number).toArray();
    }

    long whole(long most) {
        double number = value instanceof JsonPrimitive primitive && primitive.isNumber() ? primitive.getAsDouble() : -1;
        if (number < 0 || number > most || number != Math.rint(number)) {
            throw expected("a whole number from 0 to " + most);
        }
        return (long) number;
    }

    public long whole(long most, long absent) {
        return value == null ? absent : whole(most);
    }

    /** An index into a list of things of some kind, such as "mesh". */
    public int index(int count, String kind) {
        long index = whole(Integer.MAX_VALUE);
        if (index >= count) {
            throw damaged("there is no " + kind + " " + index);
        }
        return (int) index;
    }

    public <T> T of(List<T> all, String kind) {
        return all.get(index(all.size(), kind));
    }

    public <T> @Nullable T ofOrNull(List<T> all, String kind) {
        return value == null ? null : of(all, kind);
    }

    public String oneOf(String... choices) {
        if (!Arrays.asList(choices).contains(text())) {
            throw expected("one of " + String.join(", ", choices));
        }
        return text();
    }
}
