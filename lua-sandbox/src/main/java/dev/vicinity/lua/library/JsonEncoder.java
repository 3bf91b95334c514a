package dev.vicinity.lua.library;

import com.google.gson.stream.JsonWriter;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Thrown;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code json.encode}. Keys are sorted, so equal tables give equal text. */
final class JsonEncoder {
    static final int MAX_DEPTH = 128;

    private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

    private final Machine machine;
    private final JsonWriter writer;
    private final List<LuaValue> path = new ArrayList<>();
    private final Set<LuaTable> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private JsonEncoder(Machine machine, JsonWriter writer) {
        this.machine = machine;
        this.writer = writer;
    }

    static LuaString encode(Machine machine, LuaValue value) {
        StringWriter text = new StringWriter();
        try {
            new JsonEncoder(machine, new JsonWriter(text)).write(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Utf8.encode(text.toString());
    }

    private void write(LuaValue value) throws IOException {
        machine.watchdog().charge(1);
        switch (value.type()) {
            case LuaValue.TNIL -> writer.nullValue();
            case LuaValue.TBOOLEAN -> writer.value(value.toboolean());
            case LuaValue.TNUMBER -> writer.jsonValue(numeral(value.todouble()));
            case LuaValue.TSTRING -> writer.value(text(value.checkstring()));
            case LuaValue.TTABLE -> writeTable(value.checktable());
            default -> throw error("cannot encode a " + value.typename());
        }
    }

    private void writeTable(LuaTable table) throws IOException {
        if (!open.add(table)) {
            throw error("the table contains itself");
        }
        if (open.size() > MAX_DEPTH) {
            throw machine.stack().error("json.encode: nested more than " + MAX_DEPTH + " levels deep");
        }
        LuaValue[] keys = table.keys();
        if (isArray(keys)) {
            writer.beginArray();
            for (int i = 1; i <= keys.length; i++) {
                writeField(table, LuaValue.valueOf(i));
            }
            writer.endArray();
        } else {
            writer.beginObject();
            for (Map.Entry<String, LuaValue> key : byName(keys).entrySet()) {
                writer.name(key.getKey());
                writeField(table, key.getValue());
            }
            writer.endObject();
        }
        open.remove(table);
    }

    private void writeField(LuaTable table, LuaValue key) throws IOException {
        path.add(key);
        write(table.rawget(key));
        path.remove(path.size() - 1);
    }

    private static boolean isArray(LuaValue[] keys) {
        return keys.length > 0
                && Arrays.stream(keys)
                        .allMatch(key -> key.isinttype() && key.toint() >= 1 && key.toint() <= keys.length);
    }

    private Map<String, LuaValue> byName(LuaValue[] keys) {
        Map<String, LuaValue> sorted = new TreeMap<>();
        for (LuaValue key : keys) {
            if (!key.isstring()) {
                throw error("expected keys that are strings or numbers, got a " + key.typename());
            }
            String name = key instanceof LuaString string ? text(string) : numeral(key.todouble());
            if (sorted.put(name, key) != null) {
                throw error("the key " + name + " is there both as a number and as a string");
            }
        }
        return sorted;
    }

    /** As {@code tostring}, with more digits where it takes more to read back the same number. */
    private String numeral(double number) {
        String text = Numerals.toText(number);
        if (!Double.isFinite(number)) {
            throw error("expected a finite number, got " + text);
        }
        for (int digits = 15; Double.parseDouble(text) != number; digits++) {
            text = (number < 0 ? "-" : "") + Numerals.general(Math.abs(number), digits, false);
        }
        return text;
    }

    private String text(LuaString string) {
        String text = Utf8.decode(string);
        if (text.codePoints().anyMatch(Utf8::isEscape)) {
            throw error("the string is not valid UTF-8");
        }
        return text;
    }

    private Thrown error(String problem) {
        String place = path.stream().map(JsonEncoder::step).collect(Collectors.joining());
        return machine.stack().error("json.encode: value" + place + ": " + problem);
    }

    private static String step(LuaValue key) {
        String name = Utf8.decode(Numerals.asString(key));
        if (key instanceof LuaNumber) {
            return "[" + name + "]";
        }
        return IDENTIFIER.matcher(name).matches() ? "." + name : "[\"" + name + "\"]";
    }
}
