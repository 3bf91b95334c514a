package dev.vicinity.lua.compiler;

import dev.vicinity.lua.value.SharedNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** The strings and numbers of one chunk. The compiler knows each as a string of digits, which no name can be. */
final class Literals {
    private final List<LuaValue> values = new ArrayList<>();
    private final Map<LuaValue, Integer> indices = new HashMap<>();

    String spell(LuaValue literal) {
        return "'" + indexOf(literal) + "'";
    }

    /** What a compiled constant stands for. Equal strings become one object, which tables find the quickest. */
    LuaValue resolve(LuaValue constant) {
        if (!(constant instanceof LuaString text)) {
            return constant;
        }
        return values.get(isName(text) ? indexOf(text) : Integer.parseInt(text.tojstring()));
    }

    /** Whether a compiled constant is the name of a global or a field. */
    static boolean isName(LuaValue constant) {
        return constant instanceof LuaString text && !Character.isDigit(text.luaByte(0));
    }

    private int indexOf(LuaValue literal) {
        return indices.computeIfAbsent(literal, added -> {
            values.add(added instanceof LuaString text ? SharedNames.of(text) : added);
            return values.size() - 1;
        });
    }
}
