package dev.vicinity.lua.vm;

import dev.vicinity.lua.compiler.Routine;
import dev.vicinity.lua.value.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;
import org.luaj.vm2.Varargs;

/** One running Lua function. */
final class LuaFrame extends Frame {
    private static final UpValue[] NO_UPVALUES = {};

    final Routine routine;
    LuaValue[] registers;
    UpValue[] upvalues;

    /** The value of {@code ...}. */
    Varargs varargs = LuaValue.NONE;

    /** The instruction that is running, or waiting for a call. */
    int pc;

    /** The register that stands for {@link #tail}. While {@code ..} waits for a metamethod, the one for its result. */
    int tailRegister;

    /** All the values of a call or of {@code ...}, until the next instruction uses them to end a list. */
    Varargs tail = LuaValue.NONE;

    /** By register, the locals that closures share with this frame. */
    private @Nullable UpValue[] captured = NO_UPVALUES;

    LuaFrame(Closure closure, Frame caller) {
        super(caller, caller.depth + 1);
        routine = closure.routine;
        upvalues = closure.upvalues;
        registers = new LuaValue[routine.maxstacksize];
    }

    int instruction() {
        return routine.code[pc];
    }

    /** An operand that is either a register or a constant. */
    LuaValue operand(int slot) {
        return Lua.ISK(slot) ? routine.k[Lua.INDEXK(slot)] : registers[slot];
    }

    /** {@code count} registers from {@code first} on. If that is negative, all up to the tail, and the tail. */
    Varargs list(int first, int count) {
        if (count >= 0) {
            return Values.copy(registers, first, count);
        }
        Varargs last = tail;
        tail = LuaValue.NONE;
        return first == tailRegister ? last : LuaValue.varargsOf(Values.join(registers, first, tailRegister, last));
    }

    /** Fills {@code count} registers from {@code first} on. If that is negative, the values become the tail. */
    void store(int first, int count, Varargs values) {
        if (count == 1) {
            registers[first] = values.arg1();
        } else if (count < 0) {
            tail = values;
            tailRegister = first;
        } else {
            for (int i = 0; i < count; i++) {
                registers[first + i] = values.arg(i + 1);
            }
        }
    }

    UpValue capture(int register) {
        if (captured.length == 0) {
            captured = new UpValue[registers.length];
        }
        UpValue variable = captured[register];
        if (variable == null) {
            variable = new UpValue(registers, register);
            captured[register] = variable;
        }
        return variable;
    }

    /** Ends the scope of the locals from this register on, so that closures keep them to themselves. */
    void closeFrom(int register) {
        for (int i = register; i < captured.length; i++) {
            UpValue variable = captured[i];
            if (variable != null) {
                variable.close();
                captured[i] = null;
            }
        }
    }

    /** Lets go of the values, for a frame that is kept only to say where an error came from. */
    void release() {
        closeFrom(0);
        registers = LuaValue.NOVALS;
        upvalues = NO_UPVALUES;
        varargs = LuaValue.NONE;
        tail = LuaValue.NONE;
    }

    boolean isCalling() {
        int opcode = Lua.GET_OPCODE(instruction());
        return opcode == Lua.OP_CALL || opcode == Lua.OP_TAILCALL;
    }

    boolean isCallingWithFixedCount() {
        return isCalling() && Lua.GETARG_B(instruction()) != 0;
    }

    /** Clears the registers above a call that is under way, whose leftovers would keep garbage alive. */
    void clearTemporaries() {
        if (isCalling()) {
            int inUse = Lua.GETARG_A(instruction()) + 1;
            Arrays.fill(registers, inUse, registers.length, LuaValue.NIL);
        }
    }

    @Override
    String position() {
        return routine.file + ":" + routine.lineinfo[pc] + ": ";
    }
}
