package dev.vicinity.lua.sandbox;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Shows a value as a console does: a table by its content, cut short where that is long or deep. */
final class Inspect {
    private static final int MOST_ENTRIES = 24;
    private static final int MOST_LEVELS = 3;

    private Inspect() {}

    static String text(LuaValue value, Function<LuaValue, String> tostring) {
        return value.istable() ? nested(value, tostring, 1) : tostring.apply(value);
    }

    private static String nested(LuaValue value, Function<LuaValue, String> tostring, int level) {
        if (!value.istable() || !value.metatag(LuaValue.TOSTRING).isnil()) {
            return value instanceof LuaString ? '"' + tostring.apply(value) + '"' : tostring.apply(value);
        }
        if (level > MOST_LEVELS) {
            return "{...}";
        }
        List<String> items = new ArrayList<>();
        List<String> fields = new ArrayList<>();
        Varargs entry = value.next(LuaValue.NIL);
        for (; !entry.arg1().isnil() && items.size() + fields.size() < MOST_ENTRIES; entry = value.next(entry.arg1())) {
            LuaValue key = entry.arg1();
            String shown = nested(entry.arg(2), tostring, level + 1);
            if (key.raweq(items.size() + 1)) {
                items.add(shown);
            } else {
                fields.add((key instanceof LuaString ? tostring.apply(key) : "[" + tostring.apply(key) + "]") + " = "
                        + shown);
            }
        }
        Collections.sort(fields);
        items.addAll(fields);
        if (!entry.arg1().isnil()) {
            items.add("...");
        }
        return items.isEmpty() ? "{}" : "{ " + String.join(", ", items) + " }";
    }
}
