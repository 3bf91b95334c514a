package dev.vicinity.internal.gltf.data;

import dev.vicinity.internal.model.ArtFiles;
import java.io.IOException;
import java.io.InputStream;

/** A run of bytes of some file, which can be read again from any place in it. */
public interface Source {
    long length();

    /** The stream may go on past the run's end. */
    InputStream openAt(long offset) throws IOException;

    /** Whether to skip in an open stream is at least as cheap as to open another. */
    boolean skipsCheaply();

    /** A stream of just these bytes. */
    default InputStream open(long offset, long length) throws IOException {
        return new LimitedStream(openAt(offset), length);
    }

    record InFile(ArtFiles files, String name, long start, long length) implements Source {
        @Override
        public InputStream openAt(long offset) throws IOException {
            InputStream in = files.open(name);
            try {
                in.skipNBytes(start + offset);
                return in;
            } catch (IOException e) {
                in.close();
                throw e;
            }
        }

        @Override
        public boolean skipsCheaply() {
            return true;
        }
    }
}
