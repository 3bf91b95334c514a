package dev.vicinity.editor.internal.tool;

/** A change that follows the pointer, and is made when the button is let go. */
interface Drag {
    void follow(Pointer at);

    void finish();

    void cancel();

    /** How far it has got. */
    String describe();
}
