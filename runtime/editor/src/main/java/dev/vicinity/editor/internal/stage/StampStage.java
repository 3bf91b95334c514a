package dev.vicinity.editor.internal.stage;

import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.Key;
import dev.vicinity.editor.internal.document.StampItem;
import dev.vicinity.editor.internal.document.Swap;
import dev.vicinity.ground.StampHandle;
import dev.vicinity.ground.Terrain;
import dev.vicinity.record.StoredStamp;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the terrain's stamps as the document has them. */
public final class StampStage implements Document.Listener {
    private final Terrain terrain;
    private final Document document;
    private final Map<String, StoredStamp> shown = new HashMap<>();

    /** The stamp that a drag shows, which the document may not have at all. */
    private @Nullable String previewed;

    public StampStage(Terrain terrain, Document document) {
        this.terrain = terrain;
        this.document = document;
        reloaded();
    }

    /** Those of the map, in no order. */
    public Collection<StoredStamp> all() {
        return Collections.unmodifiableCollection(shown.values());
    }

    public @Nullable StoredStamp get(String id) {
        return shown.get(id);
    }

    /** Shows a stamp without changing the document, until {@link #endPreview}. */
    public void preview(StoredStamp stamp) {
        previewed = stamp.id();
        terrain.put(stamp);
    }

    public void endPreview() {
        String id = previewed;
        previewed = null;
        if (id != null) {
            show(id, shown.get(id));
        }
    }

    @Override
    public void swapped(List<Swap> swaps) {
        for (Swap swap : swaps) {
            if (swap.key().kind() == Key.Kind.STAMP) {
                show(swap.key().name(), swap.after() instanceof StampItem item ? item.stored() : null);
            }
        }
    }

    @Override
    public void reread(List<String> files) {
        if (files.stream().anyMatch(StampItem::isTheirs)) {
            reloaded();
        }
    }

    @Override
    public void reloaded() {
        Map<String, StoredStamp> now = new HashMap<>();
        document.stamps().forEach(item -> now.put(item.stored().id(), item.stored()));
        List.copyOf(shown.keySet()).stream().filter(id -> !now.containsKey(id)).forEach(id -> show(id, null));
        now.forEach((id, stamp) -> {
            StampHandle handle = terrain.stamp(id);
            if (handle == null || !handle.stored().equals(stamp) || !shown.containsKey(id)) {
                show(id, stamp);
            }
        });
    }

    private void show(String id, @Nullable StoredStamp stamp) {
        StampHandle handle = terrain.stamp(id);
        if (stamp != null) {
            shown.put(id, stamp);
            terrain.put(stamp);
        } else {
            shown.remove(id);
            if (handle != null) {
                handle.remove();
            }
        }
    }
}
