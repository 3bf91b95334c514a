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
 * What streaming takes from the machine. Tests replace it.
 *
 * @param directory the first folder of the "vfs" backend
 * @param artThreads starts each job without queuing it. An {@code ExecutorService} is shut down with the world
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
