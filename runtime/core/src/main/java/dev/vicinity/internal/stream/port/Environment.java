package dev.vicinity.internal.stream.port;

import dev.vicinity.internal.store.Backend;
import dev.vicinity.internal.store.MemoryBackend;
import dev.vicinity.internal.store.SqliteBackend;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.option.Store;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.LongSupplier;

/**
 * What streaming takes from the machine. Tests put their own in its place.
 *
 * @param directory where the "vfs" backend starts out
 * @param artThreads runs each job at once. If it is an {@code ExecutorService}, it ends with the world
 */
public record Environment(
        Worker worker, Function<Store, Backend> backends, LongSupplier nanoClock, Path directory, Executor artThreads) {
    public static Environment real() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        return new Environment(
                Worker.onThread("vicinity-worker"),
                store -> store == Store.VFS ? new SqliteBackend(temporary) : new MemoryBackend(),
                System::nanoTime,
                temporary,
                Executors.newCachedThreadPool(job -> {
                    Thread thread = new Thread(null, job, "vicinity-art", 16L << 20);
                    thread.setDaemon(true);
                    return thread;
                }));
    }
}
