package dev.vicinity.internal.file;

import dev.vicinity.internal.store.TemporaryFolder;
import dev.vicinity.internal.store.WorkingFile;
import dev.vicinity.internal.thread.Uninterrupted;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A copy in the temporary folder of a file that SQLite cannot open where it lies, as in a jar. */
final class LocalCopy implements AutoCloseable {
    private final WorkingFile file;

    /** Noted while copying, since opening the copy to read them would unlock it. */
    private final ByteBuffer header;

    private final long size;

    private LocalCopy(InputStream content) throws IOException {
        byte[] first = content.readNBytes(FileKind.HEADER_BYTES);
        header = ByteBuffer.wrap(first);
        try {
            file = WorkingFile.create(Path.of(System.getProperty("java.io.tmpdir")), true);
        } catch (IOException e) {
            throw new IOException(TemporaryFolder.unwritable(), e);
        }
        try {
            size = Uninterrupted.await(() -> {
                OutputStream out = Channels.newOutputStream(file.channel());
                out.write(first);
                return first.length + content.transferTo(out);
            });
        } catch (IOException | RuntimeException | Error e) {
            file.delete();
            throw e;
        }
    }

    /** Null for a file of the machine's own file system, and where there is no file to copy. */
    static @Nullable LocalCopy ifNeeded(Path path) {
        if (path.getFileSystem().equals(FileSystems.getDefault())) {
            return null;
        }
        if (!path.getFileSystem().isOpen()) {
            throw FileKind.refusal(path, "cannot be read: its file system is closed");
        }
        try (InputStream content = Files.isRegularFile(path) ? Files.newInputStream(path) : null) {
            return content == null ? null : new LocalCopy(content);
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    /** Errors call it by {@code name}. */
    static LocalCopy of(URL resource, Path name) {
        try {
            URLConnection connection = resource.openConnection();
            // A cached connection would keep the jar open for good.
            connection.setUseCaches(false);
            try (InputStream content = connection.getInputStream()) {
                return new LocalCopy(content);
            }
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    /** Errors call it by {@code name}. */
    static LocalCopy of(Path file, Path name) {
        try (InputStream content = Files.newInputStream(file)) {
            return new LocalCopy(content);
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    Path path() {
        return file.path();
    }

    /** Returns its version, or refuses it by the name of the original. */
    int checkReadable(FileKind kind, Path original) {
        return kind.checkReadable(original, header, size);
    }

    @Override
    public void close() {
        file.delete();
    }

    private static InputException unreadable(Path name, IOException cause) {
        return FileKind.refusal(name, "cannot be copied to the temporary folder: " + cause.getMessage());
    }
}
