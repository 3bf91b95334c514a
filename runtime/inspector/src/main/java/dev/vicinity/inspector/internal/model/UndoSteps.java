package dev.vicinity.inspector.internal.model;

import java.util.ArrayDeque;
import java.util.Deque;

/** What can be undone and redone. */
public final class UndoSteps {
    private static final int MOST_KEPT = 1000;

    /** Returns what it has brought about, in words. One that throws leaves its step where it is. */
    public interface Move {
        String make();
    }

    record Step(Move undo, Move redo, boolean outlivesTheWorld) {}

    private final Deque<Step> done = new ArrayDeque<>();
    private final Deque<Step> undone = new ArrayDeque<>();

    public boolean canUndo() {
        return !done.isEmpty();
    }

    public boolean canRedo() {
        return !undone.isEmpty();
    }

    /** Notes that a switch was moved. Switches belong to one world. */
    public void noteSwitch(Move undo, Move redo) {
        add(new Step(undo, redo, false));
    }

    void add(Step step) {
        undone.clear();
        done.add(step);
        if (done.size() > MOST_KEPT) {
            done.removeFirst();
        }
    }

    void withdraw(Step step) {
        done.removeLastOccurrence(step);
    }

    String undo() {
        String outcome = done.getLast().undo.make();
        undone.add(done.removeLast());
        return outcome;
    }

    String redo() {
        String outcome = undone.getLast().redo.make();
        done.add(undone.removeLast());
        return outcome;
    }

    void worldChanged() {
        done.removeIf(step -> !step.outlivesTheWorld);
        undone.removeIf(step -> !step.outlivesTheWorld);
    }
}
