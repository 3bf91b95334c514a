package dev.vicinity.internal.stream.agenda;

import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The frame thread's way to a set of {@link HintPages}. Changes are buffered, and reach the worker before any later search. */
final class HintIndex {
    private static final int MOST_BUFFERED = 16_384;

    private final Archive archive;
    private final Manifest manifest;
    private final WorldClock clock;
    private @Nullable HintPages pages;
    private List<HintPages.Change> buffered = new ArrayList<>();
    private boolean hasChanged;

    HintIndex(Archive archive, Manifest manifest, WorldClock clock) {
        this.clock = clock;
        this.archive = archive;
        this.manifest = manifest;
    }

    void add(Hint hint) {
        buffer(new HintPages.Change(hint, true));
    }

    void remove(Hint hint) {
        buffer(new HintPages.Change(hint, false));
    }

    /** Sends the changes, and lets the pages that they untidy shed the hints of the content before a restore or a clear. */
    void sendInStep() {
        if (hasChanged) {
            hasChanged = false;
            HintPages target = pages();
            Predicate<Hint> spent = spentByNow();
            archive.submitAhead(shelves -> target.shed(spent));
            send();
        }
    }

    private void send() {
        if (!buffered.isEmpty()) {
            HintPages target = pages();
            List<HintPages.Change> changes = buffered;
            List<HintPages.Change> next = new ArrayList<>();
            archive.submitAhead(shelves -> target.apply(changes, shelves));
            buffered = next;
        }
    }

    /** Only within a step, since a restore fills shelves that are no layer's yet. */
    <T> Future<T> search(BiFunction<HintPages, Shelves, T> job) {
        send();
        HintPages target = pages();
        Predicate<Hint> spent = spentByNow();
        return archive.submit(shelves -> {
            target.shed(spent);
            return job.apply(target, shelves);
        });
    }

    /** Those of a shelf that has been dropped, and the journeys that are over. A shelf that is made later may have another clock. */
    private Predicate<Hint> spentByNow() {
        double now = clock.now();
        IntSet live = IntOpenHashSet.toSet(manifest.layers.stream().mapToInt(Layer::contentShelf));
        int made = archive.shelvesMade();
        return hint -> hint.address().shelf() < made
                && (!live.contains(hint.address().shelf())
                        || (hint.journey() != null && hint.journey().arrival() < now));
    }

    private void buffer(HintPages.Change change) {
        buffered.add(change);
        hasChanged = true;
        if (buffered.size() >= MOST_BUFFERED) {
            send();
        }
    }

    private HintPages pages() {
        if (pages == null) {
            pages = new HintPages(archive.newShelf());
        }
        return pages;
    }
}
