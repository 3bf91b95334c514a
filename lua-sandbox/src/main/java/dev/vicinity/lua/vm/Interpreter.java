package dev.vicinity.lua.vm;

import dev.vicinity.lua.compiler.Routine;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.Numbers;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Values;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaNil;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Upvaldesc;
import org.luaj.vm2.Varargs;

/**
 * Runs Lua 5.2's instructions. One that may call a function gives its outcome (see {@link Calls}) to {@link #runTo},
 * which comes back to finish it when the results are there.
 */
final class Interpreter {
    private final Machine machine;
    private final FrameStack stack;
    private final Watchdog watchdog;
    private final Calls calls;
    private final Operators operators;
    private final Indexing indexing;

    Interpreter(Machine machine) {
        this.machine = machine;
        stack = machine.stack();
        watchdog = machine.watchdog();
        calls = machine.calls();
        operators = machine.operators();
        indexing = machine.indexing();
    }

    /** Gives each outcome to the frame that is on top, until there are results for {@code bottom}. */
    @SuppressWarnings("ReferenceEquality") // Frames, and the sign for one that is ready to run, are known by identity.
    Varargs runTo(Frame bottom, Varargs outcome) {
        while (stack.top != bottom) {
            if (stack.top instanceof LuaFrame frame) {
                outcome = outcome == Calls.ENTERED ? execute(frame) : finish(frame, outcome);
            } else {
                Frame.Waiting waiting = (Frame.Waiting) stack.top;
                stack.pop();
                outcome = waiting.onResults.apply(outcome);
            }
        }
        return outcome;
    }

    /** Ends the instruction that waited for these results. It returns before the next, so as not to keep them alive. */
    private Varargs finish(LuaFrame frame, Varargs results) {
        watchdog.charge(1);
        int i = frame.instruction();
        int a = Lua.GETARG_A(i);
        int next = frame.pc + 1;
        switch (Lua.GET_OPCODE(i)) {
            case Lua.OP_CALL, Lua.OP_TAILCALL -> frame.store(a, Lua.GETARG_C(i) - 1, results);
            case Lua.OP_TFORCALL -> frame.store(a + 3, Lua.GETARG_C(i), results);
            case Lua.OP_SETTABUP, Lua.OP_SETTABLE -> {}
            case Lua.OP_EQ, Lua.OP_LT, Lua.OP_LE -> next += skipUnless(isTrue(results.arg1()), a);
            case Lua.OP_CONCAT -> {
                if (frame.tailRegister > Lua.GETARG_B(i)) {
                    frame.registers[frame.tailRegister] = results.arg1();
                    return operators.concatenateLast(frame, Lua.GETARG_B(i), frame.tailRegister);
                }
                frame.registers[a] = results.arg1();
            }
            default -> frame.registers[a] = results.arg1();
        }
        frame.pc = next;
        return Calls.ENTERED;
    }

    /** Runs up to an instruction that has an outcome. Java compiles no method of over 8,000 bytes. */
    private Varargs execute(LuaFrame frame) {
        int pc = frame.pc;
        int[] code = frame.routine.code;
        LuaValue[] k = frame.routine.k;
        LuaValue[] r = frame.registers;
        while (true) {
            frame.pc = pc;
            int i = code[pc++];
            int opcode = Lua.GET_OPCODE(i);
            int a = Lua.GETARG_A(i);
            int b = Lua.GETARG_B(i);
            int c = Lua.GETARG_C(i);
            switch (opcode) {
                case Lua.OP_MOVE -> r[a] = r[b];
                case Lua.OP_LOADK -> r[a] = k[Lua.GETARG_Bx(i)];
                case Lua.OP_LOADBOOL -> {
                    r[a] = LuaValue.valueOf(b != 0);
                    pc += c;
                }
                case Lua.OP_LOADNIL -> frame.store(a, b + 1, LuaValue.NONE);
                case Lua.OP_GETUPVAL -> r[a] = frame.upvalues[b].getValue();
                case Lua.OP_SETUPVAL -> frame.upvalues[b].setValue(r[a]);
                case Lua.OP_GETTABUP, Lua.OP_GETTABLE, Lua.OP_SELF -> {
                    LuaValue object = opcode == Lua.OP_GETTABUP ? frame.upvalues[b].getValue() : r[b];
                    LuaValue key = operand(r, k, c);
                    if (opcode == Lua.OP_SELF) {
                        r[a + 1] = object;
                    }
                    LuaValue value = Indexing.getFromTables(object, key);
                    if (value == null) {
                        return indexing.get(object, key);
                    }
                    r[a] = value;
                }
                case Lua.OP_SETTABUP, Lua.OP_SETTABLE -> {
                    LuaValue object = opcode == Lua.OP_SETTABUP ? frame.upvalues[a].getValue() : r[a];
                    LuaValue key = operand(r, k, b);
                    if (!Indexing.setInTable(object, key, operand(r, k, c))) {
                        return indexing.set(object, key, operand(r, k, c));
                    }
                }
                case Lua.OP_NEWTABLE -> r[a] = new ScriptTable(sizeHint(b), sizeHint(c));
                case Lua.OP_SETLIST -> setItems(frame, a, b, c == 0 ? code[pc++] : c);
                case Lua.OP_ADD, Lua.OP_SUB, Lua.OP_MUL, Lua.OP_DIV, Lua.OP_MOD, Lua.OP_POW -> {
                    if (!(operand(r, k, b) instanceof LuaNumber x && operand(r, k, c) instanceof LuaNumber y)) {
                        return operators.arithmetic(frame, opcode, b, c);
                    }
                    r[a] = Numbers.of(Numbers.apply(opcode, Numbers.toDouble(x), Numbers.toDouble(y)));
                }
                case Lua.OP_UNM -> {
                    if (!(r[b] instanceof LuaNumber x)) {
                        return operators.arithmetic(frame, opcode, b, b);
                    }
                    r[a] = Numbers.of(-Numbers.toDouble(x));
                }
                case Lua.OP_NOT -> r[a] = LuaValue.valueOf(!isTrue(r[b]));
                case Lua.OP_LEN -> {
                    return operators.length(frame, b);
                }
                case Lua.OP_CONCAT -> {
                    watchdog.charge(Calls.JAVA_WORK);
                    return operators.concatenateLast(frame, b, c);
                }
                case Lua.OP_JMP -> {
                    if (a > 0) {
                        frame.closeFrom(a - 1);
                    }
                    pc += jump(i);
                }
                case Lua.OP_EQ -> {
                    LuaValue x = operand(r, k, b);
                    LuaValue y = operand(r, k, c);
                    boolean same = x.raweq(y);
                    if (!same && x instanceof ScriptTable && y instanceof ScriptTable) {
                        return operators.equal(x, y);
                    }
                    pc += skipUnless(same, a);
                }
                case Lua.OP_LT, Lua.OP_LE -> {
                    LuaValue left = operand(r, k, b);
                    LuaValue right = operand(r, k, c);
                    if (!(left instanceof LuaNumber && right instanceof LuaNumber)) {
                        return opcode == Lua.OP_LT ? operators.less(left, right) : operators.lessOrEqual(left, right);
                    }
                    double x = Numbers.toDouble(left);
                    double y = Numbers.toDouble(right);
                    pc += skipUnless(opcode == Lua.OP_LT ? x < y : x <= y, a);
                }
                case Lua.OP_TEST -> pc += skipUnless(isTrue(r[a]), c);
                case Lua.OP_TESTSET -> {
                    if (isTrue(r[b]) == (c != 0)) {
                        r[a] = r[b];
                    } else {
                        pc++;
                    }
                }
                case Lua.OP_CALL -> {
                    return call(frame, a, b - 1);
                }
                case Lua.OP_TAILCALL -> {
                    return tailCall(frame, a, b - 1);
                }
                case Lua.OP_RETURN -> {
                    Varargs results = frame.list(a, b - 1);
                    leave(frame);
                    return results;
                }
                case Lua.OP_FORPREP -> {
                    prepareLoop(r, a);
                    pc += jump(i);
                }
                case Lua.OP_FORLOOP -> pc += advanceLoop(r, a) ? jump(i) : 0;
                case Lua.OP_TFORCALL -> {
                    if (!(r[a] instanceof TableIterator iterator && r[a + 1] instanceof ScriptTable table)) {
                        return calls.begin(r[a], r[a + 1], r[a + 2]);
                    }
                    frame.store(a + 3, c, iterator.step(table, r[a + 2]));
                }
                case Lua.OP_TFORLOOP -> {
                    if (!(r[a + 1] instanceof LuaNil)) {
                        r[a] = r[a + 1];
                        pc += jump(i);
                    }
                }
                case Lua.OP_CLOSURE -> r[a] = closure(frame, (Routine) frame.routine.p[Lua.GETARG_Bx(i)]);
                case Lua.OP_VARARG -> frame.store(a, b - 1, frame.varargs);
                default -> throw new IllegalStateException("unknown instruction " + opcode);
            }
        }
    }

    private static LuaValue operand(LuaValue[] registers, LuaValue[] constants, int slot) {
        return Lua.ISK(slot) ? constants[Lua.INDEXK(slot)] : registers[slot];
    }

    private static boolean isTrue(LuaValue value) {
        return value instanceof LuaBoolean flag ? flag.v : !(value instanceof LuaNil);
    }

    /** A test is followed by a jump, which is taken if the test comes out as its operand says. */
    private static int skipUnless(boolean holds, int expected) {
        return holds == (expected != 0) ? 0 : 1;
    }

    /** The distance. Every loop jumps back, and pays here for its length. */
    private int jump(int instruction) {
        int distance = Lua.GETARG_sBx(instruction);
        if (distance < 0) {
            watchdog.charge(-distance);
        }
        return distance;
    }

    /** A negative count of arguments stands for a list that ends in the frame's tail. */
    private Varargs call(LuaFrame frame, int register, int count) {
        LuaValue[] from = frame.registers;
        if (count >= 0 && from[register] instanceof Closure closure && closure.routine.is_vararg == 0) {
            watchdog.charge(Calls.LUA_WORK);
            LuaValue[] parameters = stack.push(closure).registers;
            for (int i = 0; i < closure.routine.numparams; i++) {
                parameters[i] = i < count ? from[register + 1 + i] : LuaValue.NIL;
            }
            return Calls.ENTERED;
        }
        return from[register] instanceof LuaFunction function
                ? calls.begin(function, frame.list(register + 1, count))
                : calls.begin(callHandler(frame, register), frame.list(register, count < 0 ? count : count + 1));
    }

    /** One to Java stays a plain call, so that an error in it still has this frame's line. */
    private Varargs tailCall(LuaFrame frame, int register, int count) {
        boolean direct = frame.registers[register] instanceof LuaFunction;
        if (!((direct ? frame.registers[register] : callHandler(frame, register)) instanceof Closure closure)) {
            return call(frame, register, count);
        }
        watchdog.charge(Calls.LUA_WORK);
        Varargs arguments =
                direct ? frame.list(register + 1, count) : frame.list(register, count < 0 ? count : count + 1);
        leave(frame);
        return calls.enter(closure, arguments);
    }

    private LuaValue callHandler(LuaFrame frame, int register) {
        LuaValue callee = frame.registers[register];
        LuaValue handler = machine.metatables().handler(callee, LuaValue.CALL);
        if (!handler.isfunction()) {
            throw stack.attemptTo("call", callee, VariableNames.of(frame, register));
        }
        return handler;
    }

    private void leave(LuaFrame frame) {
        frame.closeFrom(0);
        stack.pop();
    }

    private Closure closure(LuaFrame frame, Routine routine) {
        UpValue[] upvalues = new UpValue[routine.upvalues.length];
        for (int i = 0; i < upvalues.length; i++) {
            Upvaldesc variable = routine.upvalues[i];
            upvalues[i] = variable.instack ? frame.capture(variable.idx) : frame.upvalues[variable.idx];
        }
        return new Closure(machine, routine, upvalues);
    }

    /** The registers from {@code a} on hold the counter, the limit, the step and the script's variable. */
    private void prepareLoop(LuaValue[] r, int a) {
        double start = Numbers.toDouble(loopNumber(r[a], "initial value"));
        r[a + 1] = loopNumber(r[a + 1], "limit");
        r[a + 2] = loopNumber(r[a + 2], "step");
        r[a] = Numbers.of(start - Numbers.toDouble(r[a + 2]));
    }

    private LuaValue loopNumber(LuaValue value, String role) {
        LuaValue number = Numerals.asNumber(value);
        if (number.isnil()) {
            throw stack.error("'for' " + role + " must be a number");
        }
        return number;
    }

    private static boolean advanceLoop(LuaValue[] r, int a) {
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

    /** A constructor's sizes are compiled to a small float, with three bits of mantissa. */
    private static int sizeHint(int code) {
        return code < 8 ? code : (8 + (code & 7)) << ((code >> 3) - 1);
    }

    /** Stores one batch of a constructor's items, which follow the table. A count of 0 is up to the tail. */
    private static void setItems(LuaFrame frame, int register, int count, int batch) {
        ScriptTable table = (ScriptTable) frame.registers[register];
        int after = (batch - 1) * Lua.LFIELDS_PER_FLUSH;
        if (count > 0) {
            table.setItems(after, frame.registers, register + 1, count);
        } else {
            LuaValue[] items = Values.join(frame.registers, register + 1, frame.tailRegister, frame.tail);
            frame.tail = LuaValue.NONE;
            table.setItems(after, items, 0, items.length);
        }
    }
}
