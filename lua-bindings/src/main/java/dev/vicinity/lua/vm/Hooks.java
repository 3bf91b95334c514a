package dev.vicinity.lua.vm;

import java.util.Objects;
import org.luaj.vm2.LuaClosure;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.DebugLib;

/** What LuaJ's interpreter calls around each function and before each instruction. */
final class Hooks extends DebugLib {
    private final FrameStack stack;
    private final Watchdog watchdog;
    private final Mender mender;

    Hooks(FrameStack stack, Watchdog watchdog, Operators operators) {
        this.stack = stack;
        this.watchdog = watchdog;
        this.mender = new Mender(stack, watchdog, operators);
    }

    @Override
    public void onCall(LuaClosure closure, Varargs varargs, LuaValue[] registers) {
        Frame frame = stack.push((Routine) closure.p);
        frame.registers = registers;
        frame.upvalues = closure.upValues;
    }

    @Override
    public void onInstruction(int pc, Varargs results, int top) {
        Frame frame = stack.top;
        Routine routine = Objects.requireNonNull(frame.routine);
        frame.pc = pc;
        watchdog.charge(1);
        routine.code[pc] = mender.mend(frame, routine, routine.compiled[pc], top);
    }

    @Override
    public void onReturn() {
        stack.pop();
    }

    @Override
    public String traceback(int level) {
        return JavaFaults.TRACEBACK_MARK;
    }
}
