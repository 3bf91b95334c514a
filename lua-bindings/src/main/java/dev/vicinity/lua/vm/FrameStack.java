package dev.vicinity.lua.vm;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaValue;

/** The frames of the running Lua code, and where the error that is now unwinding them began. */
public final class FrameStack {
    static final int MAX_DEPTH = 20_000;

    Frame top = new Frame(null, null, 0);

    /** The innermost frame that the latest error left. */
    @Nullable
    Frame faulted;

    /** The frame that this error has come back to. */
    @Nullable
    Frame unwoundTo;

    /** While a message handler runs, the frame in which its error began. */
    @Nullable
    Frame handled;

    FrameStack() {}

    Frame push(@Nullable Routine routine) {
        if (top.depth >= MAX_DEPTH) {
            throw error("stack overflow");
        }
        top = new Frame(routine, top, top.depth + 1);
        return top;
    }

    void pop() {
        Frame left = top;
        if (left.routine == null || left.caller == null) {
            // A boundary is removed by the code that made it.
            return;
        }
        top = left.caller;
        int opcode = Lua.GET_OPCODE(left.routine.code[left.pc]);
        if (opcode != Lua.OP_RETURN && opcode != Lua.OP_TAILCALL) {
            if (left != unwoundTo) {
                faulted = left;
            }
            unwoundTo = top;
            left.release();
        }
    }

    /** An error with the position of the nearest Lua function. */
    public Thrown error(String message) {
        return Thrown.at(top, message);
    }

    /** An error with any value. A string gets the position of the function {@code level} calls out, if that is Lua. */
    public Thrown error(LuaValue value, int level) {
        Frame blamed = top;
        for (int i = 1; i < level && blamed != null; i++) {
            blamed = blamed.caller;
        }
        if (level > 0 && blamed != null && value.isstring()) {
            return new Thrown(Utf8.encode(blamed.position() + Utf8.decode(Numerals.asString(value))), top);
        }
        return new Thrown(value, top);
    }

    /** From {@code level} calls out. In a message handler, from where the error began. */
    public String traceback(int level) {
        if (handled != null) {
            return handled.traceback();
        }
        Frame from = top;
        for (int i = 1; i < level && from.caller != null; i++) {
            from = from.caller;
        }
        return from.traceback();
    }

    /** Whether the running Java function was called as {@code object:name()}. */
    public boolean isMethodCall(String name) {
        Routine routine = top.routine;
        if (routine == null) {
            return false;
        }
        int instruction = routine.code[top.pc];
        return Lua.GET_OPCODE(instruction) == Lua.OP_CALL
                && ("method '" + name + "'").equals(VariableNames.of(routine, top.pc, Lua.GETARG_A(instruction)));
    }
}
