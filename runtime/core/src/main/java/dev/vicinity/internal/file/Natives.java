package dev.vicinity.internal.file;

import com.jme3.system.NativeLibraryLoader;
import dev.vicinity.internal.store.TemporaryFolder;
import dev.vicinity.internal.thread.Uninterrupted;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** jME unpacks a native library to a file that all runs share, and loading one that is half written ends the JVM. */
public final class Natives {
    private Natives() {}

    /** Where jME unpacks them. Its own choice is one folder for all users, which only the first can write to. */
    public static synchronized Path folder() {
        File usual = NativeLibraryLoader.getExtractionFolder();
        if (!usual.canWrite()) {
            File own = new File(
                    System.getProperty("java.io.tmpdir"),
                    "jme3-" + System.getProperty("user.name") + "/" + usual.getName());
            if (own.mkdirs() || own.canWrite()) {
                NativeLibraryLoader.setCustomExtractionFolder(own.getPath());
                return own.toPath();
            }
        }
        return usual.toPath();
    }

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
