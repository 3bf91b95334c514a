package dev.vicinity.internal.stream.agenda;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.record.EntityRef;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.DoubleSupplier;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The groups that are away, in the order in which they are due. Only the next few are in memory, read ahead by the worker. */
final class DueGroups {
    /** A group that is due soon, as it is stored. */
    static final class Due {
        final Hint hint;
        final StoredGroup group;
        final Plan plan;

        /** Where the entity is that it is going to. */
        Whereabouts.@Nullable Sighting sighting;

        /** The pages of an open world's manifest where it is filed and where it will be, unless those are in memory. */
        final List<Future<Runnable>> pages = new ArrayList<>(0);

        Due(Hint hint, StoredGroup group, Plan plan) {
            this.hint = hint;
            this.group = group;
            this.plan = plan;
        }

        /** Whether it can be visited without waiting for the worker. */
        boolean isReady() {
            return (sighting == null || sighting.isReady()) && pages.stream().allMatch(Future::isDone);
        }
    }

    /** What one search has found, up to the hint {@code last}. Those after it are not due before {@code next}. */
    private record Batch(List<Due> due, List<Hint> stale, Map<Hint, String> unreadable, Hint last, double next) {}

    /** Groups are read this many seconds before they are due, so that no frame waits for one. */
    private static final double READ_AHEAD = 0.5;

    private static final int GROUPS_OF_A_SEARCH = 128;
    private static final int MOST_AT_HAND = 4096;

    /** The seconds after which a group is tried again whose cell cannot be read. */
    private static final double RETRY = 5;

    private final HintIndex index;
    private final Search<Batch> search;
    private final Archive archive;
    private final Manifest manifest;
    private final WorldClock clock;
    private final Journeys journeys;
    private final Whereabouts whereabouts;

    /** The groups of all hints up to {@link #last}. A group is here once, under its first hint. */
    private final TreeMap<Hint, Due> atHand = new TreeMap<>();

    private final Long2ObjectMap<Due> byRoot = new Long2ObjectOpenHashMap<>();
    private Hint last = Hint.FIRST;

    /** No hint after {@link #last} is due sooner. */
    private double next = Double.POSITIVE_INFINITY;

    /** No hint up to {@link #last} is due sooner whose group is not at hand. */
    private double passedOver = Double.POSITIVE_INFINITY;

    // What has happened since the search began, and so overrules it.
    private final Long2ObjectMap<Optional<Due>> changed = new Long2ObjectLinkedOpenHashMap<>();
    private final Set<Address> thinned = new HashSet<>();
    private double addedMeanwhile = Double.POSITIVE_INFINITY;

    private boolean hasWarned;

    DueGroups(
            Archive archive,
            Manifest manifest,
            WorldClock clock,
            DoubleSupplier engineTime,
            Journeys journeys,
            Whereabouts whereabouts) {
        this.index = new HintIndex(archive, manifest, clock);
        this.archive = archive;
        this.search = new Search<>("the index of timers", engineTime);
        this.manifest = manifest;
        this.clock = clock;
        this.journeys = journeys;
        this.whereabouts = whereabouts;
    }

    /** Adds a group that has just been written. A copy on a shelf that is no layer's yet may never take its original's place. */
    void add(StoredGroup group, Plan plan, double time) {
        Hint hint = Hint.at(time, plan.root(), plan.address());
        if (manifest.layerOn(plan.address().shelf()) == null) {
            add(hint);
        } else {
            index.add(hint);
            replace(plan.root(), new Due(hint, group, plan));
        }
    }

    /** Adds one that has yet to be read. */
    void add(Hint hint) {
        index.add(hint);
        if (hint.compareTo(last) <= 0) {
            passedOver = Math.min(passedOver, hint.time());
        } else {
            noteBeyond(hint);
        }
    }

    /** For a group that is away no more, or not as it was. */
    void remove(Plan plan) {
        index.remove(Hint.at(plan.due(), plan.root(), plan.address()));
        replace(plan.root(), null);
    }

    /** A hint that was put off outlasts its group's landing, and so may have brought the stored copy of a standing group. */
    void outdate(long root) {
        replace(root, null);
    }

    void thinned(Address cell) {
        if (search.isUnderWay()) {
            thinned.add(cell);
        }
        if (atHand.keySet().stream().anyMatch(hint -> hint.address().equals(cell))) {
            startOver();
        }
    }

    boolean hasWork() {
        double reached = clock.reached();
        return (!atHand.isEmpty() && atHand.firstKey().time() <= reached)
                || (Math.min(next, passedOver) <= reached && !search.isBarred());
    }

    /** The group that is due first, if its time has come and it has been read. */
    @Nullable
    Due first(Step step) {
        do {
            Batch batch = search.take(step);
            if (batch != null) {
                take(batch);
            }
            readAhead();
        } while (step.waits() && search.isUnderWay());
        Due first = atHand.isEmpty() ? null : atHand.firstEntry().getValue();
        return first != null && first.hint.time() <= clock.reached() ? first : null;
    }

    /** Takes out the one that {@link #first} gave. */
    void pass(Due due) {
        index.remove(due.hint);
        atHand.remove(due.hint);
        byRoot.remove(due.hint.root());
    }

    /** The time before which there is nothing to read or to do, unless a group is added. */
    double quietUntil() {
        return search.isUnderWay() || !atHand.isEmpty()
                ? Double.NEGATIVE_INFINITY
                : Math.min(next, passedOver) - READ_AHEAD;
    }

    void send() {
        index.sendInStep();
    }

    private void readAhead() {
        // Hints that were passed over come first, but groups that are due do not wait for them.
        if (passedOver <= clock.reached()
                && (atHand.isEmpty() || atHand.firstKey().time() > clock.reached())) {
            startOver();
        }
        double horizon = clock.now() + READ_AHEAD;
        if (next <= horizon && atHand.size() < 2 * GROUPS_OF_A_SEARCH && search.mayBegin()) {
            Hint after = last;
            Torus torus = manifest.torus();
            forgetChanges();
            archive.noteLookUp();
            search.begin(index.search((pages, shelves) -> read(pages, after, horizon, torus, shelves)));
        }
    }

    /** On the worker. */
    private Batch read(HintPages pages, Hint after, double horizon, Torus torus, Shelves shelves) {
        List<Due> due = new ArrayList<>();
        List<Hint> stale = new ArrayList<>();
        Map<Hint, String> unreadable = new TreeMap<>();
        Hint end = after;
        int count = 0;
        for (Set<Hint> page = pages.pageAfter(end, box -> true, shelves);
                !page.isEmpty();
                page = pages.pageAfter(end, box -> true, shelves)) {
            for (Hint hint : page) {
                if (hint.time() > horizon || count++ == GROUPS_OF_A_SEARCH) {
                    return new Batch(due, stale, unreadable, end, hint.time());
                }
                end = hint;
                try {
                    StoredGroup group = shelves.group(hint.address(), hint.root());
                    Plan plan = group == null ? null : Plan.of(group, journeys, torus);
                    if (group == null || plan == null) {
                        stale.add(hint);
                    } else {
                        due.add(new Due(hint, group, plan));
                    }
                } catch (RuntimeException e) {
                    unreadable.put(hint, StoreException.explain(e));
                }
            }
        }
        return new Batch(due, stale, unreadable, end, Double.POSITIVE_INFINITY);
    }

    private void take(Batch batch) {
        if (batch.due.stream().anyMatch(due -> thinned.contains(due.hint.address()))) {
            return;
        }
        last = batch.last;
        next = batch.next;
        for (Due due : batch.due) {
            if (!changed.containsKey(due.hint.root())) {
                keep(due);
            }
        }
        batch.stale.stream().filter(hint -> !changed.containsKey(hint.root())).forEach(index::remove);
        if (addedMeanwhile <= last.time()) {
            passedOver = Math.min(passedOver, addedMeanwhile);
        }
        next = Math.min(next, addedMeanwhile);
        List<Due> written = changed.values().stream().flatMap(Optional::stream).toList();
        written.forEach(due -> replace(due.hint.root(), due));
        batch.unreadable.forEach(this::retry);
        forgetChanges();
    }

    private void retry(Hint hint, String cause) {
        if (!hasWarned) {
            hasWarned = true;
            Log.warn("group " + hint.root() + " is due but cannot be read, and will be tried again: " + cause);
        }
        index.remove(hint);
        add(Hint.at(clock.after(RETRY), hint.root(), hint.address()));
    }

    private void replace(long root, @Nullable Due due) {
        Due before = byRoot.remove(root);
        if (before != null) {
            atHand.remove(before.hint);
            if (due == null || before.hint.compareTo(due.hint) != 0) {
                index.remove(before.hint);
            }
        }
        if (search.isUnderWay()) {
            changed.put(root, Optional.ofNullable(due));
        }
        if (due != null && due.hint.compareTo(last) <= 0) {
            keep(due);
        } else if (due != null) {
            next = Math.min(next, due.hint.time());
        }
        if (atHand.size() + changed.size() > MOST_AT_HAND) {
            startOver();
        }
    }

    private void keep(Due due) {
        if (byRoot.putIfAbsent(due.hint.root(), due) != null) {
            passedOver = Math.min(passedOver, due.hint.time());
            return;
        }
        atHand.put(due.hint, due);
        EntityRef target = due.plan.target();
        if (target != null && due.sighting == null) {
            due.sighting = whereabouts.lookFor(target.id());
        }
        Layer layer = manifest.layerOn(due.hint.address().shelf());
        Journey journey = due.plan.journey();
        if (layer != null && layer.pages() != null && due.pages.isEmpty()) {
            readAhead(layer, due.hint.address().key(), due);
            if (journey != null) {
                Vector3d place = journey.at(Math.max(due.hint.time(), clock.now()));
                readAhead(layer, layer.lattice().square(place.x, place.z), due);
            }
        }
    }

    private static void readAhead(Layer layer, CellKey square, Due due) {
        BakedManifest pages = requireNonNull(layer.pages());
        if (!pages.knows(square)) {
            due.pages.add(pages.readAhead(square));
        }
    }

    private void noteBeyond(Hint hint) {
        next = Math.min(next, hint.time());
        addedMeanwhile = Math.min(addedMeanwhile, hint.time());
    }

    /** Forgets all that has been read. The index still has it. */
    private void startOver() {
        search.abandon();
        forgetChanges();
        atHand.clear();
        byRoot.clear();
        last = Hint.FIRST;
        next = Double.NEGATIVE_INFINITY;
        passedOver = Double.POSITIVE_INFINITY;
    }

    private void forgetChanges() {
        changed.clear();
        thinned.clear();
        addedMeanwhile = Double.POSITIVE_INFINITY;
    }
}
