package dev.vicinity.lua.vm;

import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The frames of the running coroutine and of those that resumed it, and errors that name them. */
public final class FrameStack {
    private static final int MAX_DEPTH = 200_000;

    Frame top = new Frame.Waiting(null, 0, UnaryOperator.identity(), null);

    FrameStack() {}

    /** Its parameters are still to be set. */
    LuaFrame push(Closure closure) {
        requireRoom();
        LuaFrame frame = new LuaFrame(closure, top);
        top = frame;
        return frame;
    }

    Frame.Waiting push(UnaryOperator<Varargs> onResults, @Nullable Function<Thrown, Varargs> onError) {
        requireRoom();
        Frame.Waiting frame = new Frame.Waiting(top, top.depth + 1, onResults, onError);
        top = frame;
        return frame;
    }

    private void requireRoom() {
        if (top.depth >= MAX_DEPTH) {
            throw error("stack overflow");
        }
    }

    void pop() {
        top = Objects.requireNonNull(top.caller);
    }

    /** Pops frames up to and including the first that catches errors, and gives that one. */
    Frame.Waiting unwind() {
        while (true) {
            Frame frame = top;
            pop();
            if (frame instanceof LuaFrame lua) {
                lua.release();
            } else if (frame instanceof Frame.Waiting waiting && waiting.onError != null) {
                return waiting;
            }
        }
    }

    /** Whether a call that {@link Calls#await} gave this to is under way, and not suspended. */
    public boolean isAwaiting(UnaryOperator<Varargs> onResults) {
        for (Frame frame = top; frame != null; frame = frame.caller) {
            if (frame instanceof Frame.Waiting waiting && waiting.onResults.equals(onResults)) {
                return true;
            }
        }
        return false;
    }

    /** An error with the position of the nearest Lua function. */
    public Thrown error(String message) {
        return Thrown.at(top, message);
    }

    /** An error with any value. A string gets the position of the function {@code level} calls out, if that is Lua. */
    public Thrown error(LuaValue value, int level) {
        Frame blamed = atLevel(level);
        if (level > 0 && blamed != null && value.isstring()) {
            return new Thrown(Utf8.encode(blamed.position() + Utf8.decode(Numerals.asString(value))), top);
        }
        return new Thrown(value, top);
    }

    /** As {@code attempt to call local 'f' (a nil value)}. */
    Thrown attemptTo(String action, LuaValue value, @Nullable String name) {
        String kind = "a " + value.typename() + " value";
        return error("attempt to " + action + " " + (name == null ? kind : name + " (" + kind + ")"));
    }

    /** From {@code level} calls out. Outside a message handler come the frames in which its error began. */
    public String traceback(int level) {
        return Traceback.from(atLevel(level));
    }

    private @Nullable Frame atLevel(int level) {
        Frame frame = top;
        for (int i = 1; i < level && frame != null; i++) {
            frame = frame.outer();
            if (frame instanceof Frame.Waiting waiting && waiting.errorOrigin != null) {
                frame = waiting.errorOrigin;
            }
        }
        return frame;
    }

    /**
     * Whether what is being read is the {@code a.b} of {@code a.b.c = d} or the {@code f()} of {@code f().c = d}, and so goes
     * nowhere else. At any depth, the {@code f()} of {@code f().b.c = d} counts too.
     */
    public boolean isReadingToAssignInto(boolean atAnyDepth) {
        return top instanceof LuaFrame frame && VariableNames.isReadToAssignInto(frame.routine, frame.pc, atAnyDepth);
    }

    /** Whether the running Java function was called as {@code object:name()}. */
    public boolean isMethodCall(String name) {
        return top instanceof LuaFrame frame
                && frame.isCalling()
                && ("method '" + name + "'").equals(VariableNames.of(frame, Lua.GETARG_A(frame.instruction())));
    }
}
