package dev.vicinity.lua.vm;

import dev.vicinity.lua.compiler.Routine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists the Lua functions that are running. */
final class Traceback {
    private static final int INNERMOST_SHOWN = 12;
    private static final int OUTERMOST_SHOWN = 8;

    private Traceback() {}

    /** One line for each from this frame outwards, leaving out the middle of a deep stack. */
    static String from(@Nullable Frame innermost) {
        List<LuaFrame> frames = new ArrayList<>();
        for (Frame frame = innermost; frame != null; frame = frame.outer()) {
            if (frame instanceof LuaFrame lua) {
                frames.add(lua);
            }
        }
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < frames.size(); i++) {
            if (i < INNERMOST_SHOWN || i >= frames.size() - OUTERMOST_SHOWN) {
                lines.add("\t" + describe(frames.get(i)));
            } else if (i == INNERMOST_SHOWN) {
                lines.add("\t...");
            }
        }
        return String.join("\n", lines);
    }

    private static String describe(LuaFrame frame) {
        Routine routine = frame.routine;
        return routine.linedefined == 0
                ? frame.position() + "in main chunk"
                : frame.position() + "in function <" + routine.file + ":" + routine.linedefined + ">";
    }
}
