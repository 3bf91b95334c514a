package dev.vicinity.network.internal.save;

import static java.util.Objects.requireNonNull;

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
        Path whole = save.toAbsolutePath().normalize();
        path = whole.resolveSibling(whole.getFileName() + ".lock");
        if (!HELD.add(path)) {
            throw inUse(save);
        }
        try {
            Files.createDirectories(requireNonNull(path.getParent()));
            channel = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw inUse(save);
            }
        } catch (IOException e) {
            HELD.remove(path);
            throw new InputException(save + " cannot be written: " + StoreException.explain(e));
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

    private static InputException inUse(Path save) {
        return new InputException(save + " is the save of a server that is running: stop that, or name another file");
    }
}
