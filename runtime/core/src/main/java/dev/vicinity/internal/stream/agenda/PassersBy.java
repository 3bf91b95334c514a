package dev.vicinity.internal.stream.agenda;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Follows the journeys that pass near a source, and says when one is in a cell that is wanted. The others stay in the index. */
final class PassersBy {
    private record Passer(Hint hint, double nextCellAt) {}

    /** What some pages of the index hold. {@code last} is null once there are no more. */
    private record Found(List<Hint> near, @Nullable Hint last) {}

    private static final int PAGES_OF_A_SEARCH = 8;

    /** How many a step looks at again because the sources have moved, unless it waits. */
    private static final int SWEPT_IN_A_FRAME = 16;

    /** How far a traveller goes between two looks, in metres, where more than its square decides whether it is wanted. */
    private static final double STRIDE = 1;

    private final HintIndex index;
    private final Search<Found> search;
    private final Manifest manifest;
    private final WorldClock clock;
    private final Supplier<Relief> ground;
    private final Consumer<Hint> onMet;

    /** The shelves that have had a journey. */
    private final IntSet shelves = new IntOpenHashSet();

    /** Those that were looked at longest ago come first. */
    private final Long2ObjectLinkedOpenHashMap<Passer> byRoot = new Long2ObjectLinkedOpenHashMap<>();

    private final TreeSet<Passer> byNextCell =
            new TreeSet<>(Comparator.comparingDouble(Passer::nextCellAt).thenComparing(Passer::hint));

    /** Around all journeys that there have been. Outside it the worker is not asked. */
    private final Box travelled = new Box();

    private WatchedArea area = WatchedArea.NONE;
    private boolean isAreaOutdated;
    private @Nullable Outlook outlook;

    /** Where the search of the area goes on; null once it is done. */
    private @Nullable Hint searchedTo;

    private int unswept;

    PassersBy(
            Archive archive,
            Manifest manifest,
            WorldClock clock,
            DoubleSupplier engineTime,
            Supplier<Relief> ground,
            Consumer<Hint> onMet) {
        this.index = new HintIndex(archive, manifest, clock);
        this.search = new Search<>("the index of journeys", engineTime);
        this.manifest = manifest;
        this.clock = clock;
        this.ground = ground;
        this.onMet = onMet;
    }

    void add(Hint hint) {
        index.add(hint);
        Journey journey = requireNonNull(hint.journey());
        travelled.enclose(journey.between(journey.since(), journey.arrival()));
        isAreaOutdated |= shelves.add(hint.address().shelf());
        if (area.meets(hint, clock.now())) {
            follow(hint, Double.NEGATIVE_INFINITY);
        }
    }

    void remove(Hint hint) {
        index.remove(hint);
        forget(hint.root());
    }

    void send() {
        index.sendInStep();
    }

    boolean hasWork() {
        return !shelves.isEmpty()
                && (isAreaOutdated
                        || outlook != manifest.outlooks.latest()
                        || (searchedTo != null && !search.isBarred())
                        || unswept > 0
                        || isOneInANewCell());
    }

    /** The time before which there is nothing to do, unless a source moves or a journey begins. */
    double quietUntil() {
        if (shelves.isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        return searchedTo != null || hasWork()
                ? Double.NEGATIVE_INFINITY
                : Math.min(
                        area.oldAt(), byNextCell.isEmpty() ? Double.POSITIVE_INFINITY : byNextCell.first().nextCellAt);
    }

    /** Takes note of where the sources are now. Returns whether that may have made work. */
    boolean heedSources() {
        if (!shelves.isEmpty() && outlook != manifest.outlooks.latest()) {
            outlook = manifest.outlooks.latest();
            isAreaOutdated |= !area.covers(outlook);
            unswept = byRoot.size();
        }
        return isAreaOutdated || unswept > 0;
    }

    void run(Step step) {
        if (shelves.isEmpty()) {
            return;
        }
        heedSources();
        // A search is seen through, or a fast source would never learn of the index's last pages.
        if ((isAreaOutdated || area.isOld(clock.now())) && (searchedTo == null || step.waits())) {
            watchAnew();
        }
        goOnSearching(step);
        int sweeping = step.waits() ? unswept : Math.min(unswept, SWEPT_IN_A_FRAME);
        unswept -= sweeping;
        for (; sweeping > 0 && !byRoot.isEmpty(); sweeping--) {
            lookAt(requireNonNull(byRoot.get(byRoot.firstLongKey())).hint);
        }
        for (int looked = 0; isOneInANewCell() && (looked < SWEPT_IN_A_FRAME || !step.budget.isHalfGone()); looked++) {
            lookAt(byNextCell.first().hint);
        }
    }

    private boolean isOneInANewCell() {
        return !byNextCell.isEmpty() && byNextCell.first().nextCellAt <= clock.now();
    }

    /** It runs too seldom to be compiled, so it does without streams, which cost a moving source several times as much. */
    private void watchAnew() {
        List<Layer> layers = new ArrayList<>(shelves.size());
        for (Layer layer : manifest.layers) {
            if (shelves.contains(layer.contentShelf())) {
                layers.add(layer);
            }
        }
        area = new WatchedArea(layers, manifest.outlooks.latest(), manifest.torus(), clock.now());
        if (layers.size() < shelves.size()) {
            shelves.removeIf(shelf -> area.layerOf(shelf) == null);
            List.copyOf(byRoot.values()).stream()
                    .filter(passer -> !shelves.contains(passer.hint.address().shelf()))
                    .forEach(passer -> forget(passer.hint.root()));
        }
        isAreaOutdated = false;
        search.abandon();
        searchedTo = area.meets(travelled) ? Hint.FIRST : null;
    }

    private void goOnSearching(Step step) {
        do {
            Found found = search.take(step);
            if (found != null) {
                found.near.stream()
                        .filter(hint -> !byRoot.containsKey(hint.root()))
                        .forEach(hint -> follow(hint, Double.NEGATIVE_INFINITY));
                searchedTo = found.last;
            }
            Hint after = searchedTo;
            if (after != null && search.mayBegin()) {
                WatchedArea watched = area;
                double now = clock.now();
                search.begin(index.search((pages, all) -> read(pages, after, watched, now, all)));
            }
        } while (step.waits() && search.isUnderWay());
    }

    /** On the worker, a few pages at a time, so that no cell waits long behind it. */
    private static Found read(HintPages pages, Hint after, WatchedArea area, double now, Shelves shelves) {
        List<Hint> near = new ArrayList<>();
        Hint last = after;
        for (int i = 0; i < PAGES_OF_A_SEARCH; i++) {
            NavigableSet<Hint> page = pages.pageAfter(last, area::meets, shelves);
            if (page.isEmpty()) {
                return new Found(near, null);
            }
            page.stream().filter(hint -> area.meets(hint, now)).forEach(near::add);
            last = page.last();
        }
        return new Found(near, last);
    }

    private void lookAt(Hint hint) {
        forget(hint.root());
        double now = clock.now();
        Layer filedIn = area.layerOf(hint.address().shelf());
        Journey journey = requireNonNull(hint.journey());
        if (filedIn == null || now >= journey.arrival() || !area.meets(hint, now)) {
            return;
        }
        Lattice lattice = filedIn.lattice();
        Relief relief = lattice.isStacked() ? ground.get() : Relief.NONE;
        Vector3d place = journey.at(now, relief);
        CellKey square = lattice.square(place.x, place.z);
        int storey = lattice.storey(place.y);

        boolean hasLeft = !square.equals(hint.address().key()) || storey != filedIn.storey;
        Layer layer = manifest.layer(filedIn.name, storey);
        Cell cell = layer.grid().peek(square);
        // The cell that it is filed in lands it by itself, if that is wanted.
        boolean isMet = (cell != null && cell.isWanted())
                ? hasLeft
                : lattice.measured()
                        ? now > journey.since() && wants(layer, layer.place(square, boxAt(place, square, lattice)))
                        : hasLeft && wants(layer, layer.place(square));
        if (isMet) {
            onMet.accept(hint);
            return;
        }
        Vector3d velocity = journey.velocity();
        double seconds = lattice.secondsInCell(place, velocity);
        boolean goesByStrides = lattice.measured() || relief != Relief.NONE;
        follow(hint, clock.after(goesByStrides ? Math.min(seconds, STRIDE / velocity.length()) : seconds));
    }

    private boolean wants(Layer layer, Place place) {
        return manifest.outlooks.latest().demand(layer.name).aim(place, Aim.RELEASED) != Aim.RELEASED;
    }

    /** What a traveller adds to the box of a measured cell, if it is a 1 m cube. */
    private static Box boxAt(Vector3d place, CellKey square, Lattice lattice) {
        return new Box()
                .enclose(
                        Box.unit(), lattice.beside(square, Transform.IDENTITY.withPosition(place.x, place.y, place.z)));
    }

    private void follow(Hint hint, double nextCellAt) {
        forget(hint.root());
        Passer passer = new Passer(hint, nextCellAt);
        byRoot.put(hint.root(), passer);
        byNextCell.add(passer);
    }

    private void forget(long root) {
        Passer passer = byRoot.remove(root);
        if (passer != null) {
            byNextCell.remove(passer);
        }
    }
}
