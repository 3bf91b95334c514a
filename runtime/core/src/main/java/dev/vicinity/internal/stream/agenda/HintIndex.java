package dev.vicinity.internal.stream.agenda;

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
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The frame thread's way to a set of {@link HintPages}. Changes are buffered, and reach the worker before any later search. */
final class HintIndex {
    private static final int MOST_BUFFERED = 16_384;

    private final Archive archive;
    private final Manifest manifest;
    private @Nullable HintPages pages;
    private List<HintPages.Change> buffered = new ArrayList<>();
    private boolean hasChanged;

    HintIndex(Archive archive, Manifest manifest) {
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
            IntPredicate dropped = droppedShelves();
            archive.submitAhead(shelves -> target.forgetShelves(dropped));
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
        IntPredicate dropped = droppedShelves();
        return archive.submit(shelves -> {
            target.forgetShelves(dropped);
            return job.apply(target, shelves);
        });
    }

    private IntPredicate droppedShelves() {
        IntSet live = IntOpenHashSet.toSet(manifest.layers.stream().mapToInt(Layer::contentShelf));
        int made = archive.shelvesMade();
        return shelf -> shelf < made && !live.contains(shelf);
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
