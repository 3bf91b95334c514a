package dev.vicinity.player.game;

import static java.util.Objects.requireNonNull;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Standard error, with a copy in a file that a player can send to the game's makers. */
final class RunLog extends OutputStream {
    /** The file starts again at this size, so that it ends with the last lines and never fills the disk. */
    private static final long MOST_BYTES = 4_000_000;

    private final OutputStream errors = new FileOutputStream(FileDescriptor.err);
    private @Nullable Path file;
    private @Nullable FileChannel copy;

    /** A game goes on with no log if none can be written. */
    synchronized void copyTo(Path file) {
        try {
            Files.createDirectories(requireNonNull(file.getParent()));
            copy = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING);
            this.file = file;
        } catch (IOException e) {
            copy = null;
        }
    }

    /** A sentence that says where the log is, on a line of its own; or nothing. */
    synchronized String advice() {
        return file == null ? "" : "\nThe log is in " + file;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int from, int count) throws IOException {
        try {
            if (copy != null) {
                (copy.position() > MOST_BYTES ? copy.truncate(0) : copy).write(ByteBuffer.wrap(bytes, from, count));
            }
        } catch (IOException diskIsFull) {
            copy = null;
        }
        errors.write(bytes, from, count);
    }
}
