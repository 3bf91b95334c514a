package dev.vicinity.ground;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.store.Worker;

/** Gives the simulation a ground whose tiles are built by a worker of its choice. */
public final class TestGrounds {
    private TestGrounds() {}

    public static Ground on(Vicinity world, Worker worker) {
        return Ground.of(world, () -> worker);
    }
}
