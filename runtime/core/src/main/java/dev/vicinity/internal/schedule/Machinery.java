package dev.vicinity.internal.schedule;

import dev.vicinity.internal.store.Backend;
import java.util.function.Function;
import java.util.function.LongSupplier;
import dev.vicinity.internal.store.MemoryBackend;
import java.nio.file.Path;
import dev.vicinity.internal.store.SqliteBackend;
import dev.vicinity.option.Store;
import dev.vicinity.internal.store.Worker;
/**
 * What streaming takes from the machine. Tests put their own in its place.
 *
 * @param directory where the "vfs" backend starts out
 */
public record Machinery(Worker worker, Function<Store, Backend> backends, LongSupplier nanoClock, Path directory) {
    public static Machinery real() {
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        return new Machinery(Worker.onThread(), store -> store == Store.VFS ? new SqliteBackend(temporary) : new MemoryBackend(), System::nanoTime, temporary);
    }
}
