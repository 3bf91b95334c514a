package dev.vicinity.lua.vm;

import dev.vicinity.lua.value.Numbers;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import java.util.Arrays;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Lua 5.2's operators on values of any type. Each gives an outcome, in the sense of {@link Calls}. */
public final class Operators {
    private final FrameStack stack;
    private final Calls calls;
    private final Metatables metatables;

    Operators(FrameStack stack, Calls calls, Metatables metatables) {
        this.stack = stack;
        this.calls = calls;
        this.metatables = metatables;
    }

    Varargs arithmetic(LuaFrame frame, int opcode, int leftSlot, int rightSlot) {
        LuaValue left = frame.operand(leftSlot);
        LuaValue right = frame.operand(rightSlot);
        LuaValue x = Numerals.asNumber(left);
        LuaValue y = Numerals.asNumber(right);
        if (!x.isnil() && !y.isnil()) {
            return Numbers.of(Numbers.apply(opcode, Numbers.toDouble(x), Numbers.toDouble(y)));
        }
        LuaValue handler = metatables.handler(left, right, event(opcode));
        if (handler.isnil()) {
            throw attemptTo("perform arithmetic on", frame, x.isnil() ? leftSlot : rightSlot);
        }
        return calls.begin(handler, left, right);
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

    Varargs length(LuaFrame frame, int register) {
        LuaValue object = frame.registers[register];
        LuaValue handler = object instanceof LuaString ? LuaValue.NIL : metatables.handler(object, LuaValue.LEN);
        if (!handler.isnil()) {
            return calls.begin(handler, object, object);
        }
        if (object instanceof LuaTable || object instanceof LuaString) {
            return LuaValue.valueOf(object.rawlen());
        }
        throw attemptTo("get length of", frame, register);
    }

    /** For two tables that are not the same. */
    Varargs equal(LuaValue left, LuaValue right) {
        LuaValue handler = metatables.handler(left, LuaValue.EQ);
        return !handler.isnil() && handler.raweq(metatables.handler(right, LuaValue.EQ))
                ? calls.begin(handler, left, right)
                : LuaValue.FALSE;
    }

    /** Whether {@link #less} of these runs no Lua, so that its outcome may be read. */
    public static boolean haveOwnOrder(LuaValue left, LuaValue right) {
        return (left instanceof LuaNumber && right instanceof LuaNumber)
                || (left instanceof LuaString && right instanceof LuaString);
    }

    public Varargs less(LuaValue left, LuaValue right) {
        if (left instanceof LuaNumber && right instanceof LuaNumber) {
            return LuaValue.valueOf(left.todouble() < right.todouble());
        }
        if (left instanceof LuaString x && right instanceof LuaString y) {
            return LuaValue.valueOf(compare(x, y) < 0);
        }
        LuaValue handler = metatables.handler(left, right, LuaValue.LT);
        if (handler.isnil()) {
            throw cannotCompare(left, right);
        }
        return calls.begin(handler, left, right);
    }

    /** For operands that are not both numbers. */
    Varargs lessOrEqual(LuaValue left, LuaValue right) {
        if (left instanceof LuaString x && right instanceof LuaString y) {
            return LuaValue.valueOf(compare(x, y) <= 0);
        }
        LuaValue handler = metatables.handler(left, right, LuaValue.LE);
        if (!handler.isnil()) {
            return calls.begin(handler, left, right);
        }
        LuaValue opposite = metatables.handler(/* left= */ right, /* right= */ left, LuaValue.LT);
        if (opposite.isnil()) {
            throw cannotCompare(left, right);
        }
        calls.await(greater -> greater.arg1().not());
        return calls.begin(opposite, right, left);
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

    /**
     * Joins the last run of strings and numbers among these registers, or else the last two by their metamethod. The
     * frame notes where the result belongs. The operands are always temporaries.
     */
    Varargs concatenateLast(LuaFrame frame, int first, int last) {
        LuaValue[] registers = frame.registers;
        int from = last - 1;
        if (registers[from].isstring() && registers[last].isstring()) {
            while (from > first && registers[from - 1].isstring()) {
                from--;
            }
            frame.tailRegister = from;
            return join(registers, from, last);
        }
        LuaValue handler = metatables.handler(registers[from], registers[last], LuaValue.CONCAT);
        if (handler.isnil()) {
            throw attemptTo("concatenate", frame, registers[from].isstring() ? last : from);
        }
        frame.tailRegister = from;
        return calls.begin(handler, registers[from], registers[last]);
    }

    private static LuaString join(LuaValue[] values, int first, int last) {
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

    private Thrown attemptTo(String action, LuaFrame frame, int slot) {
        return stack.attemptTo(action, frame.operand(slot), VariableNames.of(frame, slot));
    }

    /** As {@code tostring}, which hands on whatever {@code __tostring} returns. */
    public Varargs tostring(LuaValue value) {
        LuaValue handler = metatables.handler(value, LuaValue.TOSTRING);
        if (handler.isnil()) {
            return plainText(value);
        }
        calls.await(shown -> shown.arg1().isstring() ? Numerals.asString(shown.arg1()) : shown.arg1());
        return calls.begin(handler, value);
    }

    /** As {@link #tostring}, but the result is always a string. */
    public Varargs text(LuaValue value) {
        calls.await(shown -> {
            if (shown instanceof LuaString) {
                return shown;
            }
            throw stack.error("'__tostring' must return a string");
        });
        return tostring(value);
    }

    /** The text of a value that has no {@code __tostring}. */
    public static LuaString plainText(LuaValue value) {
        return switch (value.type()) {
            case LuaValue.TSTRING, LuaValue.TNUMBER -> Numerals.asString(value);
            case LuaValue.TNIL -> LuaValue.valueOf("nil");
            case LuaValue.TBOOLEAN, LuaValue.TUSERDATA -> Utf8.encode(value.tojstring());
            default -> Utf8.encode(String.format("%s: 0x%08x", value.typename(), System.identityHashCode(value)));
        };
    }
}
