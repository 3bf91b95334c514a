package dev.vicinity.network.internal.peer;

import dev.vicinity.internal.entity.World;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.wire.ToClient;

/** Says why a root has left its cell, or is no tree any more. */
final class Departures {
    private Departures() {}

    static ToClient.Departure of(long root, Changes changes, World world) {
        if (changes.handedOver.contains(root)) {
            return ToClient.Departure.HANDED_OVER;
        }
        return world.absences.wasDestroyed(root) ? ToClient.Departure.DESTROYED : ToClient.Departure.RELEASED;
    }
}
