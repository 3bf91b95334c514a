package dev.vicinity;

import dev.vicinity.internal.store.MemoryBackend;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.port.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;

/** A world with no thread of its own. Its jobs run when the test says so, or when something waits for them. */
public final class SteppedWorld {
    public final Vicinity world;

    private final SlowWorker store = new SlowWorker();
    private final List<SlowWorker> workers = new ArrayList<>(List.of(store));

    public SteppedWorld() {
        world = new Vicinity(
                Rig.ASSETS, new Environment(store, kind -> new MemoryBackend(), () -> 0, Path.of("unused"), job -> {
                    var unused = store.submit(Executors.callable(job));
                }));
    }

    /** A further worker, whose jobs run with the store's. */
    public Worker newWorker() {
        SlowWorker worker = new SlowWorker();
        workers.add(worker);
        return worker;
    }

    /** Runs at most so many jobs of each worker. */
    public void work(int jobs) {
        workers.forEach(worker -> worker.run(jobs));
    }

    /** How often the frame thread has waited for the store's worker. */
    public int waits() {
        return store.waits;
    }
}
