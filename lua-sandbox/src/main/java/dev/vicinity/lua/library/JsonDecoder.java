package dev.vicinity.lua.library;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.Numbers;
import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.vm.Machine;
import java.io.IOException;
import java.io.StringReader;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code json.decode}: strict JSON, in which {@code null} is nil. */
final class JsonDecoder {

    private final Machine machine;
    private final Host host;
    private final JsonReader reader;

    private JsonDecoder(Machine machine, Host host, JsonReader reader) {
        this.machine = machine;
        this.host = host;
        this.reader = reader;
    }

    static LuaValue decode(Machine machine, Host host, String text) {
        JsonReader reader = new JsonReader(new StringReader(text));
        reader.setStrictness(Strictness.STRICT);
        reader.setNestingLimit(JsonEncoder.MAX_DEPTH);
        try {
            LuaValue value = new JsonDecoder(machine, host, reader).read();
            if (reader.peek() != JsonToken.END_DOCUMENT) {
                throw new IOException("text after the value");
            }
            return value;
        } catch (IOException e) {
            throw machine.stack().error("json.decode: " + withoutJavaAdvice(String.valueOf(e.getMessage())));
        }
    }

    private LuaValue read() throws IOException {
        machine.watchdog().charge(1);
        return switch (reader.peek()) {
            case BEGIN_ARRAY -> readArray();
            case BEGIN_OBJECT -> readObject();
            case STRING -> Utf8.encode(reader.nextString());
            case NUMBER -> readNumber();
            case BOOLEAN -> LuaValue.valueOf(reader.nextBoolean());
            default -> {
                reader.nextNull();
                yield LuaValue.NIL;
            }
        };
    }

    private LuaValue readNumber() throws IOException {
        String numeral = reader.nextString();
        double number = Double.parseDouble(numeral);
        if (Double.isInfinite(number)) {
            throw new IOException("the number at path " + reader.getPreviousPath() + " is too large");
        }
        if (host.refusesToRound(numeral)) {
            throw new IOException("the whole number " + numeral + " at path " + reader.getPreviousPath()
                    + " would be rounded; write it as a string");
        }
        return Numbers.of(number);
    }

    private LuaTable readArray() throws IOException {
        LuaTable table = new ScriptTable();
        reader.beginArray();
        for (int i = 1; reader.hasNext(); i++) {
            table.rawset(i, read());
        }
        reader.endArray();
        return table;
    }

    private LuaTable readObject() throws IOException {
        LuaTable table = new ScriptTable();
        reader.beginObject();
        while (reader.hasNext()) {
            table.rawset(Utf8.encode(reader.nextName()), read());
        }
        reader.endObject();
        return table;
    }

    /** Gson gives the line, the column and the path, but also tells Java programmers how to make it lenient. */
    private static String withoutJavaAdvice(String message) {
        return message.replaceFirst("\nSee http.*$", "")
                .replaceFirst("^Use JsonReader\\S* to accept ", "")
                .replace(" in strict mode", "")
                .replaceFirst("(?s)^(Nesting limit .*) path .*", "$1");
    }
}
