package dev.vicinity.editor.internal.screen;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.page.Popups;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.editor.internal.tool.Options;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.widget.Chip;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The lines along the top and the bottom of the window. */
final class Bars {
    private static final long NANOS_A_MESSAGE_IS_FRESH = 8_000_000_000L;

    private final Desk desk;
    private final Editor editor;
    private final Popups popups;
    private long messages;
    private long lastMessageAt;

    Bars(Desk desk, Popups popups) {
        this.desk = desk;
        this.popups = popups;
        editor = desk.editor;
    }

    List<Part> top() {
        Options options = desk.tools.options;
        int unsaved = editor.map.document.unsavedCount();
        boolean isPlaying = editor.playtest.isRunning();
        return List.of(
                new Part.Button(52, "Save", unsaved == 0 ? Chip.Look.IDLE : Chip.Look.LIT, editor.saving::save),
                new Part.Button(52, "Undo", editor.canUndo() ? Chip.Look.PLAIN : Chip.Look.IDLE, desk.tools::undo),
                new Part.Button(52, "Redo", editor.canRedo() ? Chip.Look.PLAIN : Chip.Look.IDLE, editor::redo),
                new Part.Text(
                        0,
                        unsaved == 0 ? " All saved" : " " + Messages.counted(unsaved, "change", "changes") + " unsaved",
                        unsaved == 0 ? Palette.SUBDUED : Palette.AMBER,
                        false),
                handles("Move", Options.Handles.MOVE),
                handles("Turn", Options.Handles.TURN),
                handles("Scale", Options.Handles.SCALE),
                Part.label(56, "  Snap to"),
                Part.toggle(
                        46,
                        "Grid",
                        options.snapsToGrid,
                        () -> options.snapsToGrid = told(!options.snapsToGrid, "the grid")),
                Part.number(42, options.gridMetres, to -> options.gridMetres = Numbers.within(to, 0.001, 10_000)),
                Part.toggle(
                        58,
                        "Angles",
                        options.snapsToAngles,
                        () -> options.snapsToAngles = told(!options.snapsToAngles, "angles")),
                Part.number(42, options.angleDegrees, to -> options.angleDegrees = Numbers.within(to, 0.1, 180)),
                Part.toggle(
                        62,
                        "Ground",
                        options.snapsToGround,
                        () -> options.snapsToGround = told(!options.snapsToGround, "the ground")),
                Part.gap(10),
                Part.toggle(72, "Partition", desk.showsPartition, desk::togglePartition),
                new Part.Button(
                        56,
                        isPlaying ? "Stop" : "Play",
                        isPlaying ? Chip.Look.ALERT : Chip.Look.CHOSEN,
                        desk::playOrStop),
                Part.button(48, "Keys", this::showKeys));
    }

    List<Part> status(FrameMeter.Reading frame) {
        if (messages != editor.messages.count()) {
            messages = editor.messages.count();
            lastMessageAt = System.nanoTime();
        }
        Messages.Message last = requireNonNullElse(editor.messages.last(), new Messages.Message("", false));

        List<Part> parts = new ArrayList<>();
        parts.add(new Part.Text(
                0,
                last.text(),
                !isFresh() ? Palette.SUBDUED : last.isTrouble() ? Palette.AMBER : Palette.GREEN,
                false));
        double indexed = editor.map.index.progress();
        if (indexed < 1) {
            parts.add(Part.label(96, "Indexing: " + (int) (100 * indexed) + "%"));
        }
        int faults = editor.faults().size();
        if (faults > 0) {
            parts.add(new Part.Button(
                    150,
                    Messages.counted(faults, "fault in the files", "faults in the files"),
                    Chip.Look.ALERT,
                    this::showFaults));
        }
        parts.add(Part.label(
                250,
                String.format(
                        Locale.ROOT,
                        "%.0f ms · %,d draws · %,d triangles",
                        frame.milliseconds(),
                        frame.drawCalls(),
                        frame.triangles())));
        parts.add(Part.quiet(76, "Messages", this::showMessages));
        return parts;
    }

    /** The last message, for a while, if it is of something that failed. The status line may be too short for it. */
    @Nullable
    String freshTrouble() {
        Messages.Message last = editor.messages.last();
        return last != null && last.isTrouble() && isFresh() ? last.text() : null;
    }

    private boolean isFresh() {
        return System.nanoTime() - lastMessageAt < NANOS_A_MESSAGE_IS_FRESH;
    }

    void showKeys() {
        popups.tell("Keys", Keys::list);
    }

    void showFaults() {
        popups.tell(
                "These cannot be shown. The rest of the map is open.",
                lines -> editor.faults().stream().limit(100).forEach(fault -> lines.paragraph(fault, Palette.AMBER)));
    }

    private void showMessages() {
        List<Messages.Message> all = editor.messages.all();
        popups.tell(
                "Messages, newest first",
                lines -> all.forEach(
                        each -> lines.paragraph(each.text(), each.isTrouble() ? Palette.AMBER : Palette.TEXT)));
    }

    private Part handles(String label, Options.Handles handles) {
        return Part.toggle(
                52, label, desk.tools.isSelecting() && desk.tools.options.handles == handles, () -> desk.use(handles));
    }

    private boolean told(boolean snaps, String what) {
        editor.messages.say((snaps ? "Snapping to " : "No longer snapping to ") + what);
        return snaps;
    }
}
