package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** On the worker: finds the groups of the open world that hold some entities. It reads only their cells. */
final class PatchedGroups {
    record Found(CellName cell, LogEntry entry) {}

    private final ContentSource world;
    private final PatchedLayers layers;
    private final LongSet missing;
    private final List<Found> found = new ArrayList<>();

    private PatchedGroups(ContentSource world, PatchedLayers layers, LongSet ids) {
        this.world = world;
        this.layers = layers;
        this.missing = new LongOpenHashSet(ids);
    }

    /** It looks in the {@code likely} cells first, which spares asking the index for what a patch has left in place. */
    static List<Found> holding(LongSet ids, Collection<CellName> likely, ContentSource world, PatchedLayers layers) {
        PatchedGroups search = new PatchedGroups(world, layers, ids);
        likely.forEach(search::lookIn);
        search.missing.longStream().sorted().forEach(search::lookUp);
        return search.found;
    }

    private void lookUp(long id) {
        List<LayerHeader> all = world.header().layers();
        for (int i = 0; i < all.size() && missing.contains(id); i++) {
            CellKey key = world.cellOf(i, id);
            if (key != null) {
                lookIn(new CellName(all.get(i).name(), all.get(i).storey(), key));
                return;
            }
        }
    }

    private void lookIn(CellName cell) {
        int number = layers.numberInWorld(cell);
        for (LogEntry entry :
                number < 0 ? List.<LogEntry>of() : world.entriesWith(number, cell.key(), missing::contains)) {
            found.add(new Found(cell, entry));
            Arrays.stream(entry.ids()).forEach(missing::remove);
        }
    }
}
