package dev.vicinity.network;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.network.internal.database.Database;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/** Gives the simulation of several servers what this package keeps to itself. */
public final class SimulatedNetworks {
    private SimulatedNetworks() {}

    public static Network on(
            Vicinity world, DoubleSupplier clock, DoubleConsumer sleep, Supplier<Worker> workers, Random random) {
        return Network.of(world, new Machinery(clock, name -> workers.get(), () -> random, sleep));
    }

    public static ServerOptions sharing(Database database, String name) {
        return new ServerOptions().database(patience -> database, name);
    }
}
