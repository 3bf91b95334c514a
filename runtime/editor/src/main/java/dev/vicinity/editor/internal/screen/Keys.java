package dev.vicinity.editor.internal.screen;

import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.inspector.internal.draw.Palette;
import java.util.List;

/** The keys, as they are shown. */
final class Keys {
    static final String BRIEF =
            "Right mouse + W A S D  fly   ·   Wheel  zoom   ·   Middle mouse  pan   ·   W  move   E  turn   R  scale   ·   F  fly to"
                    + "   ·   Ctrl-Z  undo   Ctrl-D  duplicate   Ctrl-S  save   ·   F1  all keys";

    private static final List<List<String>> ALL = List.of(
            List.of("Right mouse", "look around"),
            List.of("  with W A S D", "fly. Q and E go down and up"),
            List.of("Arrow keys", "fly level"),
            List.of("Wheel", "zoom to the pointer"),
            List.of("Middle mouse", "pan"),
            List.of("Alt + left mouse", "orbit"),
            List.of("Shift", "fly fast; select more"),
            List.of("Ctrl in a drag", "switch snapping"),
            List.of("W, E, R", "move, turn, scale"),
            List.of("F", "fly to the selection"),
            List.of("End", "drop to the ground"),
            List.of("Ctrl-D, Delete", "duplicate, delete"),
            List.of("Ctrl-Z, Ctrl-Y", "undo, redo"),
            List.of("Ctrl-S", "save"),
            List.of("Ctrl-F", "find"),
            List.of("M", "the partition"),
            List.of("F5", "play, stop"),
            List.of("Esc", "cancel; select nothing"));

    private Keys() {}

    static void list(Lines lines) {
        ALL.forEach(key -> lines.add(new Part.Text(106, key.get(0), Palette.TEXT, false), Part.label(0, key.get(1))));
    }
}
