package dev.vicinity.network.internal.save;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.file.Replacement;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps a second server from writing to the same save, by a lock on an empty file beside it. */
final class SaveLock {
    /** Closing a second channel to a file would drop this process's lock on it. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    SaveLock(Path save) {
        path = lockOf(save);
        if (!HELD.add(path)) {
            throw inUse(save);
        }
        try {

            channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null || !Files.exists(path)) {
                channel.close();
                throw inUse(save);
            }
        } catch (IOException e) {
            HELD.remove(path);
            throw unwritable(save, e);
        } catch (InputException e) {
            HELD.remove(path);
            throw e;
        }
    }

    void release() {
        try (channel) {
            Files.deleteIfExists(path);
        } catch (IOException harmless) {
            // The next server takes a lock that nothing holds.
        } finally {
            HELD.remove(path);
        }
    }

    /** The same for each name that a save has by links. */
    private static Path lockOf(Path save) {
        try {
            Path file = Replacement.followLinks(save);
            if (Files.isDirectory(file)) {
                throw new InputException(save + " is a folder, and so can be no save");
            }
            Path folder = requireNonNull(file.getParent());
            return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                    .toRealPath()
                    .resolve(file.getFileName() + ".lock");
        } catch (IOException e) {
            throw unwritable(save, e);
        }
    }

    private static InputException unwritable(Path save, IOException cause) {
        return new InputException(save + " cannot be written: " + StoreException.explain(cause));
    }

    private static InputException inUse(Path save) {
        return new InputException(save + " is the save of a server that is running: stop that, or name another file");
    }
}
