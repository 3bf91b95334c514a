package dev.vicinity.internal.file;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** jME unpacks a native library to a file that all runs share, and loading one that is half written ends the JVM. */
public final class Natives {
    private Natives() {}

    /** Has the runs that unpack to a folder take turns. */
    public static synchronized void loadInTurn(Path folder, Runnable load) {
        try (FileChannel turn =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            turn.lock();
            load.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
