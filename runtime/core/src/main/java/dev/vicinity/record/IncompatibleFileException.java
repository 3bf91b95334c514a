package dev.vicinity.record;

/**
 * A world file or a save that is whole was refused since it does not fit this game: a save of another world, of other seeds or of newer components, or a file of a
 * newer Vicinity. Nothing has changed.
 */
public final class IncompatibleFileException extends InputException {
    /** The message names the file. */
    public IncompatibleFileException(String problem) {
        super(problem);
    }
}
