package dev.vicinity.navigation;

import dev.vicinity.Vicinity;
import dev.vicinity.internal.store.Worker;

/** Gives the simulation a mesh whose tiles are made by a worker of its choice. */
public final class TestMeshes {
    private TestMeshes() {}

    public static Navigation on(Vicinity world, Worker worker) {
        return Navigation.of(world, () -> worker);
    }
}
