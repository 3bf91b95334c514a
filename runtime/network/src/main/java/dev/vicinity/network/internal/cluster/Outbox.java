package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.option.LayerState;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a server has yet to send to the database, as of the end of a tick. */
final class Outbox {
    final Changes changes = new Changes();
    final Long2ObjectMap<CellKey> shardsOfTrees = new Long2ObjectOpenHashMap<>();
    final Map<String, LayerState> states = new HashMap<>();
    final List<Mail> sent = new ArrayList<>();
    final List<Mail> handled = new ArrayList<>();
    final List<Mail> forwarded = new ArrayList<>();
    final Map<CellKey, Long> gives = new HashMap<>();

    /** Those of the shards that it gives away, which the server no longer holds. */
    final Map<CellKey, Long> fences = new HashMap<>();

    /** Whether another server or a player is waiting for it, so that it does not wait for the checkpoint. */
    boolean isUrgent() {
        return !(sent.isEmpty()
                && handled.isEmpty()
                && forwarded.isEmpty()
                && gives.isEmpty()
                && states.isEmpty()
                && changes.avatars.isEmpty());
    }

    boolean isEmpty() {
        return changes.isEmpty() && !isUrgent();
    }

    void add(Outbox later) {
        changes.add(later.changes);
        shardsOfTrees.putAll(later.shardsOfTrees);
        states.putAll(later.states);
        sent.addAll(later.sent);
        handled.addAll(later.handled);
        forwarded.addAll(later.forwarded);
        gives.putAll(later.gives);
        fences.putAll(later.fences);
    }
}
