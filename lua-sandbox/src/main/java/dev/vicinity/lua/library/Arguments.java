package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Numbers;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.vm.FrameStack;
import dev.vicinity.lua.vm.Thrown;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The arguments of one call to a library function, read and refused as Lua 5.2 does. Indices start at 1. */
final class Arguments {
    private final FrameStack stack;
    private final String function;
    private final Varargs values;

    Arguments(FrameStack stack, String function, Varargs values) {
        this.stack = stack;
        this.function = function;
        this.values = values;
    }

    int count() {
        return values.narg();
    }

    /** Nil if it is missing. */
    LuaValue get(int index) {
        return values.arg(index);
    }

    boolean has(int index) {
        return !get(index).isnil();
    }

    Varargs from(int index) {
        return values.subargs(index);
    }

    /** Any value, even nil, but not none. */
    LuaValue any(int index) {
        check(index <= count(), index, "value expected");
        return get(index);
    }

    LuaTable table(int index) {
        if (get(index) instanceof LuaTable table) {
            return table;
        }
        throw expected(index, "table");
    }

    LuaValue function(int index) {
        if (!get(index).isfunction()) {
            throw expected(index, "function");
        }
        return get(index);
    }

    LuaString string(int index) {
        if (!get(index).isstring()) {
            throw expected(index, "string");
        }
        return Numerals.asString(get(index));
    }

    LuaString string(int index, LuaString otherwise) {
        return has(index) ? string(index) : otherwise;
    }

    String text(int index) {
        return Utf8.decode(string(index));
    }

    String text(int index, String otherwise) {
        return has(index) ? text(index) : otherwise;
    }

    double number(int index) {
        LuaValue number = Numerals.asNumber(get(index));
        if (number.isnil()) {
            throw expected(index, "number");
        }
        return Numbers.toDouble(number);
    }

    /** Truncated towards zero, and clamped to the range of an int. */
    int integer(int index) {
        return (int) number(index);
    }

    int integer(int index, int otherwise) {
        return has(index) ? integer(index) : otherwise;
    }

    void check(boolean condition, int index, String problem) {
        if (!condition) {
            throw bad(index, problem);
        }
    }

    Thrown expected(int index, String type) {
        return bad(
                index,
                type + " expected, got "
                        + (index > count() ? "no value" : get(index).typename()));
    }

    Thrown bad(int index, String problem) {
        int written = stack.isMethodCall(function) ? index - 1 : index;
        return written == 0
                ? error("calling '" + function + "' on bad self (" + problem + ")")
                : error("bad argument #" + written + " to '" + function + "' (" + problem + ")");
    }

    Thrown error(String message) {
        return stack.error(message);
    }
}
