package dev.vicinity.ground.internal.tile;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.Worker;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Has the worker build pieces, the most urgent first, and only a few ahead, so that a teleport leaves little stale work. */
final class Workshop<T> {
    private static final Comparator<Piece<?>> MOST_URGENT_FIRST = Comparator.<Piece<?>>comparingDouble(
                    piece -> piece.priority)
            .thenComparingInt(piece -> -piece.level)
            .thenComparing(piece -> piece.key);

    private static final int MOST_CHANGES_KEPT = 16;

    private final Worker worker;
    private final Function<Piece<T>, Supplier<T>> plan;
    private final ToDoubleFunction<Piece<T>> urgency;
    private final BiConsumer<Piece<T>, @Nullable T> land;
    private final Set<Piece<T>> queue = new LinkedHashSet<>();
    private final Set<Piece<T>> failed = new LinkedHashSet<>();
    private boolean disordered;

    /** How many pieces the worker has finished with, built or not. */
    long finished;

    /** {@code land} is also given what the piece was before, if it has been built again. */
    Workshop(
            Worker worker,
            Function<Piece<T>, Supplier<T>> plan,
            ToDoubleFunction<Piece<T>> urgency,
            BiConsumer<Piece<T>, @Nullable T> land) {
        this.worker = worker;
        this.plan = plan;
        this.urgency = urgency;
        this.land = land;
    }

    /** Those that have failed do not count, so that a flush ends. */
    int pending() {
        return queue.size();
    }

    /** Why one of the pieces could not be built, or null. */
    @Nullable
    String anyFault() {
        return failed.isEmpty() ? null : failed.iterator().next().fault;
    }

    void order(Piece<T> piece) {
        disordered |= queue.add(piece);
    }

    /** Has a piece built again, and leaves it as it is until then. A job under way goes on, or a stamp that is dragged would never show. */
    void redo(Piece<T> piece, GroundArea change) {
        if (piece.built != null || piece.job != null) {
            if (piece.changes.size() == MOST_CHANGES_KEPT) {
                piece.changes.clear();
                piece.changes.add(GroundArea.EVERYWHERE);
            }
            piece.changes.add(change);
        }
        failed.remove(piece);
        order(piece);
    }

    void cancel(Piece<T> piece) {
        queue.remove(piece);
        failed.remove(piece);
        if (piece.job != null) {
            piece.job.cancel(false);
            piece.job = null;
        }
    }

    /** The sources have moved. */
    void reorder() {
        disordered = true;
    }

    void advance(Allowance allowance) {
        retryDue(allowance.now);
        if (queue.isEmpty()) {
            return;
        }
        sortIfNeeded();
        List<Piece<T>> front = queue.stream().limit(2L * allowance.budget).toList();
        for (Piece<T> piece : front) {
            if (piece.job != null && allowance.waits && !piece.changes.isEmpty()) {
                piece.job.cancel(false);
                piece.job = null;
            }
            if (piece.job == null) {
                begin(piece);
            }
        }
        for (Piece<T> piece : front) {
            Future<T> job = requireNonNull(piece.job);
            if (allowance.isOpen() && (allowance.waits || job.isDone())) {
                allowance.spent++;
                take(piece, job, allowance.now);
                if (piece.isOutdated() && piece.fault == null) {
                    order(piece);
                    begin(piece);
                }
            }
        }
    }

    private void begin(Piece<T> piece) {
        piece.changesInHand.addAll(piece.changes);
        piece.changes.clear();
        piece.job = worker.submit(plan.apply(piece)::get);
    }

    private void sortIfNeeded() {
        if (disordered) {
            disordered = false;
            List<Piece<T>> sorted = new ArrayList<>(queue);
            sorted.forEach(piece -> piece.priority = urgency.applyAsDouble(piece));
            sorted.sort(MOST_URGENT_FIRST);
            queue.clear();
            queue.addAll(sorted);
        }
    }

    private void take(Piece<T> piece, Future<T> job, double now) {
        queue.remove(piece);
        piece.job = null;
        finished++;
        T earlier = piece.built;
        try {
            piece.built = Archive.await(job);
        } catch (StoreException e) {
            String fault = StoreException.explain(e);
            if (failed.isEmpty() && piece.fault == null) {
                Log.warn("a tile of the terrain could not be built, and will be retried: " + fault);
            }
            piece.fault = fault;
            piece.retry = Backoff.after(piece.retry, now);
            failed.add(piece);
            return;
        }
        piece.fault = null;
        land.accept(piece, earlier);
        piece.changesInHand.clear();
        piece.isChasing = earlier != null && piece.isOutdated();
    }

    private void retryDue(double now) {
        if (!failed.isEmpty()) {
            failed.stream()
                    .filter(piece -> now >= requireNonNull(piece.retry).dueAt())
                    .toList()
                    .forEach(piece -> {
                        failed.remove(piece);
                        order(piece);
                    });
        }
    }
}
