package dev.vicinity.inspector.internal.model;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** What can be undone and redone. */
public final class UndoSteps {
    private static final int MOST_KEPT = 1000;

    /** Each way returns what it has brought about, in words. One that throws leaves the step where it is. */
    record Step(Supplier<String> undo, Supplier<String> redo, boolean outlivesTheWorld) {}

    private final Deque<Step> done = new ArrayDeque<>();
    private final Deque<Step> undone = new ArrayDeque<>();

    public boolean canUndo() {
        return !done.isEmpty();
    }

    public boolean canRedo() {
        return !undone.isEmpty();
    }

    /** Notes that a switch was moved. Switches belong to one world. */
    public void noteSwitch(Supplier<String> undo, Supplier<String> redo) {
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
        String outcome = done.getLast().undo.get();
        undone.add(done.removeLast());
        return outcome;
    }

    String redo() {
        String outcome = undone.getLast().redo.get();
        done.add(undone.removeLast());
        return outcome;
    }

    void worldChanged() {
        done.removeIf(step -> !step.outlivesTheWorld);
        undone.removeIf(step -> !step.outlivesTheWorld);
    }
}
