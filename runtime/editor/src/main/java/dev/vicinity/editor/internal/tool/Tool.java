package dev.vicinity.editor.internal.tool;

/** What the left button does in the view. */
public interface Tool {
    /** What to do next, or how far a drag has got. */
    String hint();

    default void hover(Pointer at) {}

    /** The pointer has left the view. */
    default void leave() {}

    void press(Pointer at);

    default void drag(Pointer at) {}

    default void release(Pointer at) {}

    /** Enter was pressed. */
    default void confirm() {}

    /** Another tool is about to be taken. */
    default void putDown() {}

    /** Takes back the last step of something unfinished, and returns whether there was one. */
    default boolean takeBack() {
        return false;
    }

    /** Gives up what is under way, and returns whether anything was. */
    default boolean cancel() {
        return false;
    }

    default void draw(Sketch sketch) {}
}
