package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.ScriptTable;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/**
 * Looks at each instruction just before LuaJ runs it. Where LuaJ would differ from Lua 5.2, in its result or in the
 * wording of its error, this does the work itself and hands LuaJ an instruction that does nothing.
 */
final class Mender {
    private static final int DONE = jump(0);
    private static final int SKIP_NEXT = jump(1);

    /** What the watchdog is charged for an instruction that may take long. */
    private static final int SLOW = 100;

    private final FrameStack stack;
    private final Watchdog watchdog;
    private final Operators operators;
    private final Indexing indexing;

    Mender(FrameStack stack, Watchdog watchdog, Operators operators) {
        this.stack = stack;
        this.watchdog = watchdog;
        this.operators = operators;
        this.indexing = new Indexing(stack, operators);
    }

    /** The instruction that LuaJ is to run in place of {@code i}. An open list of values ends before {@code top}. */
    int mend(Frame frame, Routine routine, int i, int top) {
        return switch (Lua.GET_OPCODE(i)) {
            case Lua.OP_GETTABUP -> get(frame, routine, i, frame.upvalues[Lua.GETARG_B(i)].getValue());
            case Lua.OP_GETTABLE, Lua.OP_SELF -> get(frame, routine, i, frame.registers[Lua.GETARG_B(i)]);
            case Lua.OP_SETTABUP -> set(frame, routine, i, frame.upvalues[Lua.GETARG_A(i)].getValue());
            case Lua.OP_SETTABLE -> set(frame, routine, i, frame.registers[Lua.GETARG_A(i)]);
            case Lua.OP_ADD, Lua.OP_SUB, Lua.OP_MUL, Lua.OP_MOD, Lua.OP_POW ->
                onNumbers(frame, routine, i) ? i : arithmetic(frame, routine, i, Lua.GETARG_C(i));
            // LuaJ makes NaN / 0 an infinity.
            case Lua.OP_DIV -> arithmetic(frame, routine, i, Lua.GETARG_C(i));
            case Lua.OP_UNM -> arithmetic(frame, routine, i, Lua.GETARG_B(i));
            case Lua.OP_LT, Lua.OP_LE -> onNumbers(frame, routine, i) ? i : compare(frame, routine, i);
            case Lua.OP_LEN -> length(frame, routine, i);
            case Lua.OP_CONCAT -> concatenate(frame, routine, i);
            case Lua.OP_CALL, Lua.OP_TAILCALL -> call(frame, routine, i);
            case Lua.OP_TFORCALL -> iterate(frame, i);
            case Lua.OP_NEWTABLE -> newTable(frame, i);
            case Lua.OP_SETLIST -> setList(frame, routine, i, top);
            // LuaJ fails on a goto that closes upvalues in a function that makes no closures.
            case Lua.OP_JMP -> routine.p.length == 0 ? i & Lua.MASK_NOT_A : i;
            default -> i;
        };
    }

    private int get(Frame frame, Routine routine, int i, LuaValue object) {
        if (!indexing.allows(object, LuaValue.INDEX)) {
            throw cannotIndex(frame, routine, i, object, Lua.GETARG_B(i));
        }
        LuaValue found = indexing.get(object, operand(frame, routine, Lua.GETARG_C(i)));
        if (Lua.GET_OPCODE(i) == Lua.OP_SELF) {
            frame.registers[Lua.GETARG_A(i) + 1] = object;
        }
        return result(frame, i, found);
    }

    private int set(Frame frame, Routine routine, int i, LuaValue object) {
        if (!indexing.allows(object, LuaValue.NEWINDEX)) {
            throw cannotIndex(frame, routine, i, object, Lua.GETARG_A(i));
        }
        indexing.set(object, operand(frame, routine, Lua.GETARG_B(i)), operand(frame, routine, Lua.GETARG_C(i)));
        return DONE;
    }

    private Thrown cannotIndex(Frame frame, Routine routine, int i, LuaValue object, int slot) {
        int opcode = Lua.GET_OPCODE(i);
        return opcode == Lua.OP_GETTABUP || opcode == Lua.OP_SETTABUP
                ? attemptTo("index", object, VariableNames.ofUpvalue(routine, slot))
                : attemptTo("index", object, VariableNames.of(routine, frame.pc, slot));
    }

    private int arithmetic(Frame frame, Routine routine, int i, int rightSlot) {
        LuaValue left = operand(frame, routine, Lua.GETARG_B(i));
        LuaValue right = operand(frame, routine, rightSlot);
        LuaValue value = operators.arithmetic(Lua.GET_OPCODE(i), left, right);
        if (value != null) {
            return result(frame, i, value);
        }
        boolean blameLeft = Numerals.asNumber(left).isnil();
        String name = VariableNames.of(routine, frame.pc, blameLeft ? Lua.GETARG_B(i) : rightSlot);
        throw attemptTo("perform arithmetic on", blameLeft ? left : right, name);
    }

    private int compare(Frame frame, Routine routine, int i) {
        LuaValue left = operand(frame, routine, Lua.GETARG_B(i));
        LuaValue right = operand(frame, routine, Lua.GETARG_C(i));
        boolean holds =
                Lua.GET_OPCODE(i) == Lua.OP_LT ? operators.less(left, right) : operators.lessOrEqual(left, right);
        return holds == (Lua.GETARG_A(i) != 0) ? DONE : SKIP_NEXT;
    }

    private int length(Frame frame, Routine routine, int i) {
        LuaValue object = frame.registers[Lua.GETARG_B(i)];
        if (object instanceof LuaTable
                || object instanceof LuaString
                || !object.metatag(LuaValue.LEN).isnil()) {
            return i;
        }
        throw attemptTo("get length of", object, VariableNames.of(routine, frame.pc, Lua.GETARG_B(i)));
    }

    /** From the right, joining each run of strings and numbers at once. The operands are always temporaries. */
    private int concatenate(Frame frame, Routine routine, int i) {
        watchdog.charge(SLOW);
        LuaValue[] registers = frame.registers;
        int first = Lua.GETARG_B(i);
        int last = Lua.GETARG_C(i);
        while (last > first) {
            int from = last - 1;
            if (registers[from].isstring() && registers[last].isstring()) {
                while (from > first && registers[from - 1].isstring()) {
                    from--;
                }
                registers[from] = Operators.join(registers, from, last);
            } else {
                LuaValue handler = operators.metamethod(registers[from], registers[last], LuaValue.CONCAT);
                if (handler.isnil()) {
                    int blamed = registers[from].isstring() ? last : from;
                    throw attemptTo("concatenate", registers[blamed], VariableNames.of(routine, frame.pc, blamed));
                }
                registers[from] = handler.call(registers[from], registers[last]);
            }
            last = from;
        }
        return result(frame, i, registers[first]);
    }

    private int call(Frame frame, Routine routine, int i) {
        int a = Lua.GETARG_A(i);
        LuaValue callee = frame.registers[a];
        if (callee instanceof LuaClosure closure && closure.p.is_vararg == 0) {
            return i;
        }
        if (!operators.isCallable(callee)) {
            throw attemptTo("call", callee, VariableNames.of(routine, frame.pc, a));
        }
        boolean argumentsShareRegisters = Lua.GETARG_B(i) == 0 || Lua.GETARG_B(i) > 3;
        if (argumentsShareRegisters && Lua.GETARG_C(i) > 2) {
            frame.registers[a] = new CopyingCall(callee);
        }
        if (callee instanceof LuaClosure) {
            return i;
        }
        watchdog.charge(SLOW);
        // A tail call to Java becomes a plain call, so that an error in it still has this frame's line.
        return (i & Lua.MASK_NOT_OP) | Lua.OP_CALL;
    }

    private int iterate(Frame frame, int i) {
        LuaValue iterator = frame.registers[Lua.GETARG_A(i)];
        if (!operators.isCallable(iterator)) {
            throw attemptTo("call", iterator, null);
        }
        return i;
    }

    private static int newTable(Frame frame, int i) {
        return result(frame, i, new ScriptTable(sizeHint(Lua.GETARG_B(i)), sizeHint(Lua.GETARG_C(i))));
    }

    /** A constructor's sizes are compiled to a small float, with three bits of mantissa. */
    private static int sizeHint(int code) {
        return code < 8 ? code : (8 + (code & 7)) << ((code >> 3) - 1);
    }

    /** LuaJ makes no room for the values of a call or of {@code ...}, so a nil among them would cut {@code #} short. */
    private static int setList(Frame frame, Routine routine, int i, int top) {
        int a = Lua.GETARG_A(i);
        ScriptTable table = (ScriptTable) frame.registers[a];
        boolean batchFollows = Lua.GETARG_C(i) == 0;
        int after = ((batchFollows ? routine.compiled[frame.pc + 1] : Lua.GETARG_C(i)) - 1) * Lua.LFIELDS_PER_FLUSH;
        if (Lua.GETARG_B(i) == 0) {
            table.presize(after + top - a - 1);
            return i;
        }
        table.setItems(after, frame.registers, a + 1, Lua.GETARG_B(i));
        return batchFollows ? SKIP_NEXT : DONE;
    }

    private Thrown attemptTo(String action, LuaValue value, @Nullable String name) {
        String kind = "a " + value.typename() + " value";
        return stack.error("attempt to " + action + " " + (name == null ? kind : name + " (" + kind + ")"));
    }

    private static boolean onNumbers(Frame frame, Routine routine, int i) {
        return operand(frame, routine, Lua.GETARG_B(i)) instanceof LuaNumber
                && operand(frame, routine, Lua.GETARG_C(i)) instanceof LuaNumber;
    }

    private static LuaValue operand(Frame frame, Routine routine, int slot) {
        return Lua.ISK(slot) ? routine.k[Lua.INDEXK(slot)] : frame.registers[slot];
    }

    private static int result(Frame frame, int i, LuaValue value) {
        frame.registers[Lua.GETARG_A(i)] = value;
        return DONE;
    }

    private static int jump(int distance) {
        return Lua.OP_JMP | ((distance + Lua.MAXARG_sBx) << Lua.POS_Bx);
    }

    /** LuaJ passes arguments as a view of the registers into which it then writes the results, which may be those. */
    private static final class CopyingCall extends VarArgFunction {
        private final LuaValue callee;

        CopyingCall(LuaValue callee) {
            this.callee = callee;
        }

        @Override
        public Varargs invoke(Varargs arguments) {
            return callee.invoke(Machine.copyOf(arguments));
        }
    }
}
