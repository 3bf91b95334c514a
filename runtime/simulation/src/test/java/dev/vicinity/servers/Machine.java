package dev.vicinity.servers;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.Entities;
import dev.vicinity.Streaming;
import dev.vicinity.TestWorlds;
import dev.vicinity.Vicinity;
import dev.vicinity.internal.store.MemoryBackend;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.port.Environment;
import dev.vicinity.network.MemoryNetwork;
import dev.vicinity.network.Network;
import dev.vicinity.network.SimulatedNetworks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;

/** One process: a world with its network, and the workers under them. */
abstract class Machine {
    private static final AssetManager ASSETS = new DesktopAssetManager(true);

    final Rig rig;
    final String name;
    final Vicinity world;
    final Streaming streaming;
    final Entities entities;
    final Network network;
    final MemoryNetwork.Host host;
    boolean isDead;

    private final List<LateWorker> workers = new ArrayList<>();
    private double pausedUntil;
    private boolean isAsleep;

    Machine(Rig rig, String name) {
        this.rig = rig;
        this.name = name;
        world = world(worker());
        streaming = world.streaming();
        entities = world.entities();
        network = SimulatedNetworks.on(world, rig::now, this::sleep, this::worker, new Random(rig.random.nextLong()));
        host = rig.wires.host();
        world.onError((where, cause) -> {
            if (!isDead) {
                rig.fail(new AssertionError(name + " has an error in " + where + ": " + cause, cause));
            }
        });
    }

    static Vicinity world(Worker worker) {
        return TestWorlds.on(
                ASSETS, new Environment(worker, store -> new MemoryBackend(), () -> 0, Path.of(""), job -> {
                    var unused = worker.submit(Executors.callable(job));
                }));
    }

    final LateWorker worker() {
        LateWorker worker = new LateWorker(rig::now, () -> rig.random.nextDouble() * rig.slowestJob);
        workers.add(worker);
        return worker;
    }

    boolean isRunning() {
        return !isDead && rig.now() >= pausedUntil;
    }

    /** Whether its game gets frames. */
    boolean isPlaying() {
        return isRunning() && !isAsleep;
    }

    void pause(double seconds) {
        rig.log(name + " is paused for " + seconds);
        pausedUntil = rig.now() + seconds;
    }

    void kill() {
        rig.log(name + " is killed");
        isDead = true;
        host.kill();
    }

    void frame() {
        if (isPlaying()) {
            world.update(Rig.TICK);
        }
    }

    void work() {
        workers.forEach(worker -> worker.runDue(this::isRunning));
    }

    boolean has(long id) {
        return entities.byId(id).exists();
    }

    @Override
    public String toString() {
        return name;
    }

    /** The other processes go on meanwhile. */
    private void sleep(double seconds) {
        isAsleep = true;
        for (double until = rig.now() + seconds; !isDead && (rig.now() < until || !isRunning()); ) {
            rig.tick();
        }
        isAsleep = false;
        if (isDead) {
            throw new CancellationException("it has been killed");
        }
    }
}
