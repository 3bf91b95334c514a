package dev.vicinity.lua.binding;

import dev.vicinity.record.InputException;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Refuses an argument beyond those that a function takes, which Lua would drop though it may have been meant. */
final class Arity {
    private Arity() {}

    static void check(String function, int takes, Varargs given, boolean writtenOut) {
        for (int i = Math.min(takes, given.narg()) + 1; i <= given.narg(); i++) {
            if (!given.arg(i).isnil() && !(i == takes + 1 && isLeftOver(function, takes, given, writtenOut))) {
                throw new InputException("too many arguments: it takes " + (takes == 0 ? "none" : takes)
                        + ", and argument " + i + " is " + Read.describe(given.arg(i)));
            }
        }
    }

    /** What comes along unasked: a frame's {@code dt}, the count from {@code gsub}, or the message from {@code assert}. */
    private static boolean isLeftOver(String function, int takes, Varargs given, boolean writtenOut) {
        int kind = given.arg(takes + 1).type();
        if (takes == 0) {
            // A number here would be meant as math.random's range.
            return kind == LuaValue.TNUMBER && !function.equals("cell.random");
        }
        if (writtenOut) {
            return false;
        }
        if (kind == LuaValue.TNUMBER) {
            return given.arg(takes).type() == LuaValue.TSTRING;
        }
        boolean anyString = false;
        for (int i = 1; i <= takes; i++) {
            anyString |= given.arg(i).type() == LuaValue.TSTRING;
        }
        return kind == LuaValue.TSTRING && !anyString;
    }
}
