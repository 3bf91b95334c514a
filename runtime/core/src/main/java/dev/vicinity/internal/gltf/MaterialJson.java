package dev.vicinity.internal.gltf;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object of the document that knows its path. One that is absent reads as empty, so its defaults apply. */
record MaterialJson(JsonObject object, List<Object> path) {
    boolean has(String name) {
        return get(name) != null;
    }

    MaterialJson child(String name) {
        return at(get(name), name);
    }

    MaterialJson extension(String name) {
        return child("extensions").child(name);
    }

    boolean hasExtension(String name) {
        return child("extensions").has(name);
    }

    int count(String list) {
        return get(list) instanceof JsonArray items ? items.size() : 0;
    }

    MaterialJson item(String list, int index) {
        return at(object.getAsJsonArray(list).get(index), list, index);
    }

    /** A number that must be there, and be that of an item in one of the document's lists. */
    int index(String name, MaterialJson document, String list) {
        float index = number(name, -1);
        if (index < 0 || index >= document.count(list) || index != (int) index) {
            throw expected(name, "the number of one of the file's " + document.count(list) + " " + list);
        }
        return (int) index;
    }

    float number(String name, float absent) {
        JsonElement value = get(name);
        if (value != null && !isNumber(value)) {
            throw expected(name, "a number");
        }
        return value == null ? absent : value.getAsFloat();
    }

    float[] numbers(String name, float... absent) {
        JsonElement value = get(name);
        if (value == null) {
            return absent;
        }
        if (!(value instanceof JsonArray items)
                || items.size() != absent.length
                || !items.asList().stream().allMatch(MaterialJson::isNumber)) {
            throw expected(name, absent.length + " numbers");
        }
        float[] numbers = new float[absent.length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = items.get(i).getAsFloat();
        }
        return numbers;
    }

    boolean flag(String name) {
        JsonElement value = get(name);
        if (value != null && !(value instanceof JsonPrimitive plain && plain.isBoolean())) {
            throw expected(name, "true or false");
        }
        return value != null && value.getAsBoolean();
    }

    String text(String name, String absent) {
        JsonElement value = get(name);
        if (value != null && !(value instanceof JsonPrimitive)) {
            throw expected(name, "a string");
        }
        return value == null ? absent : value.getAsString();
    }

    InputException expected(String name, String what) {
        return refuse(what, get(name), with(name));
    }

    private @Nullable JsonElement get(String name) {
        JsonElement value = object.get(name);
        return value == null || value.isJsonNull() ? null : value;
    }

    private MaterialJson at(@Nullable JsonElement value, Object... steps) {
        if (value != null && !value.isJsonObject()) {
            throw refuse("an object", value, with(steps));
        }
        return new MaterialJson(value == null ? new JsonObject() : value.getAsJsonObject(), with(steps));
    }

    private List<Object> with(Object... steps) {
        List<Object> longer = new ArrayList<>(path);
        longer.addAll(List.of(steps));
        return longer;
    }

    private static InputException refuse(String what, @Nullable JsonElement got, List<Object> path) {
        String found = got instanceof JsonArray items
                ? "a list of " + items.size()
                : got instanceof JsonObject ? "an object" : got == null ? "nothing" : got.toString();
        InputException fault = new InputException("expected " + what + ", got " + found);
        for (int i = path.size() - 1; i >= 0; i--) {
            fault = fault.in(path.get(i));
        }
        return fault;
    }

    private static boolean isNumber(JsonElement value) {
        return value instanceof JsonPrimitive plain && plain.isNumber() && Float.isFinite(plain.getAsFloat());
    }
}
