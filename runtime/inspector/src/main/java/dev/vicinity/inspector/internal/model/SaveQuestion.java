package dev.vicinity.inspector.internal.model;

import dev.vicinity.option.Tuning.Knob;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the designer about changes that are not saved, before something that would lose them. */
public final class SaveQuestion {

    private final Workspace workspace;
    private @Nullable Answered pending;

    /** The changes that the designer chose not to save. */
    private Map<Knob, Setting> waived = Map.of();

    public interface Answered {
        void then(boolean goesOn);
    }

    SaveQuestion(Workspace workspace) {
        this.workspace = workspace;
    }

    public boolean isNeeded() {
        Map<Knob, Setting> unsaved = workspace.changes.pending();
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
        waived = workspace.changes.pending();
        close(true);
    }

    public void cancel() {
        close(false);
    }

    /** A line for each change, or for the first few. */
    public String changes() {
        return Changes.describe(workspace.changes.pending());
    }

    private void goOnIfSaved() {
        if (workspace.changes.count() == 0) {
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
