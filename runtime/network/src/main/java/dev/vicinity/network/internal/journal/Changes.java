package dev.vicinity.network.internal.journal;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What differs from an earlier moment: in cells, and among the trees that are in no group. */
public final class Changes {
    public final Map<CellAddress, Overlay> cells = new LinkedHashMap<>();

    /** A tombstone for each that is such a tree no more. */
    public final Long2ObjectMap<LogEntry> trees = new Long2ObjectLinkedOpenHashMap<>();

    /** The roots among those that have left which another server takes. */
    public final LongSet handedOver = new LongOpenHashSet(0);

    /** The players who have got an avatar. */
    public final Map<String, Long> avatars = new HashMap<>(0);

    public Overlay cell(CellAddress address) {
        return cells.computeIfAbsent(address, unused -> Overlay.ofSome());
    }

    /** Takes in what has changed since, and shares nothing with it. */
    public void add(Changes later) {
        later.cells.forEach((address, overlay) -> cell(address).add(overlay));
        later.trees.values().forEach(tree -> trees.put(tree.rootId(), tree));
        avatars.putAll(later.avatars);
    }

    public boolean isEmpty() {
        return cells.isEmpty() && trees.isEmpty() && avatars.isEmpty();
    }
}
