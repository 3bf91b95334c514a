package dev.vicinity.lua.vm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.UpValue;

/** One running Lua function or, with no routine, a boundary at which Java catches errors. */
final class Frame {
    private static final UpValue[] NO_UPVALUES = {};
    private static final int INNERMOST_SHOWN = 12;
    private static final int OUTERMOST_SHOWN = 8;

    final @Nullable Routine routine;
    final int depth;

    @Nullable
    Frame caller;

    LuaValue[] registers = LuaValue.NOVALS;
    UpValue[] upvalues = NO_UPVALUES;
    int pc;

    Frame(@Nullable Routine routine, @Nullable Frame caller, int depth) {
        this.routine = routine;
        this.caller = caller;
        this.depth = depth;
    }

    /** Lets go of the values, for a frame that is kept only to say where an error came from. */
    void release() {
        registers = LuaValue.NOVALS;
        upvalues = NO_UPVALUES;
    }

    /** Clears the registers above a call that is under way, whose leftovers would keep garbage alive. */
    void clearTemporaries() {
        int call = routine == null ? 0 : routine.code[pc];
        if (Lua.GET_OPCODE(call) == Lua.OP_CALL && Lua.GETARG_B(call) > 0) {
            int inUse = Math.min(registers.length, Lua.GETARG_A(call) + Lua.GETARG_B(call));
            Arrays.fill(registers, inUse, registers.length, LuaValue.NIL);
        }
    }

    /** {@code "file:line: "}, or nothing at a boundary. */
    String position() {
        return routine == null ? "" : routine.file + ":" + routine.lineinfo[pc] + ": ";
    }

    /** The position of the nearest Lua function, or nothing if there is none. */
    String nearestPosition() {
        Frame frame = this;
        while (frame.routine == null && frame.caller != null) {
            frame = frame.caller;
        }
        return frame.position();
    }

    /** One line for each Lua function from here outwards, leaving out the middle of a deep stack. */
    String traceback() {
        List<Frame> frames = new ArrayList<>();
        for (Frame frame = this; frame != null; frame = frame.caller) {
            if (frame.routine != null) {
                frames.add(frame);
            }
        }
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < frames.size(); i++) {
            if (i < INNERMOST_SHOWN || i >= frames.size() - OUTERMOST_SHOWN) {
                lines.add("\t" + frames.get(i).describe());
            } else if (i == INNERMOST_SHOWN) {
                lines.add("\t...");
            }
        }
        return String.join("\n", lines);
    }

    private String describe() {
        return routine == null || routine.linedefined == 0
                ? position() + "in main chunk"
                : position() + "in function <" + routine.file + ":" + routine.linedefined + ">";
    }
}
