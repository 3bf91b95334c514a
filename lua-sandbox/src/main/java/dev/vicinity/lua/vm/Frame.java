package dev.vicinity.lua.vm;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Varargs;

/** One call that is under way. Frames are on the heap, so a suspended coroutine is only a chain of them. */
abstract sealed class Frame permits LuaFrame, Frame.Waiting {
    final int depth;

    @Nullable
    Frame caller;

    Frame(@Nullable Frame caller, int depth) {
        this.caller = caller;
        this.depth = depth;
    }

    /** {@code "file:line: "}, or nothing if this is not Lua. */
    String position() {
        return "";
    }

    /** The next frame outwards, as a script sees it. */
    @Nullable
    Frame outer() {
        return caller;
    }

    /** The position of the nearest Lua function, or nothing if there is none. */
    final String nearestPosition() {
        for (Frame frame = this; frame != null; frame = frame.caller) {
            if (frame instanceof LuaFrame) {
                return frame.position();
            }
        }
        return "";
    }

    /** Java code that waits for the call above it. */
    static final class Waiting extends Frame {
        final UnaryOperator<Varargs> onResults;

        /** Null if errors pass this frame by. */
        final @Nullable Function<Thrown, Varargs> onError;

        /** Under a message handler, where its error began. */
        @Nullable
        Frame errorOrigin;

        Waiting(
                @Nullable Frame caller,
                int depth,
                UnaryOperator<Varargs> onResults,
                @Nullable Function<Thrown, Varargs> onError) {
            super(caller, depth);
            this.onResults = onResults;
            this.onError = onError;
        }

        @Override
        @Nullable
        Frame outer() {
            return errorOrigin == null ? caller : errorOrigin;
        }
    }
}
