package dev.vicinity.lua.value;

import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaValue;

/** Arithmetic as in C, with the negative zero that LuaJ's numbers lack. */
public final class Numbers {
    private static final LuaValue NEGATIVE_ZERO = new NegativeZero();

    private Numbers() {}

    public static LuaValue of(double number) {
        return Double.doubleToRawLongBits(number) == Long.MIN_VALUE ? NEGATIVE_ZERO : LuaValue.valueOf(number);
    }

    public static double toDouble(LuaValue number) {
        if (number instanceof LuaInteger whole) {
            return whole.v;
        }
        return number instanceof NegativeZero ? -0.0 : number.todouble();
    }

    /** Java makes NaN of the two cases in which C gives 1. */
    public static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    static double modulo(double x, double y) {
        return x - Math.floor(x / y) * y;
    }

    public static double apply(int opcode, double x, double y) {
        // The processor foresees these branches better than a switch's one jump.
        if (opcode <= Lua.OP_SUB) {
            return opcode == Lua.OP_ADD ? x + y : x - y;
        }
        if (opcode <= Lua.OP_DIV) {
            return opcode == Lua.OP_MUL ? x * y : x / y;
        }
        return opcode == Lua.OP_MOD ? modulo(x, y) : opcode == Lua.OP_POW ? power(x, y) : -x;
    }
}
