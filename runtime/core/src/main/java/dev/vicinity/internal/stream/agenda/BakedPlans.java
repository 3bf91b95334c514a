package dev.vicinity.internal.stream.agenda;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the cells of the open world that have timers or journeys, a few at a time. */
final class BakedPlans {
    private static final int CELLS_OF_A_SEARCH = 16;

    private record Found(List<Plan> plans, List<Address> unreadable) {}

    private final Archive archive;
    private final Manifest manifest;
    private final Journeys journeys;
    private final DoubleSupplier engineTime;
    private final Search<Found> search;
    private final Deque<Address> unread = new ArrayDeque<>();
    private List<Address> asked = List.of();

    /** These hold up no others. */
    private final List<Address> unreadable = new ArrayList<>();

    private @Nullable Backoff retry;

    BakedPlans(Archive archive, Manifest manifest, Journeys journeys, DoubleSupplier engineTime) {
        this.archive = archive;
        this.manifest = manifest;
        this.journeys = journeys;
        this.engineTime = engineTime;
        this.search = new Search<>("the timers of the world file", engineTime);
    }

    void add(int shelf, List<CellKey> cells) {
        cells.forEach(cell -> unread.add(new Address(shelf, cell)));
    }

    boolean hasWork() {
        return !(unread.isEmpty() && asked.isEmpty()) && !search.isBarred();
    }

    boolean isDone() {
        return unread.isEmpty() && asked.isEmpty() && unreadable.isEmpty();
    }

    void run(Step step, Consumer<Plan> onFound) {
        if (!unreadable.isEmpty()
                && engineTime.getAsDouble() >= requireNonNull(retry).dueAt()) {
            unread.addAll(unreadable);
            unreadable.clear();
        }
        while (hasWork()) {
            if (search.mayBegin()) {
                begin();
            }
            Found found = search.take(step);
            if (found == null) {
                return;
            }
            found.plans.forEach(onFound);
            asked = List.of();
            if (unreadable.isEmpty() && !found.unreadable.isEmpty()) {
                retry = Backoff.after(retry, engineTime.getAsDouble());
            }
            unreadable.addAll(found.unreadable);
        }
    }

    private void begin() {
        if (asked.isEmpty()) {
            IntSet live = IntOpenHashSet.toSet(manifest.layers.stream().mapToInt(Layer::contentShelf));
            List<Address> next = new ArrayList<>();
            while (next.size() < CELLS_OF_A_SEARCH && !unread.isEmpty()) {
                Address cell = unread.remove();
                if (live.contains(cell.shelf())) {
                    next.add(cell);
                }
            }
            asked = next;
        }
        List<Address> cells = asked;
        Torus torus = manifest.torus();
        search.begin(archive.submit(shelves -> read(cells, torus, shelves)));
    }

    /** On the worker. A cell that is damaged says so when it is wanted. */
    private Found read(List<Address> cells, Torus torus, Shelves shelves) {
        Found found = new Found(new ArrayList<>(), new ArrayList<>());
        for (Address cell : cells) {
            try {
                shelves.groups(cell, EnumSet.allOf(Store.class)).stream()
                        .map(group -> Plan.of(group, journeys, torus))
                        .filter(Objects::nonNull)
                        .forEach(found.plans::add);
            } catch (RuntimeException e) {
                found.unreadable.add(cell);
            }
        }
        return found;
    }
}
