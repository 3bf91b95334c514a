package dev.vicinity.network.internal.peer;

import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.network.internal.wire.ToServer;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMaps;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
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

    void within(ToServer.Area area, Consumer<CellAddress> visitor) {
        Long2ObjectMap<Set<CellAddress>> pages = pagesByLayer.getOrDefault(area.layer(), Long2ObjectMaps.emptyMap());
        Span span = area.squares().pages();
        Consumer<CellAddress> ifInside = cell -> {
            if (area.squares().contains(cell.key())) {
                visitor.accept(cell);
            }
        };
        if (area.squares().count() == 0) {
            return;
        } else if (span.size() > pages.size()) {
            pages.values().forEach(page -> page.forEach(ifInside));
        } else {
            span.pages()
                    .forEach(page -> pages.getOrDefault(page.packed(), Set.of()).forEach(ifInside));
        }
    }
}
