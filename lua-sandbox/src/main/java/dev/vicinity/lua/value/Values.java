package dev.vicinity.lua.value;

import java.util.Arrays;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Makes flat lists of values. LuaJ's own are views and chains, which change with the registers or grow slow. */
public final class Values {
    private Values() {}

    public static Varargs prepend(LuaValue first, Varargs rest) {
        return rest.narg() < 2
                ? LuaValue.varargsOf(first, rest)
                : LuaValue.varargsOf(join(new LuaValue[] {first}, 0, 1, rest));
    }

    public static Varargs copy(LuaValue[] values, int first, int count) {
        return switch (count) {
            case 0 -> LuaValue.NONE;
            case 1 -> values[first];
            case 2 -> LuaValue.varargsOf(values[first], values[first + 1]);
            default -> LuaValue.varargsOf(Arrays.copyOfRange(values, first, first + count));
        };
    }

    /** The values from {@code start} to just before {@code end}, and then the rest. */
    public static LuaValue[] join(LuaValue[] values, int start, int end, Varargs rest) {
        int count = end - start;
        LuaValue[] joined = new LuaValue[count + rest.narg()];
        System.arraycopy(values, start, joined, 0, count);
        for (int i = count; i < joined.length; i++) {
            joined[i] = rest.arg(i - count + 1);
        }
        return joined;
    }
}
