package dev.vicinity.record;

/** A world file or a save was refused since it is damaged, cut off, or no such file at all. Nothing has changed. */
public final class DamagedFileException extends InputException {
    /** The message names the file. */
    public DamagedFileException(String problem) {
        super(problem);
    }
}
