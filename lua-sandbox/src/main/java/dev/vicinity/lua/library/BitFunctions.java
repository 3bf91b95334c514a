package dev.vicinity.lua.library;

import java.util.function.IntBinaryOperator;
import org.luaj.vm2.LuaValue;

/** The {@code bit32} table. */
final class BitFunctions {
    private BitFunctions() {}

    static void addTo(Functions bit32) {
        bit32.add("band", arguments -> unsigned(fold(arguments, -1, (a, b) -> a & b)));
        bit32.add("bor", arguments -> unsigned(fold(arguments, 0, (a, b) -> a | b)));
        bit32.add("bxor", arguments -> unsigned(fold(arguments, 0, (a, b) -> a ^ b)));
        bit32.add("btest", arguments -> LuaValue.valueOf(fold(arguments, -1, (a, b) -> a & b) != 0));
        bit32.add("bnot", arguments -> unsigned(~bits(arguments, 1)));
        shift(bit32, "lshift", BitFunctions::shiftLeft);
        shift(bit32, "rshift", (x, by) -> shiftLeft(x, -by));
        shift(bit32, "arshift", (x, by) -> by < 0 ? shiftLeft(x, -by) : x >> Math.min(by, Integer.SIZE - 1));
        shift(bit32, "lrotate", Integer::rotateLeft);
        shift(bit32, "rrotate", Integer::rotateRight);
        bit32.add("extract", arguments -> {
            int x = bits(arguments, 1);
            return unsigned((x & fieldMask(arguments, 2)) >>> arguments.integer(2));
        });
        bit32.add("replace", arguments -> {
            int x = bits(arguments, 1);
            int field = bits(arguments, 2);
            int mask = fieldMask(arguments, 3);
            return unsigned((x & ~mask) | ((field << arguments.integer(3)) & mask));
        });
    }

    private static void shift(Functions bit32, String name, IntBinaryOperator operator) {
        bit32.add(name, arguments -> unsigned(operator.applyAsInt(bits(arguments, 1), arguments.integer(2))));
    }

    private static int shiftLeft(int x, int by) {
        if (by <= -Integer.SIZE || by >= Integer.SIZE) {
            return 0;
        }
        return by < 0 ? x >>> -by : x << by;
    }

    private static int fold(Arguments arguments, int start, IntBinaryOperator operator) {
        int result = start;
        for (int i = 1; i <= arguments.count(); i++) {
            result = operator.applyAsInt(result, bits(arguments, i));
        }
        return result;
    }

    private static int fieldMask(Arguments arguments, int index) {
        int field = arguments.integer(index);
        int width = arguments.integer(index + 1, 1);
        arguments.check(field >= 0, index, "field cannot be negative");
        arguments.check(width > 0, index + 1, "width must be positive");
        if (width > Integer.SIZE - field) {
            throw arguments.error("trying to access non-existent bits");
        }
        return (-1 >>> (Integer.SIZE - width)) << field;
    }

    private static int bits(Arguments arguments, int index) {
        return (int) (long) (Math.rint(arguments.number(index)) % 0x1p32);
    }

    private static LuaValue unsigned(int bits) {
        return LuaValue.valueOf((double) Integer.toUnsignedLong(bits));
    }
}
