package dev.vicinity.internal.stream.agenda;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.option.Store;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * A sorted set of hints that lies in the stores. Only the list of its pages is in memory. A page is a log, so a change costs no
 * read until the page is tidied. Worker only.
 */
final class HintPages {
    record Change(Hint hint, boolean isAdded) {}

    private static final int HINTS_OF_A_PAGE = 512;

    /** With no more pages than this, they stay in memory, so a game with few timers needs no working file. */
    private static final int MOST_PAGES_IN_MEMORY = 32;

    private static final class Page {
        final Address address;
        final Store store;

        /** Around its journeys. */
        final Box box = new Box();

        int added;
        int removed;

        Page(Address address, Store store) {
            this.address = address;
            this.store = store;
        }

        void note(Hint hint, boolean isAdded) {
            added += isAdded ? 1 : 0;
            removed += isAdded ? 0 : 1;
            Journey journey = hint.journey();
            if (isAdded && journey != null) {
                box.enclose(journey.between(journey.since(), journey.arrival()));
            }
        }

        boolean isUntidy() {
            return added > 2 * HINTS_OF_A_PAGE || removed > added / 2;
        }
    }

    private final int shelf;

    /** Each under the least hint that it may hold. */
    private final TreeMap<Hint, Page> pages = new TreeMap<>();

    private final Deque<List<Change>> unapplied = new ArrayDeque<>();
    private Predicate<Hint> isSpent = hint -> false;
    private long pagesMade;

    HintPages(int shelf) {
        this.shelf = shelf;
        pages.put(Hint.FIRST, newPage());
    }

    /** If that fails, the changes are applied before the next are, or before the next read. */
    void apply(List<Change> changes, Shelves shelves) {
        unapplied.add(changes);
        catchUp(shelves);
    }

    /** Hints that pass the test are left out from now on. */
    void shed(Predicate<Hint> spent) {
        isSpent = spent;
    }

    /** The hints after one, from the first page that has any and whose box passes a test. Empty at the end. */
    NavigableSet<Hint> pageAfter(Hint last, Predicate<Box> mayMatter, Shelves shelves) {
        catchUp(shelves);
        for (Hint bound = pages.floorKey(last); bound != null; bound = pages.higherKey(bound)) {
            Page page = requireNonNull(pages.get(bound));
            if (page.added > 0 && mayMatter.test(page.box)) {
                NavigableSet<Hint> all = read(page, shelves);
                if (all.size() < page.added / 2 || all.isEmpty()) {
                    rewrite(bound, all, shelves);
                }
                if (all.higher(last) != null) {
                    return all.tailSet(last, false);
                }
            }
        }
        return Collections.emptyNavigableSet();
    }

    private void catchUp(Shelves shelves) {
        for (; !unapplied.isEmpty(); unapplied.remove()) {
            Map<Hint, ByteWriter> tails = new TreeMap<>();
            for (Change change : unapplied.element()) {
                Map.Entry<Hint, Page> page = pages.floorEntry(change.hint);
                page.getValue().note(change.hint, change.isAdded);
                change.hint.writeTo(tails.computeIfAbsent(page.getKey(), unused -> new ByteWriter()), change.isAdded);
            }
            for (Store store : Store.values()) {
                Map<Address, byte[]> ofStore = new HashMap<>();
                tails.forEach((bound, tail) -> {
                    Page page = requireNonNull(pages.get(bound));
                    if (page.store == store) {
                        ofStore.put(page.address, tail.toArray());
                    }
                });
                shelves.append(store, ofStore);
            }
            tails.keySet().forEach(bound -> tidy(bound, shelves));
        }
    }

    private void tidy(Hint bound, Shelves shelves) {
        Page page = requireNonNull(pages.get(bound));
        try {
            if (page.isUntidy()) {
                rewrite(bound, read(page, shelves), shelves);
            }
        } catch (RuntimeException | OutOfMemoryError triedAgainAtItsNextChange) {
            // The log still holds all.
        }
    }

    private NavigableSet<Hint> read(Page page, Shelves shelves) {
        NavigableSet<Hint> hints = new TreeSet<>();
        Hint.replay(shelves.read(page.store, page.address), hints);
        hints.removeIf(isSpent);
        return hints;
    }

    /** Replaces a page by as many as its hints need, which may be none. */
    private void rewrite(Hint bound, NavigableSet<Hint> hints, Shelves shelves) {
        List<Hint> all = List.copyOf(hints);
        int count = Math.max(bound.equals(Hint.FIRST) ? 1 : 0, (all.size() + HINTS_OF_A_PAGE - 1) / HINTS_OF_A_PAGE);
        Map<Hint, Page> parts = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            List<Hint> part = all.subList((int) ((long) all.size() * i / count), (int) (all.size() * (i + 1L) / count));
            Page page = newPage();
            ByteWriter log = new ByteWriter();
            for (Hint hint : part) {
                page.note(hint, true);
                hint.writeTo(log, true);
            }
            shelves.append(page.store, part.isEmpty() ? Map.of() : Map.of(page.address, log.toArray()));
            parts.put(i == 0 ? bound : part.get(0), page);
        }
        Page old = requireNonNull(pages.get(bound));
        pages.putAll(parts);
        pages.remove(bound, old);
        shelves.replace(old.store, Map.of(old.address, new byte[0]));
    }

    private Page newPage() {
        return new Page(
                new Address(shelf, CellKey.unpack(pagesMade++)),
                pages.size() > MOST_PAGES_IN_MEMORY ? Store.VFS : Store.MEMORY);
    }
}
