package dev.vicinity.internal.file;

import dev.vicinity.internal.store.TemporaryFolder;
import dev.vicinity.internal.thread.Uninterrupted;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** jME unpacks a native library to a file that all runs share, and loading one that is half written ends the JVM. */
public final class Natives {
    private Natives() {}

    /** Has the runs that unpack a library to a folder take turns. Throws an {@code UncheckedIOException} that names it. */
    public static synchronized void loadInTurn(String library, Path folder, Runnable load) {
        try (FileChannel turn =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            Uninterrupted.await(turn::lock);
            load.run();
        } catch (IOException | UncheckedIOException e) {
            throw new UncheckedIOException(
                    TemporaryFolder.unusable(library, folder, "java.io.tmpdir"), new IOException(e));
        }
    }
}
