package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.vm.Machine;
import java.util.Arrays;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code string} table. Everything counts in bytes, and only ASCII letters have a case. */
final class StringFunctions {
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    private StringFunctions() {}

    static void addTo(Functions string, Machine machine) {
        string.add("len", arguments -> arguments.string(1).len());
        string.add("sub", arguments -> slice(arguments.string(1), arguments.integer(2), arguments.integer(3, -1)));
        string.add("byte", StringFunctions::bytes);
        string.add("char", StringFunctions::chars);
        string.add("rep", StringFunctions::repeat);
        string.add(
                "reverse", arguments -> Bytes.ofChars(new StringBuilder(Bytes.asChars(arguments.string(1))).reverse()));
        string.add("lower", arguments -> switchCase(arguments.string(1), 'A', 'Z'));
        string.add("upper", arguments -> switchCase(arguments.string(1), 'a', 'z'));
        string.add("format", arguments -> new Formatting(machine, arguments).proceed());
        PatternFunctions.addTo(string, machine);
        machine.metatables().ofStrings().rawset(LuaValue.INDEX, string.table());
    }

    /** A position that may count from the end, as one that counts from 1 at the start. */
    static int fromStart(int position, LuaString string) {
        return position >= 0 ? position : Math.max(0, string.length() + position + 1);
    }

    private static LuaString slice(LuaString string, int first, int last) {
        int start = Math.max(1, fromStart(first, string)) - 1;
        int end = Math.min(string.length(), fromStart(last, string));
        return start < end ? string.substring(start, end) : LuaValue.EMPTYSTRING;
    }

    private static Varargs bytes(Arguments arguments) {
        LuaString string = arguments.string(1);
        int first = arguments.integer(2, 1);
        LuaString part = slice(string, first, arguments.integer(3, first));
        if (part.length() > TableFunctions.MAX_RESULTS) {
            throw arguments.error("string slice too long");
        }
        LuaValue[] values = new LuaValue[part.length()];
        Arrays.setAll(values, i -> LuaValue.valueOf(part.luaByte(i)));
        return LuaValue.varargsOf(values);
    }

    private static LuaValue chars(Arguments arguments) {
        byte[] bytes = new byte[arguments.count()];
        for (int i = 1; i <= bytes.length; i++) {
            int code = arguments.integer(i);
            arguments.check(code >= 0 && code <= 0xFF, i, "value out of range");
            bytes[i - 1] = (byte) code;
        }
        return LuaString.valueUsing(bytes);
    }

    private static LuaValue repeat(Arguments arguments) {
        String string = Bytes.asChars(arguments.string(1));
        int count = arguments.integer(2);
        String separator = Bytes.asChars(arguments.string(3, LuaValue.EMPTYSTRING));
        if (count <= 0) {
            return LuaValue.EMPTYSTRING;
        }
        if (((long) string.length() + separator.length()) * count > MAX_LENGTH) {
            throw arguments.error("not enough memory");
        }
        LuaString repeated = Bytes.ofChars((string + separator).repeat(count));
        return repeated.substring(0, repeated.length() - separator.length());
    }

    private static LuaValue switchCase(LuaString string, char first, char last) {
        byte[] bytes = new byte[string.length()];
        for (int i = 0; i < bytes.length; i++) {
            int code = string.luaByte(i);
            bytes[i] = (byte) (code >= first && code <= last ? code ^ ('a' - 'A') : code);
        }
        return LuaString.valueUsing(bytes);
    }
}
