package dev.vicinity.inspector.internal.model;

import dev.vicinity.ArtInfo;
import dev.vicinity.Origin;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The world that is being tuned, the unsaved changes to it, and what there is to tell the designer about them. */
public final class Workspace {
    public final Changes changes;
    public final SaveQuestion question = new SaveQuestion(this);

    /** The tuning file. Null if the game gave none, and nothing can be saved. */
    public @Nullable Path file;

    public @Nullable Notice notice;

    private Vicinity world;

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
        world = other;
        attempt("Your changes do not fit the new world", () -> changes.carryOverTo(other.streaming()));
    }

    /** Runs an action on the world. If the world refuses it, the reason becomes the notice. */
    public void attempt(String headingIfRefused, Runnable action) {
        try {
            action.run();
            notice = null;
        } catch (IllegalArgumentException e) {
            notice = Notice.trouble(headingIfRefused, e);
        }
    }

    public void save() {
        Path target = file;
        if (target != null && !changes.unsaved().isEmpty()) {
            write(target, false);
        }
    }

    private void write(Path target, boolean overwriting) {
        int count = changes.unsaved().knobs().size();
        try {
            if (overwriting) {
                changes.overwrite(target);
            } else {
                changes.saveInto(target);
            }
            notice = Notice.of("Saved " + counted(count), target.toString());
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
