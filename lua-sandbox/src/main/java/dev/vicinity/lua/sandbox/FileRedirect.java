package dev.vicinity.lua.sandbox;

import java.nio.file.Path;

/** Lets a host put other files in the place of those that scripts name. */
public interface FileRedirect {
    FileRedirect NONE = new FileRedirect() {};

    /** The file that is read, or looked for, in the place of this one. */
    default Path toRead(Path file) {
        return file;
    }

    /** The file that is written in the place of this one. */
    default Path toWrite(Path file) {
        return file;
    }
}
