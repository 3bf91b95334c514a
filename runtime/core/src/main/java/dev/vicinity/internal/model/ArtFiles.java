package dev.vicinity.internal.model;

import java.io.IOException;
import java.io.InputStream;

/** The project's files. */
public interface ArtFiles {
    /**
     * Opens a file by its name in the project. Skipping in the stream is cheap. One that is missing is an
     * {@code AssetNotFoundException}, and a name that leads out of the project an {@code InputException}.
     */
    InputStream open(String name) throws IOException;
}
