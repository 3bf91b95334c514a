package dev.vicinity.navigation.internal.mesh;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.area.AreaHold;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.navigation.internal.make.TileMaker;
import dev.vicinity.navigation.internal.search.LinkedTiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has tiles made, the nearest first, and only a few ahead, so that a teleport leaves little stale work. */
final class TileQueue {
    private static final int MOST_IN_HAND = 16;

    /** Of those, how many may be restless. They take turns, and neither hold up the others nor wait for them. */
    private static final int MOST_RESTLESS_IN_HAND = 2;

    private static final Comparator<Slot> NEAREST_FIRST =
            Comparator.<Slot>comparingDouble(slot -> slot.distance).thenComparing(slot -> slot.key);
    private static final Comparator<Slot> OLDEST_FIRST =
            Comparator.<Slot>comparingDouble(slot -> slot.madeAt).thenComparing(NEAREST_FIRST);

    private final LinkedTiles tiles;
    private final Inputs inputs;
    private final TileMaker maker;
    private final Worker worker;
    private final Tally tally;
    private final DoubleSupplier time;

    // Each slot that is not up to date is in just one of these.
    private final Set<Slot> due = new LinkedHashSet<>();
    private final Set<Slot> awaitingGenerators = new LinkedHashSet<>();
    private final Set<Slot> inHand = new LinkedHashSet<>();
    private final Set<Slot> failed = new LinkedHashSet<>();

    /** How many jobs have ended, well or not. */
    private long finished;

    TileQueue(LinkedTiles tiles, Inputs inputs, TileMaker maker, Worker worker, Tally tally, DoubleSupplier time) {
        this.time = time;
        this.tiles = tiles;
        this.inputs = inputs;
        this.maker = maker;
        this.worker = worker;
        this.tally = tally;
    }

    /** Those that have failed do not count, so that a flush ends. */
    int pending() {
        return due.size() + awaitingGenerators.size() + inHand.size();
    }

    Set<Slot> failed() {
        return failed;
    }

    long finished() {
        return finished;
    }

    boolean hasWork() {
        return !due.isEmpty()
                || !inHand.isEmpty()
                || awaitingGenerators.stream().anyMatch(slot -> whyStuck(slot) == null);
    }

    boolean isAnyMissing() {
        return Stream.of(due, awaitingGenerators, inHand, failed)
                .flatMap(Set::stream)
                .anyMatch(slot -> !slot.hasTile());
    }

    /** Why further steps will not bring a slot its tile, as the clause that follows "because"; null if they will. */
    @Nullable
    String whyStuck(Slot slot) {
        return awaitingGenerators.contains(slot) ? requireNonNull(slot.hold).whyStuck() : slot.fault;
    }

    /** Has a slot's tile made, or checked against its input. One that has failed is tried again at once, since the change may mend it. */
    void order(Slot slot) {
        slot.awaitedSince = Math.min(slot.awaitedSince, time.getAsDouble());
        if (slot.job == null) {
            awaitingGenerators.remove(slot);
            failed.remove(slot);
            due.add(slot);
        }
    }

    void cancel(Slot slot) {
        slot.cancelJob();
        slot.hold(null);
        List.of(due, awaitingGenerators, inHand, failed).forEach(set -> set.remove(slot));
    }

    /** Returns how many slots got further. Where no time has passed, as in a flush, no tile pauses. */
    int advance(Budget budget, boolean waits, double now, boolean timeHasPassed) {
        if (pending() + failed.size() == 0) {
            return 0;
        }
        long before = finished;
        for (Slot slot : List.copyOf(failed)) {
            if (now >= requireNonNull(slot.retry).dueAt()) {
                order(slot);
            }
        }
        for (Slot slot : List.copyOf(awaitingGenerators)) {
            if (requireNonNull(slot.hold).isMade()) {
                order(slot);
            }
        }
        int begun = 0;
        for (Slot slot : next(now, timeHasPassed)) {
            if (begun == 0 || !budget.isHalfGone()) {
                begin(slot);
                begun++;
            }
        }
        boolean anyHandedOver = false;
        for (Slot slot : inHand) {
            if (!anyHandedOver || !budget.isHalfGone()) {
                anyHandedOver |= requireNonNull(slot.job).advance(worker, waits);
            }
        }
        for (Slot slot : List.copyOf(inHand)) {
            if (waits || (requireNonNull(slot.job).isDone() && (finished == before || !budget.isHalfGone()))) {
                land(slot, now);
            }
        }
        return begun + (int) (finished - before);
    }

    /** Brings a slot up to date on this thread. If that cannot be done, its tile goes. */
    void finishNow(Slot slot, double now) {
        if (slot.job != null && slot.job.isDone()) {
            land(slot, now);
        }
        if (slot.doubt() != null) {
            slot.cancelJob();
            inHand.remove(slot);
            order(slot);
            begin(slot);
            if (slot.job == null) {
                withdraw(slot);
            } else {
                land(slot, now);
            }
        }
    }

    private List<Slot> next(double now, boolean timeHasPassed) {
        int room = MOST_IN_HAND - inHand.size();
        int roomForRestless = MOST_RESTLESS_IN_HAND;
        for (Slot slot : inHand) {
            roomForRestless -= slot.isRestless(now) ? 1 : 0;
        }
        List<Slot> restless = new ArrayList<>();
        List<Slot> nearest = new ArrayList<>();
        for (Slot slot : room == 0 ? Set.<Slot>of() : due) {
            if (!slot.isRestless(now)) {
                keepIfAmongFirst(slot, nearest, room, NEAREST_FIRST);
            } else if (!(timeHasPassed && slot.isPausing(now))) {
                keepIfAmongFirst(slot, restless, roomForRestless, OLDEST_FIRST);
            }
        }
        restless.addAll(nearest);
        return restless.subList(0, Math.min(room, restless.size()));
    }

    private static void keepIfAmongFirst(Slot slot, List<Slot> sorted, int most, Comparator<Slot> order) {
        int place = sorted.size();
        while (place > 0 && order.compare(slot, sorted.get(place - 1)) < 0) {
            place--;
        }
        if (place < most) {
            sorted.add(place, slot);
            if (sorted.size() > most) {
                sorted.remove(most);
            }
        }
    }

    private void begin(Slot slot) {
        due.remove(slot);
        AreaHold hold = inputs.hold(tiles.grid, slot.key);
        slot.hold(hold);
        if (!hold.isMade()) {
            awaitingGenerators.add(slot);
            return;
        }
        slot.changesInHand = slot.doubt();
        slot.changes = null;
        slot.job = new TileJob(inputs.of(tiles.grid, slot.key), maker, slot.fingerprint);
        inHand.add(slot);
    }

    private void land(Slot slot, double now) {
        TileJob job = requireNonNull(slot.job);
        slot.job = null;
        slot.changesInHand = null;
        slot.awaitedSince = Double.POSITIVE_INFINITY;
        inHand.remove(slot);
        finished++;
        try {
            TileJob.Result result = job.take();
            slot.ground = result.made().ground();
            slot.fault = null;
            slot.retry = null;
            if (result.tile() != null) {
                tiles.add(result.tile());
                slot.fingerprint = OptionalLong.of(result.made().fingerprint());
                slot.noteMade(now);
                tally.noteLanded(result.made().isFromFile());
            }
        } catch (StoreException e) {
            fail(slot, StoreException.explain(e), now);
        }
        if (slot.changes != null) {
            order(slot);
        }
    }

    private void fail(Slot slot, String fault, double now) {
        if (failed.isEmpty() && slot.fault == null) {
            Log.warn("a tile of the navigation mesh could not be made, and will be retried: " + fault);
        }
        slot.fault = fault;
        slot.retry = Backoff.after(slot.retry, now);
        failed.add(slot);
        withdraw(slot);
    }

    /** A tile that is out of date, and stays so, could lead through a wall. */
    private void withdraw(Slot slot) {
        if (slot.hasTile()) {
            slot.fingerprint = OptionalLong.empty();
            tiles.remove(slot.key);
            tally.noteGone();
        }
    }
}
