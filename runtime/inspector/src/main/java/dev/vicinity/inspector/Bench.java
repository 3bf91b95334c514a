package dev.vicinity.inspector;

import dev.vicinity.ArtInfo;
import dev.vicinity.Origin;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Tuning.Scope;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/** The designer's work in hand. It outlives the widgets, which are built anew for each opening and each window size. */
final class Bench {
    final Changes changes;
    final SaveQuestion question = new SaveQuestion(this);
    final Holds holds = new Holds();
    final Transcript transcript = new Transcript();
    final MapLens lens = new MapLens();
    final Set<Row.Fold> unfolded = new HashSet<>();

    Streaming streaming;
    Origin origin;
    ArtInfo art;
    Plots plots = new Plots();
    Scope scope = Scope.WORLD;
    Dock.Page page = Dock.Page.PLOTS;
    boolean following = true;
    boolean borders;
    boolean zoomedByHand;

    @Nullable
    Path file;

    @Nullable
    UnaryOperator<String> console;

    /** Null shows all layers. */
    @Nullable
    String mapLayer;

    /** The x and z that were clicked. */
    @Nullable
    Vector2dc picked;

    @Nullable
    Notice notice;

    Bench(Vicinity world) {
        streaming = world.streaming();
        origin = world.origin();
        art = world.art();
        changes = new Changes(streaming);
    }

    void moveTo(Vicinity other) {
        holds.letGo();
        streaming = other.streaming();
        origin = other.origin();
        art = other.art();
        attempt("Your changes do not fit the new world", () -> changes.carryOverTo(streaming));
    }

    /** What the world refuses becomes a notice. */
    void attempt(String headingIfRefused, Runnable action) {
        try {
            action.run();
            notice = null;
        } catch (IllegalArgumentException e) {
            notice = Notice.trouble(headingIfRefused, e);
        }
    }

    void save() {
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

    static String counted(int changes) {
        return changes + (changes == 1 ? " change" : " changes");
    }
}
