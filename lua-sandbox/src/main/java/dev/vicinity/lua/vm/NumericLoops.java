package dev.vicinity.lua.vm;

import dev.vicinity.lua.value.Numbers;
import dev.vicinity.lua.value.Numerals;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaValue;

/** The steps of {@code for i = start, limit, step}. */
final class NumericLoops {
    private NumericLoops() {}

    /** The registers from {@code a} on hold the counter, the limit, the step and the script's variable. */
    static void prepare(LuaValue[] r, int a, FrameStack stack) {
        double start = Numbers.toDouble(number(r[a], "initial value", stack));
        r[a + 1] = number(r[a + 1], "limit", stack);
        r[a + 2] = number(r[a + 2], "step", stack);
        r[a] = Numbers.of(start - Numbers.toDouble(r[a + 2]));
    }

    private static LuaValue number(LuaValue value, String role, FrameStack stack) {
        LuaValue number = Numerals.asNumber(value);
        if (number.isnil()) {
            throw stack.error("'for' " + role + " must be a number");
        }
        return number;
    }

    static boolean advance(LuaValue[] r, int a) {
        LuaValue next;
        if (r[a] instanceof LuaInteger counter
                && r[a + 1] instanceof LuaInteger limit
                && r[a + 2] instanceof LuaInteger step) {
            long sum = (long) counter.v + step.v;
            if (step.v > 0 ? sum > limit.v : sum < limit.v) {
                return false;
            }
            next = LuaInteger.valueOf(sum);
        } else {
            double step = Numbers.toDouble(r[a + 2]);
            double sum = Numbers.toDouble(r[a]) + step;
            double limit = Numbers.toDouble(r[a + 1]);
            boolean within = step > 0 ? sum <= limit : limit <= sum;
            if (!within) {
                return false;
            }
            next = Numbers.of(sum);
        }
        r[a] = next;
        r[a + 3] = next;
        return true;
    }
}
