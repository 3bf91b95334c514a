package dev.vicinity.editor.internal.command;

/** One action of the user's. It is undone as a whole. */
public interface Command {
    /** Makes its changes in a draft, and returns what it did, such as "Moved 3 entities". An {@code InputException} refuses it. */
    String applyTo(Draft draft);
}
