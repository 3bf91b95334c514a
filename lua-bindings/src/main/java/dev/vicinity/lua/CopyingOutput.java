package dev.vicinity.lua;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Passes on what scripts print, and for a while keeps a copy of the start of it. */
final class CopyingOutput extends FilterOutputStream {
    private static final int MOST_BYTES_COPIED = 1 << 16;

    private @Nullable ByteArrayOutputStream copy;

    CopyingOutput(OutputStream out) {
        super(out);
    }

    void startCopying() {
        copy = new ByteArrayOutputStream();
    }

    String copied() {
        return requireNonNull(copy).toString(StandardCharsets.UTF_8);
    }

    void stopCopying() {
        copy = null;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        if (copy != null) {
            copy.write(bytes, offset, Math.min(length, MOST_BYTES_COPIED - copy.size()));
        }
    }
}
