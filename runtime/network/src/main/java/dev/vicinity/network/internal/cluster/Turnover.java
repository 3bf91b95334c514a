package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.server.Server;
import dev.vicinity.network.shard.ShardEvent;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out what a change of a shard's owner means on this server: it starts what it gains, and stores or drops what it loses. */
final class Turnover {
    private static final int MOST_ROUNDS_OF_RELEASING = 16;

    private final Server server;
    private final Directory directory;
    private final Balance balance;
    private final Holdings holdings;
    private final Handovers handovers;
    private final Arrivals arrivals;
    private final Border border;
    private final Commits commits;
    private final Consumer<ShardEvent> events;

    /** The run that is to have each; 0 for any. */
    private final Map<CellKey, Long> gifts = new LinkedHashMap<>();

    Turnover(
            Server server,
            Directory directory,
            Balance balance,
            Holdings holdings,
            Handovers handovers,
            Arrivals arrivals,
            Border border,
            Commits commits,
            Consumer<ShardEvent> events) {
        this.server = server;
        this.directory = directory;
        this.balance = balance;
        this.holdings = holdings;
        this.handovers = handovers;
        this.arrivals = arrivals;
        this.border = border;
        this.commits = commits;
        this.events = events;
    }

    void opened(CellKey shard, Content content) {
        events.accept(new ShardEvent(ShardEvent.Kind.SHARD_GAINED, shard.toString(), null, null));
        border.review(false);
        arrivals.open(shard, content);
    }

    /** Chooses the shards to give away at the tick's end. */
    void plan(long run) {
        List<CellKey> players = server.avatars.players().stream()
                .map(player -> server.content.world().built(player.avatar()))
                .filter(Objects::nonNull)
                .map(handovers::homeOf)
                .filter(Objects::nonNull)
                .toList();
        gifts.putAll(balance.gifts(run, holdings.open().keySet(), players, server.now()));
    }

    /** Puts the tick's changes in the outbox, with what has crossed and what is given away. */
    void settle(Changes tick, boolean mayGive) {
        handovers.settle(tick, false);
        gifts.keySet().removeIf(shard -> !mayGive || !holdings.isOpen(shard));
        if (gifts.isEmpty()) {
            commits.outbox().changes.add(tick);
        } else {
            give(tick, false);
        }
    }

    void giveAll(Changes tick) {
        handovers.settle(tick, true);
        holdings.open().keySet().forEach(shard -> gifts.put(shard, 0L));
        give(tick, true);
    }

    /** The run has been evicted, so what it has is out of date. */
    void dropAll(Changes tick) {
        tick.add(server.journal.publish());
        handovers.dropTrees(tick);
        holdings.release(layer -> Squares.ALL);
        tick.add(server.journal.publish());
        tick.cells.clear();
        List.copyOf(holdings.open().keySet()).forEach(shard -> close(shard, null));
        holdings.revert(server.content.overlays().changedCells());
        server.tells.due().clear();
        gifts.clear();
        commits.discard();
        border.review(true);
    }

    /** Stores all of some shards in the batch that gives them away. The clients keep what they have of them, until their next owners send that. */
    private void give(Changes tick, boolean waitsForNone) {
        gifts.keySet().forEach(holdings::beginToLeave);
        Long2ObjectMap<Content.TreeRow> rows = new Long2ObjectLinkedOpenHashMap<>();
        boolean anyStood = true;
        for (int round = 0; anyStood && round < MOST_ROUNDS_OF_RELEASING; round++) {
            anyStood = handovers.releaseTrees(gifts.keySet(), tick, rows);
            for (CellKey shard : gifts.keySet()) {
                anyStood |= holdings.release(shard);
            }
            handovers.settle(tick, waitsForNone);
        }
        Outbox outbox = commits.outbox();
        outbox.changes.add(tick);
        rows.forEach((root, row) -> {
            outbox.changes.trees.put(root, row.entry());
            outbox.shardsOfTrees.put(root, row.shard());
        });
        gifts.forEach((shard, run) -> {
            outbox.gives.put(shard, run);
            outbox.fences.put(shard, close(shard, directory.member(run)));
        });
        gifts.clear();
        tick.cells.keySet().removeIf(cell -> !holdings.owns(cell));
    }

    private long close(CellKey shard, Database.@Nullable Member taker) {
        events.accept(new ShardEvent(
                ShardEvent.Kind.SHARD_LOST, shard.toString(), null, taker == null ? null : taker.name()));
        arrivals.forget(shard);
        border.review(false);
        return holdings.close(shard);
    }
}
