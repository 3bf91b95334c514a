package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.store.StoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the pages around the sources entered, and lets go of those left behind, a little in each step. */
final class PageFeed {
    private static final int MOST_PAGES_LEFT_IN_A_STEP = 4;

    /** A page as the worker found it. A null key stands for the list of pages itself. */
    private record Fetched(
            @Nullable CellKey key,
            List<Line> lines,
            @Nullable String fault) {}

    private final Pages pages;

    /** What the sources need, what is being fetched, and what is known to be entered or empty. */
    private List<Span> wanted = List.of();

    private List<Span> fetching = List.of();
    private List<Span> covered = List.of();

    private @Nullable Future<Deque<Fetched>> fetch;
    private final Deque<CellKey> leftBehind = new ArrayDeque<>();
    private Set<Optional<CellKey>> unreadable = new HashSet<>();
    private Set<Optional<CellKey>> reported = Set.of();
    private @Nullable Backoff retry;

    PageFeed(Pages pages) {
        this.pages = pages;
    }

    @SuppressWarnings("ReferenceEquality") // A list is only replaced when there is something to fetch.
    boolean isBusy() {
        return fetch != null || wanted != covered;
    }

    int unreadable() {
        return unreadable.size();
    }

    boolean hasCovered(CellKey page) {
        return hasCovered(new Span(page.x(), page.z(), page.x(), page.z()));
    }

    boolean hasCovered(Span span) {
        return covered.stream().anyMatch(each -> each.contains(span))
                && unreadable.stream()
                        .noneMatch(page -> page.map(span::contains).orElse(true));
    }

    /** Whether a source needs all of a span, and not all of it has come. */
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
            covered = fetching;
            fetch = null;
            retry = unreadable.isEmpty()
                    ? null
                    : retry != null && now < retry.dueAt() ? retry : Backoff.after(retry, now);
            leftBehind.clear();
            pages.entered.keySet().stream()
                    .filter(page -> !isNeeded(page))
                    .sorted()
                    .forEach(leftBehind::add);
        }
        for (int tries = Math.min(leftBehind.size(), MOST_PAGES_LEFT_IN_A_STEP);
                tries > 0 && !budget.isOverdue();
                tries--) {
            CellKey page = leftBehind.remove();
            if (!isNeeded(page) && !pages.leave(page)) {
                leftBehind.add(page);
            }
        }
    }

    /** Returns whether all of the fetch has been entered. */
    private boolean takeFetched(Budget budget) {
        if (fetch == null) {
            List<Span> spans = wanted;
            Set<CellKey> entered = new HashSet<>(pages.entered.keySet());
            fetching = spans;
            fetch = pages.parts().archive().submit(unused -> read(spans, entered));
            reported = unreadable;
            covered = unreadable.isEmpty() ? covered : List.of();
            unreadable = new HashSet<>();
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
            pages.parts().faults().ofPage(pages.layer, page.key(), page.fault());
        }
    }

    /** On the worker. The pages nearest to the middle of a span come first. */
    private Deque<Fetched> read(List<Span> spans, Set<CellKey> seen) {
        Map<CellKey, Double> distances = new HashMap<>();
        try {
            for (Span span : spans) {
                for (CellKey key : pages.file.pages(pages.number, span)) {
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
        return distances.entrySet().stream()
                .sorted(Map.Entry.<CellKey, Double>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(entry -> read(entry.getKey()))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    private Fetched read(CellKey key) {
        try {
            return new Fetched(key, pages.file.page(pages.number, key), null);
        } catch (StoreException | DamagedDataException e) {
            return new Fetched(key, List.of(), StoreException.explain(e));
        }
    }

    private boolean isNeeded(CellKey page) {
        return Stream.of(wanted, fetching, covered).flatMap(List::stream).anyMatch(span -> span.contains(page));
    }
}
