package dev.vicinity.internal.json.value;

import com.google.gson.stream.JsonToken;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads what attributes and fields hold. */
public record ValueInput(JsonInput in, InputChecks checks) {
    public static final String REF = "ref";
    public static final String PAIRS = "$pairs";

    /** Attributes, or a component's fields: a table, even if its one name is "ref". */
    public Table fields(String what) throws IOException {
        return in.peek() == JsonToken.BEGIN_ARRAY ? emptyArray(what) : object(what, 0);
    }

    /** Lua's encoders cannot tell an empty object from an empty array. */
    public Table emptyArray(String what) throws IOException {
        try {
            in.array(what, index -> {
                throw new InputException("not empty");
            });
        } catch (InputException e) {
            throw new InputException("expected " + what + ", got an array");
        }
        return Table.EMPTY;
    }

    public Object value(int level) throws IOException {
        return switch (in.peek()) {
            case STRING -> in.text();
            case NUMBER -> in.number();
            case BOOLEAN -> in.flag();
            case BEGIN_ARRAY -> list(level);
            case BEGIN_OBJECT -> objectOrRef(level);
            default -> throw in.expected("a value");
        };
    }

    private Table list(int level) throws IOException {
        checkDepth(level, Limits.NESTING);
        Table.Builder items = new Table.Builder();
        in.array("an array", index -> {
            if (!in.skipNull()) {
                items.put(index + 1, value(level + 1));
            }
        });
        return items.build();
    }

    private Object objectOrRef(int level) throws IOException {
        // A handle is no level of nesting, so it may lie one deeper than a table.
        checkDepth(level, Limits.NESTING + 1);
        List<String> names = new ArrayList<>(1);
        Table table = members("an object", level, names);
        if (names.equals(List.of(REF))) {
            return checks.ref(table.get(REF), () -> in.place(in.mark()));
        }
        checkDepth(level, Limits.NESTING);
        return table;
    }

    private Table object(String what, int level) throws IOException {
        return members(what, level, new ArrayList<>());
    }

    private Table members(String what, int level, List<String> names) throws IOException {
        Table.Builder table = new Table.Builder();
        in.object(what, name -> {
            names.add(name);
            if (name.equals(PAIRS)) {
                in.array("an array of pairs", index -> pair(table, level));
            } else {
                table.put(name, value(level + 1));
            }
        });
        return table.build();
    }

    private void pair(Table.Builder table, int level) throws IOException {
        List<Object> pair = new ArrayList<>(2);
        if (in.array("a key and a value", index -> pair.add(value(level + 1))) != 2) {
            throw new InputException("expected a key and a value, got an array of " + pair.size());
        }
        table.put(pair.get(0), pair.get(1));
    }

    private static void checkDepth(int level, int deepest) {
        if (level > deepest) {
            throw Limits.tooDeep();
        }
    }
}
