package dev.vicinity.lua.vm;

import dev.vicinity.lua.compiler.Routine;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.Numbers;
import dev.vicinity.lua.value.Values;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaFunction;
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
    private static final int CALL_AND_RESULTS = Lua.MASK_OP | Lua.MASK_C;
    private static final int CALL_FOR_ONE_RESULT = Lua.OP_CALL | 2 << Lua.POS_C;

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
        int[] places = frame.routine.places;
        LuaValue[] k = frame.routine.k;
        LuaValue[] r = frame.registers;
        while (true) {
            frame.pc = pc;
            int i = code[pc++];
            // Spelt out, since Java counts each call of even the smallest method until it has optimised the caller.
            int opcode = i & Lua.MAX_OP;
            int a = (i >>> Lua.POS_A) & Lua.MAXARG_A;
            int b = i >>> Lua.POS_B;
            int c = (i >>> Lua.POS_C) & Lua.MAXARG_C;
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
                    LuaValue key = c >= Lua.BITRK ? k[c - Lua.BITRK] : r[c];
                    if (opcode == Lua.OP_SELF) {
                        r[a + 1] = object;
                    }
                    LuaValue value = object.getClass() == ScriptTable.class
                            ? ((ScriptTable) object).valueAt(places[pc - 1], key)
                            : null;
                    if (value == null && (value = Indexing.getFromTables(object, key, places, pc - 1)) == null) {
                        return indexing.get(object, key);
                    }
                    r[a] = value;
                }
                case Lua.OP_SETTABUP, Lua.OP_SETTABLE -> {
                    LuaValue object = opcode == Lua.OP_SETTABUP ? frame.upvalues[a].getValue() : r[a];
                    LuaValue key = b >= Lua.BITRK ? k[b - Lua.BITRK] : r[b];
                    LuaValue value = c >= Lua.BITRK ? k[c - Lua.BITRK] : r[c];
                    if (!Indexing.setInTable(object, key, value)) {
                        return indexing.set(object, key, value);
                    }
                }
                case Lua.OP_NEWTABLE -> r[a] = new ScriptTable(sizeHint(b), sizeHint(c));
                case Lua.OP_SETLIST -> setItems(frame, a, b, c == 0 ? code[pc++] : c);
                case Lua.OP_ADD, Lua.OP_SUB, Lua.OP_MUL, Lua.OP_DIV, Lua.OP_MOD, Lua.OP_POW -> {
                    LuaValue left = b >= Lua.BITRK ? k[b - Lua.BITRK] : r[b];
                    LuaValue right = c >= Lua.BITRK ? k[c - Lua.BITRK] : r[c];
                    if (!(left instanceof LuaNumber && right instanceof LuaNumber)) {
                        return operators.arithmetic(frame, opcode, b, c);
                    }
                    r[a] = Numbers.of(Numbers.apply(opcode, Numbers.toDouble(left), Numbers.toDouble(right)));
                }
                case Lua.OP_UNM -> {
                    if (!(r[b] instanceof LuaNumber x)) {
                        return operators.arithmetic(frame, opcode, b, b);
                    }
                    r[a] = Numbers.of(-Numbers.toDouble(x));
                }
                case Lua.OP_NOT -> r[a] = LuaValue.valueOf(!isTrue(r[b]));
                case Lua.OP_LEN -> {
                    if (r[b].getClass() != ScriptTable.class || r[b].getmetatable() != null) {
                        return operators.length(frame, b);
                    }
                    r[a] = LuaValue.valueOf(r[b].rawlen());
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
                case Lua.OP_CALL, Lua.OP_TAILCALL -> {
                    if (r[a] instanceof NumberFunction function && tryCall(function, frame, a, b - 1, c - 1)) {
                        continue;
                    }
                    return opcode == Lua.OP_CALL ? call(frame, a, b - 1) : tailCall(frame, a, b - 1);
                }
                case Lua.OP_RETURN -> {
                    return leave(frame, a, b - 1);
                }
                case Lua.OP_FORPREP -> {
                    NumericLoops.prepare(r, a, stack);
                    pc += jump(i);
                }
                case Lua.OP_FORLOOP -> pc += NumericLoops.advance(r, a) ? jump(i) : 0;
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

    /** False if it has done nothing. */
    private boolean tryCall(NumberFunction function, LuaFrame frame, int register, int count, int wanted) {
        LuaValue[] from = frame.registers;
        for (int i = 1; i <= count; i++) {
            if (!(from[register + i] instanceof LuaNumber)) {
                return false;
            }
        }
        watchdog.charge(Calls.LUA_WORK);
        LuaValue result = count < 0 ? null : function.applyTo(from, register + 1, count);
        if (result != null) {
            frame.store(register, wanted, result);
        }
        return result != null;
    }

    /** Returns from a function. Most often one value goes to a Lua function that wants one, and is put there at once. */
    private Varargs leave(LuaFrame frame, int register, int count) {
        if (count == 1 && frame.caller instanceof LuaFrame caller) {
            int call = caller.routine.code[caller.pc];
            if ((call & CALL_AND_RESULTS) == CALL_FOR_ONE_RESULT) {
                LuaValue result = frame.registers[register];
                leave(frame);
                caller.registers[Lua.GETARG_A(call)] = result;
                caller.pc++;
                return Calls.ENTERED;
            }
        }
        Varargs results = frame.list(register, count);
        leave(frame);
        return results;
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
