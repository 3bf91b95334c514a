package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Numbers;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.vm.Machine;
import java.io.OutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The base functions that convert and print values. */
final class BaseFunctions {
    private static final Pattern WHOLE_NUMERAL = Pattern.compile("\\s*+([-+]?)(\\p{Alnum}++)\\s*+");

    private static final LuaString TOSTRING = LuaValue.valueOf("tostring");

    private BaseFunctions() {}

    static void addTo(Functions base, Machine machine, OutputStream printTo) {
        base.add("print", arguments -> {
            machine.calls().await(tostring -> new Printing(machine, arguments, tostring.arg1(), printTo).proceed());
            return machine.indexing().get(base.table(), TOSTRING);
        });
        base.add("type", arguments -> LuaValue.valueOf(arguments.any(1).typename()));
        base.add("tostring", arguments -> machine.operators().tostring(arguments.any(1)));
        base.add("tonumber", arguments -> arguments.has(2) ? inBase(arguments) : Numerals.asNumber(arguments.any(1)));
        base.add("select", BaseFunctions::select);
        base.add("collectgarbage", arguments -> collectGarbage(machine, arguments));
    }

    private static LuaValue inBase(Arguments arguments) {
        Matcher numeral = WHOLE_NUMERAL.matcher(arguments.text(1));
        int base = arguments.integer(2);
        arguments.check(base >= 2 && base <= 36, 2, "base out of range");
        if (!numeral.matches()) {
            return LuaValue.NIL;
        }
        String digits = numeral.group(2);
        double number = 0;
        for (int i = 0; i < digits.length(); i++) {
            int digit = Character.digit(digits.charAt(i), base);
            if (digit < 0) {
                return LuaValue.NIL;
            }
            number = number * base + digit;
        }
        return Numbers.of(numeral.group(1).equals("-") ? -number : number);
    }

    private static Varargs select(Arguments arguments) {
        int count = arguments.count() - 1;
        if (arguments.get(1) instanceof LuaString text && text.length() > 0 && text.luaByte(0) == '#') {
            return LuaValue.valueOf(count);
        }
        int index = arguments.integer(1);
        int first = index < 0 ? count + 1 + index : Math.min(index, count + 1);
        arguments.check(first >= 1, 1, "index out of range");
        return arguments.from(first + 1);
    }

    private static Varargs collectGarbage(Machine machine, Arguments arguments) {
        String option = arguments.text(1, "collect");
        return switch (option) {
            case "collect" -> {
                machine.collect();
                yield machine.finalizers().runDue(LuaValue.ZERO);
            }
            case "count" -> {
                long used = Runtime.getRuntime().totalMemory()
                        - Runtime.getRuntime().freeMemory();
                yield LuaValue.varargsOf(LuaValue.valueOf(used / 1024.0), LuaValue.valueOf((int) (used % 1024)));
            }
            case "step", "isrunning" -> LuaValue.TRUE;
            case "stop", "restart", "setpause", "setstepmul", "setmajorinc", "generational", "incremental" ->
                LuaValue.ZERO;
            default -> throw arguments.bad(1, "invalid option '" + option + "'");
        };
    }
}
