package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.ScriptTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Lua 5.2's operators and metamethods. Strings have a metatable of this machine's own, not LuaJ's static one. */
public final class Operators {
    private final FrameStack stack;
    private final LuaTable stringMetatable = new ScriptTable();

    Operators(FrameStack stack) {
        this.stack = stack;
    }

    public LuaTable stringMetatable() {
        return stringMetatable;
    }

    public @Nullable LuaValue metatable(LuaValue value) {
        return value instanceof LuaString ? stringMetatable : value.getmetatable();
    }

    public LuaValue metamethod(LuaValue value, LuaString event) {
        LuaValue metatable = metatable(value);
        return metatable == null ? LuaValue.NIL : metatable.rawget(event);
    }

    LuaValue metamethod(LuaValue left, LuaValue right, LuaString event) {
        LuaValue handler = metamethod(left, event);
        return handler.isnil() ? metamethod(right, event) : handler;
    }

    boolean isCallable(LuaValue value) {
        return value instanceof LuaFunction || value.metatag(LuaValue.CALL).isfunction();
    }

    /** Null if the operands are not numbers and have no metamethod. */
    @Nullable
    LuaValue arithmetic(int opcode, LuaValue left, LuaValue right) {
        if (Numerals.asNumber(left) instanceof LuaNumber x && Numerals.asNumber(right) instanceof LuaNumber y) {
            return switch (opcode) {
                case Lua.OP_ADD -> x.add(y);
                case Lua.OP_SUB -> x.sub(y);
                case Lua.OP_MUL -> x.mul(y);
                case Lua.OP_DIV -> LuaValue.valueOf(x.todouble() / y.todouble());
                case Lua.OP_MOD -> x.mod(y);
                case Lua.OP_POW -> x.pow(y);
                default -> x.neg();
            };
        }
        LuaValue handler = metamethod(left, right, event(opcode));
        return handler.isnil() ? null : handler.call(left, right);
    }

    private static LuaString event(int opcode) {
        return switch (opcode) {
            case Lua.OP_ADD -> LuaValue.ADD;
            case Lua.OP_SUB -> LuaValue.SUB;
            case Lua.OP_MUL -> LuaValue.MUL;
            case Lua.OP_DIV -> LuaValue.DIV;
            case Lua.OP_MOD -> LuaValue.MOD;
            case Lua.OP_POW -> LuaValue.POW;
            default -> LuaValue.UNM;
        };
    }

    public boolean less(LuaValue left, LuaValue right) {
        if (left instanceof LuaNumber && right instanceof LuaNumber) {
            return left.todouble() < right.todouble();
        }
        if (left instanceof LuaString x && right instanceof LuaString y) {
            return compare(x, y) < 0;
        }
        LuaValue handler = metamethod(left, right, LuaValue.LT);
        if (handler.isnil()) {
            throw cannotCompare(left, right);
        }
        return handler.call(left, right).toboolean();
    }

    /** For operands that are not both numbers. */
    boolean lessOrEqual(LuaValue left, LuaValue right) {
        if (left instanceof LuaString x && right instanceof LuaString y) {
            return compare(x, y) <= 0;
        }
        LuaValue handler = metamethod(left, right, LuaValue.LE);
        if (!handler.isnil()) {
            return handler.call(left, right).toboolean();
        }
        LuaValue opposite = metamethod(/* left= */ right, /* right= */ left, LuaValue.LT);
        if (opposite.isnil()) {
            throw cannotCompare(left, right);
        }
        return !opposite.call(right, left).toboolean();
    }

    private Thrown cannotCompare(LuaValue left, LuaValue right) {
        return stack.error(
                left.type() == right.type()
                        ? "attempt to compare two " + left.typename() + " values"
                        : "attempt to compare " + left.typename() + " with " + right.typename());
    }

    /** By unsigned bytes, where LuaJ takes them as signed. */
    private static int compare(LuaString x, LuaString y) {
        return Arrays.compareUnsigned(
                x.m_bytes, x.m_offset, x.m_offset + x.m_length, y.m_bytes, y.m_offset, y.m_offset + y.m_length);
    }

    /** Joins the strings and numbers from {@code first} to {@code last}, overwriting the numbers with their text. */
    static LuaString join(LuaValue[] values, int first, int last) {
        long length = 0;
        for (int i = first; i <= last; i++) {
            values[i] = Numerals.asString(values[i]);
            length += values[i].rawlen();
        }
        byte[] joined = new byte[(int) Math.min(length, Integer.MAX_VALUE)];
        int end = 0;
        for (int i = first; i <= last; i++) {
            LuaString part = (LuaString) values[i];
            part.copyInto(0, joined, end, part.m_length);
            end += part.m_length;
        }
        return LuaString.valueUsing(joined);
    }

    /** As {@code tostring}, which hands on whatever {@code __tostring} returns. */
    public LuaValue tostring(LuaValue value) {
        LuaValue handler = metamethod(value, LuaValue.TOSTRING);
        LuaValue shown = handler.isnil() ? value : handler.call(value);
        if (shown.isstring()) {
            return Numerals.asString(shown);
        }
        if (!handler.isnil()) {
            return shown;
        }
        return Utf8.encode(
                switch (value.type()) {
                    case LuaValue.TNIL -> "nil";
                    case LuaValue.TBOOLEAN, LuaValue.TUSERDATA -> value.tojstring();
                    default -> String.format("%s: 0x%08x", value.typename(), System.identityHashCode(value));
                });
    }

    public LuaString text(LuaValue value) {
        if (tostring(value) instanceof LuaString text) {
            return text;
        }
        throw stack.error("'__tostring' must return a string");
    }
}
