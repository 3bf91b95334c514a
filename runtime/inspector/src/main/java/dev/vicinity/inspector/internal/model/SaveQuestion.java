package dev.vicinity.inspector.internal.model;

import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the designer about changes that are not saved, before something that would lose them. */
public final class SaveQuestion {
    private static final int MOST_LISTED = 5;

    private final Workspace workspace;
    private @Nullable Answered pending;

    /** The changes that the designer chose not to save. */
    private Tuning waived = Tuning.EMPTY;

    public interface Answered {
        void then(boolean goesOn);
    }

    SaveQuestion(Workspace workspace) {
        this.workspace = workspace;
    }

    public boolean isNeeded() {
        Tuning unsaved = workspace.changes.unsaved();
        return workspace.file != null && !unsaved.isEmpty() && !unsaved.equals(waived);
    }

    public boolean isOpen() {
        return pending != null;
    }

    public void ask(Answered answered) {
        workspace.notice = null;
        pending = answered;
    }

    /** If saving fails, the question stays, with the notice that says why. */
    public void save() {
        workspace.save();
        goOnIfSaved();
    }

    public void accept(Notice.Offer offer) {
        offer.action().run();
        goOnIfSaved();
    }

    public void waive() {
        waived = workspace.changes.unsaved();
        close(true);
    }

    public void cancel() {
        close(false);
    }

    /** A line for each change, or for the first few. */
    public List<String> changes() {
        Tuning unsaved = workspace.changes.unsaved();
        int count = unsaved.knobs().size();
        Stream<String> lines = unsaved.knobs().stream().map(knob -> describe(knob, unsaved.get(knob)));
        return count <= MOST_LISTED
                ? lines.toList()
                : Stream.concat(lines.limit(MOST_LISTED - 1), Stream.of("and " + (count - MOST_LISTED + 1) + " more"))
                        .toList();
    }

    private static String describe(Knob knob, @Nullable Double value) {
        String owner = switch (knob.scope()) {
            case WORLD -> "World";
            case LAYER -> "Layer “" + knob.name() + "”";
            case SOURCE -> "Source “" + knob.name() + "”";
        };
        return owner + ": " + knob.field() + " " + (value == null ? "inherited" : Unit.number(value));
    }

    private void goOnIfSaved() {
        if (workspace.changes.unsaved().isEmpty()) {
            close(true);
        }
    }

    private void close(boolean goesOn) {
        Answered answered = pending;
        pending = null;
        if (answered != null) {
            answered.then(goesOn);
        }
    }
}
