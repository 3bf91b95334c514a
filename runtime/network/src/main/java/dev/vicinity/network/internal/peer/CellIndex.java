package dev.vicinity.network.internal.peer;

import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.network.internal.wire.ToServer;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A set of cells, in which those of an area are quickly found. */
final class CellIndex {
    private final Map<String, Long2ObjectMap<Set<CellAddress>>> pagesByLayer = new HashMap<>();

    /** Returns whether it is new. */
    boolean add(CellAddress cell) {
        return pagesByLayer
                .computeIfAbsent(cell.layer(), unused -> new Long2ObjectOpenHashMap<>())
                .computeIfAbsent(Span.pageOf(cell.key()).packed(), (long unused) -> new ObjectLinkedOpenHashSet<>(2))
                .add(cell);
    }

    void removeIf(Predicate<CellAddress> test) {
        pagesByLayer.values().forEach(pages -> pages.values().removeIf(page -> page.removeIf(test) && page.isEmpty()));
    }

    /** Returns how many pages and cells it went through. */
    long within(ToServer.Area area, Consumer<CellAddress> visitor) {
        Long2ObjectMap<Set<CellAddress>> pages = pagesByLayer.getOrDefault(area.layer(), Long2ObjectMaps.emptyMap());
        Span span = area.squares().pages();
        if (area.squares().count() == 0) {
            return 0;
        }
        Collection<Set<CellAddress>> candidates = span.size() > pages.size()
                ? pages.values()
                : span.pages().stream()
                        .map(page -> pages.getOrDefault(page.packed(), Set.of()))
                        .toList();
        long work = candidates.size();
        for (Set<CellAddress> page : candidates) {
            if (!page.isEmpty()
                    && span.contains(Span.pageOf(page.iterator().next().key()))) {
                work += page.size();
                for (CellAddress cell : page) {
                    if (area.squares().contains(cell.key())) {
                        visitor.accept(cell);
                    }
                }
            }
        }
        return work;
    }
}
