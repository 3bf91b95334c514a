package dev.vicinity.internal.stream.paging;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.internal.stream.work.FaultReporter;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Keeps the pages around the sources entered, and forgets the pages left behind, a few in each step. */
final class PageFetcher {
    private static final int MOST_PAGES_LEFT_IN_A_STEP = 4;

    /** Asking for so few pages one by one is quicker than having them listed first. */
    private static final int MOST_PAGES_UNLISTED = 9;

    /** A page as the worker found it. A null key stands for the list of pages itself. */
    private record Fetched(
            @Nullable CellKey key,
            List<ManifestLine> lines,
            @Nullable String fault) {}

    /** Pages that a span takes in and the one before it did not. */
    private record Strip(Span part, Span whole) {}

    private final LayerPages pages;
    private final StoreReader reader;
    private final FaultReporter faults;

    /** The spans that the sources need, that are being fetched, and that are known to be entered or empty. */
    private List<Span> wanted = List.of();

    private List<Span> fetching = List.of();
    private List<Span> covered = List.of();

    private @Nullable Future<Deque<Fetched>> fetch;
    private final LongLinkedOpenHashSet leftBehind = new LongLinkedOpenHashSet();
    private Set<Optional<CellKey>> unreadable = new HashSet<>();
    private Set<Optional<CellKey>> reported = Set.of();
    private @Nullable Backoff retry;

    PageFetcher(LayerPages pages, StoreReader reader, FaultReporter faults) {
        this.pages = pages;
        this.reader = reader;
        this.faults = faults;
    }

    @SuppressWarnings("ReferenceEquality") // A list is only replaced when there is something to fetch.
    boolean isBusy() {
        return fetch != null || wanted != covered;
    }

    int unreadable() {
        return unreadable.size();
    }

    boolean hasCovered(CellKey page) {
        return contains(covered, page)
                && (unreadable.isEmpty() || hasCovered(new Span(page.x(), page.z(), page.x(), page.z())));
    }

    boolean hasCovered(Span span) {
        return covered.stream().anyMatch(each -> each.contains(span))
                && unreadable.stream()
                        .noneMatch(page -> page.map(span::contains).orElse(true));
    }

    /** Whether a source needs all of a span, and some of its pages have yet to arrive. */
    boolean isFetching(Span span) {
        return isBusy() && !hasCovered(span) && wanted.stream().anyMatch(each -> each.contains(span));
    }

    void want(List<Span> spans) {
        if (!spans.equals(wanted)) {
            wanted = spans;
        }
    }

    void advance(Budget budget, double now) {
        if (retry != null && fetch == null && now >= retry.dueAt()) {
            wanted = new ArrayList<>(wanted);
        }
        while (isBusy() && takeFetched(budget)) {
            List<Strip> dropped = without(covered, fetching);
            covered = fetching;
            fetch = null;
            retry = unreadable.isEmpty()
                    ? null
                    : retry != null && now < retry.dueAt() ? retry : Backoff.after(retry, now);
            dropped.forEach(strip -> leaveWhenIdle(strip.part()));
        }
        for (int tries = Math.min(leftBehind.size(), MOST_PAGES_LEFT_IN_A_STEP + wanted.size());
                tries > 0 && !budget.isOverdue();
                tries--) {
            CellKey page = CellKey.unpack(leftBehind.removeFirstLong());
            // A page that a source has come back for is kept, and is offered again when that source's span is dropped.
            if (!contains(covered, page)
                    && (contains(wanted, page) || contains(fetching, page) || !pages.leave(page))) {
                leaveWhenIdle(page);
            }
        }
    }

    void leaveWhenIdle(CellKey page) {
        leftBehind.add(page.packed());
    }

    /** Returns whether all of the fetch has been entered. */
    private boolean takeFetched(Budget budget) {
        if (fetch == null) {
            if (!unreadable.isEmpty()) {
                covered.forEach(this::leaveWhenIdle);
                covered = List.of();
            }
            List<Strip> strips = without(wanted, covered);
            fetching = wanted;
            reported = unreadable;
            unreadable = new HashSet<>();
            // Waking the worker costs more than all the rest, and a span that has only shrunk needs nothing.
            if (strips.isEmpty()) {
                return true;
            }
            fetch = reader.read(unused -> read(strips, pages.entered));
        }
        if (!budget.canTake(fetch)) {
            return false;
        }
        Deque<Fetched> fetched = Archive.await(fetch);
        while (!fetched.isEmpty()) {
            enter(fetched.remove());
            if (budget.isHalfGone()) {
                break;
            }
        }
        return fetched.isEmpty();
    }

    private void enter(Fetched page) {
        if (page.fault() == null) {
            pages.enter(requireNonNull(page.key()), page.lines());
        } else if (unreadable.add(Optional.ofNullable(page.key()))
                && !reported.contains(Optional.ofNullable(page.key()))) {
            faults.pageFailed(pages.layer, page.key(), page.fault());
        }
    }

    /** On the worker. The pages nearest to the middle of a span come first. */
    private Deque<Fetched> read(List<Strip> strips, Set<CellKey> seen) {
        Map<CellKey, Double> distances = new HashMap<>();
        try {
            for (Strip strip : strips) {
                Span span = strip.whole();
                for (CellKey key : mayHavePages(strip.part())) {
                    if (!seen.contains(key)) {
                        distances.merge(
                                key,
                                Math.hypot(
                                        key.x() - (span.minX() + (double) span.maxX()) / 2,
                                        key.z() - (span.minZ() + (double) span.maxZ()) / 2),
                                Math::min);
                    }
                }
            }
        } catch (StoreException e) {
            return new ArrayDeque<>(List.of(new Fetched(null, List.of(), StoreException.explain(e))));
        }
        List<CellKey> keys = new ArrayList<>(distances.keySet());
        keys.sort(Comparator.<CellKey>comparingDouble(distances::get).thenComparing(Comparator.naturalOrder()));
        Deque<Fetched> fetched = new ArrayDeque<>(keys.size());
        for (CellKey key : keys) {
            Fetched page = read(key);
            if (page.fault() != null || !page.lines().isEmpty()) {
                fetched.add(page);
            }
        }
        return fetched;
    }

    private List<CellKey> mayHavePages(Span span) {
        return span.size() <= MOST_PAGES_UNLISTED ? span.pages() : pages.file.pages(pages.number, span);
    }

    private Fetched read(CellKey key) {
        try {
            return new Fetched(key, pages.file.page(pages.number, key), null);
        } catch (StoreException | DamagedDataException e) {
            return new Fetched(key, List.of(), StoreException.explain(e));
        }
    }

    private void leaveWhenIdle(Span span) {
        if (span.size() > pages.entered.size()) {
            pages.entered.stream().filter(span::contains).sorted().forEach(this::leaveWhenIdle);
            return;
        }
        for (CellKey page : span.pages()) {
            if (pages.entered.contains(page)) {
                leaveWhenIdle(page);
            }
        }
    }

    /** What {@code others} lack of some spans. A source keeps its index in both lists, so only that is compared. */
    private static List<Strip> without(List<Span> spans, List<Span> others) {
        List<Strip> rest = new ArrayList<>();
        for (int i = 0; i < spans.size(); i++) {
            Span span = spans.get(i);
            if (i >= others.size() || !others.get(i).contains(span)) {
                for (Span part : i < others.size() ? span.without(others.get(i)) : List.of(span)) {
                    rest.add(new Strip(part, span));
                }
            }
        }
        return rest;
    }

    private static boolean contains(List<Span> spans, CellKey page) {
        for (Span span : spans) {
            if (span.contains(page)) {
                return true;
            }
        }
        return false;
    }
}
