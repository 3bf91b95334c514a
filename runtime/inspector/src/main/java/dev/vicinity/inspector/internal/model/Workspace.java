package dev.vicinity.inspector.internal.model;

import dev.vicinity.ArtInfo;
import dev.vicinity.Origin;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The world that is being tuned, the unsaved changes to it, and what there is to tell the designer about them. */
public final class Workspace {
    private static final double SECONDS_OF_A_BRIEF_NOTICE = 4;

    public final Changes changes;
    public final Routes routes = new Routes(this);
    public final SaveQuestion question = new SaveQuestion(this);

    /** The tuning file. Null if the game gave none, and nothing can be saved. */
    public @Nullable Path file;

    public @Nullable Notice notice;

    private Vicinity world;

    /** The notice that goes by itself, if it is still the one that shows. */
    private @Nullable Notice brief;

    private double secondsOfBrief;

    public Workspace(Vicinity world) {
        this.world = world;
        changes = new Changes(world.streaming());
    }

    public Streaming streaming() {
        return world.streaming();
    }

    public Vicinity world() {
        return world;
    }

    public Origin origin() {
        return world.origin();
    }

    public ArtInfo art() {
        return world.art();
    }

    public void moveTo(Vicinity other) {
        notice = null;
        routes.end();
        world = other;
        try {
            changes.carryOverTo(other.streaming());
        } catch (IllegalArgumentException e) {
            notice = Notice.trouble("Your changes do not fit the new world", e);
        }
    }

    /** Runs an action on the world. If the world refuses it, the reason becomes the notice. */
    public void attempt(String headingIfRefused, Runnable action) {
        try {
            notice = null;
            action.run();
        } catch (IllegalArgumentException e) {
            notice = Notice.trouble(headingIfRefused, e);
        }
    }

    /** Shows a notice for a few seconds. */
    public void tell(String heading, String text) {
        brief = Notice.of(heading, text);
        notice = brief;
        secondsOfBrief = SECONDS_OF_A_BRIEF_NOTICE;
    }

    public void ageNotice(double seconds) {
        secondsOfBrief -= seconds;
        if (brief != null && secondsOfBrief <= 0) {
            notice = brief.equals(notice) ? null : notice;
            brief = null;
        }
    }

    public void undo() {
        if (changes.steps.canUndo()) {
            attempt("Not undone", () -> tell("Undone", changes.steps.undo()));
        } else {
            tell("Nothing to undo", "No change is left to take back.");
        }
    }

    public void redo() {
        if (changes.steps.canRedo()) {
            attempt("Not redone", () -> tell("Redone", changes.steps.redo()));
        } else {
            tell("Nothing to redo", "Nothing has been undone since the last change.");
        }
    }

    public void revert() {
        if (changes.count() > 0) {
            attempt("Not reverted", () -> tell("Reverted", changes.revert()));
        } else {
            tell("Nothing to revert", "No number has changed since the last save.");
        }
    }

    public void handBack(Knob knob) {
        attempt("Not handed back", () -> tell("Handed back to the script", changes.handBack(knob)));
    }

    public void save() {
        Path target = file;
        if (target == null) {
            tell("Not saved", "The game has given the panel no tuning file.");
        } else if (changes.count() == 0) {
            tell("Nothing to save", "No number has changed since the last save.");
        } else {
            write(target, false);
        }
    }

    private void write(Path target, boolean overwriting) {
        int count = changes.count();
        try {
            if (overwriting) {
                changes.overwrite(target);
            } else {
                changes.saveInto(target);
            }
            tell("Saved " + counted(count), target.toString());
        } catch (InputException e) {
            notice = Notice.trouble("Not saved: the file cannot be read", e)
                    .offering(
                            "Overwrite",
                            "Mend it and save again, or overwrite it and lose what it holds.",
                            () -> write(target, true));
        } catch (IOException | UncheckedIOException e) {
            notice = Notice.trouble("Not saved: " + target.getFileName() + " cannot be written", e);
        }
    }

    public static String counted(int changes) {
        return changes + (changes == 1 ? " change" : " changes");
    }
}
