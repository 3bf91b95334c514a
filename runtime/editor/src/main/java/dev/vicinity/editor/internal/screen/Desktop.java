package dev.vicinity.editor.internal.screen;

/** What the editor needs of the system, and jME does not give. */
public interface Desktop {
    /** The text to paste. */
    default String clipboard() {
        return "";
    }

    /** jME names a key by its place on an American keyboard. This gives the code of the letter that is on it. */
    default int asLabelled(int code) {
        return code;
    }
}
