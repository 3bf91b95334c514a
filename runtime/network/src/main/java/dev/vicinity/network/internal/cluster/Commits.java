package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.internal.database.Batch;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.Mail;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends a server's changes to the database, one batch at a time, and sends a batch again until it is stored or refused. */
final class Commits {
    private static final double RETRY_SECONDS = 0.5;

    private final Jobs jobs;
    private final Heartbeat heartbeat;
    private final DoubleSupplier clock;
    private final Supplier<RowMaker> rows;
    private final Supplier<Map<CellKey, Long>> fences;
    private Consumer<Outbox> onStored = batch -> {};

    /** What the tick under way has added, which must not be stored without the rest of that tick. */
    private Outbox ofThisTick = new Outbox();

    private Outbox ready = new Outbox();
    private boolean isAskedFor;

    private @Nullable Outbox underWay;
    private @Nullable Runnable retry;
    private double retryAt;
    private double failingSince = Double.POSITIVE_INFINITY;
    private long number;

    Commits(
            Jobs jobs,
            Heartbeat heartbeat,
            DoubleSupplier clock,
            Supplier<RowMaker> rows,
            Supplier<Map<CellKey, Long>> fences) {
        this.jobs = jobs;
        this.heartbeat = heartbeat;
        this.clock = clock;
        this.rows = rows;
        this.fences = fences;
    }

    void onStored(Consumer<Outbox> listener) {
        onStored = listener;
    }

    Outbox outbox() {
        return ofThisTick;
    }

    boolean isBusy() {
        return underWay != null;
    }

    boolean isAllStored() {
        return underWay == null && ready.isEmpty() && ofThisTick.isEmpty();
    }

    /** Whether a batch has been failing for as long as a lease lasts, so that to go on would put ever more at risk. */
    boolean isStuck() {
        return clock.getAsDouble() - failingSince > Database.LEASE_SECONDS;
    }

    /** Whether the database does not know yet of a player's avatar. */
    boolean isNaming(String player) {
        return Stream.of(ofThisTick, ready, underWay)
                .anyMatch(each -> each != null && each.changes.avatars.containsKey(player));
    }

    /** Whether anything that has left this server is not in the database yet. */
    boolean hasMail() {
        return !ready.sent.isEmpty() || (underWay != null && !underWay.sent.isEmpty());
    }

    /** Has what there is sent at the tick's end. */
    void askFor() {
        isAskedFor = true;
    }

    /** What is not {@code whole} yet is kept with the next tick's. */
    void endTick(boolean whole) {
        if (whole) {
            ready.add(ofThisTick);
            ofThisTick = new Outbox();
        }
        if (isAskedFor || ready.isUrgent()) {
            send();
        }
        Runnable again = retry;
        if (again != null && clock.getAsDouble() >= retryAt) {
            retry = null;
            again.run();
        }
    }

    /** Sends what earlier ticks have left, unless a batch is under way. */
    void send() {
        if (underWay != null || heartbeat.run() == 0) {
            return;
        }
        isAskedFor = false;
        if (!ready.isEmpty()) {
            Outbox outbox = ready;
            ready = new Outbox();
            underWay = outbox;
            Map<CellKey, Long> held = new HashMap<>(fences.get());
            held.putAll(outbox.fences);
            RowMaker maker = rows.get();
            long run = heartbeat.run();
            long own = ++number;
            submit(outbox, database -> database.commit(batch(run, own, outbox, held, maker)));
        }
    }

    /** The run has been evicted. */
    void discard() {
        ofThisTick = new Outbox();
        ready = new Outbox();
        underWay = null;
        retry = null;
        failingSince = Double.POSITIVE_INFINITY;
    }

    private void submit(Outbox outbox, Function<Database, Boolean> commit) {
        jobs.submit(
                commit,
                isStored -> {
                    underWay = null;
                    failingSince = Double.POSITIVE_INFINITY;
                    if (isStored) {
                        onStored.accept(outbox);
                    } else {
                        heartbeat.noteEvicted();
                    }
                },
                failure -> {
                    if (failingSince == Double.POSITIVE_INFINITY) {
                        failingSince = clock.getAsDouble();
                        Log.warn("a checkpoint will be tried again: " + failure.getMessage());
                    }
                    retryAt = clock.getAsDouble() + RETRY_SECONDS;
                    retry = () -> submit(outbox, commit);
                });
    }

    /** On the connection's thread. A shard that is written to and is not held gets a fence that none has. */
    private static Batch batch(long run, long number, Outbox outbox, Map<CellKey, Long> held, RowMaker maker) {
        Content content = maker.content(outbox.changes, outbox.shardsOfTrees, outbox.states, outbox.sent);
        Map<CellKey, Long> fences = new TreeMap<>();
        Stream.of(
                        content.cells().stream().map(Content.CellRows::shard),
                        content.trees().stream().map(Content.TreeRow::shard),
                        outbox.handled.stream().map(Mail::shard),
                        outbox.gives.keySet().stream())
                .flatMap(shards -> shards)
                .forEach(shard -> fences.put(shard, held.getOrDefault(shard, -1L)));
        return new Batch(
                run,
                number,
                fences,
                content,
                outbox.changes.trees.values().stream()
                        .filter(LogEntry::isTombstone)
                        .map(LogEntry::rootId)
                        .toList(),
                outbox.sent,
                outbox.handled.stream().map(Mail::id).toList(),
                outbox.forwarded,
                outbox.gives);
    }
}
