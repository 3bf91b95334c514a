package dev.vicinity.network.internal.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.option.LayerState;
import it.unimi.dsi.fastutil.longs.LongSets;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The groups, the trees and what goes with them, of a {@link MemoryDatabase}. */
final class MemoryContent {
    /** {@code rows} has the tombstones of baked groups too. */
    private record StoredCell(CellKey shard, boolean isGenerated, Map<Long, LogEntry> rows) {}

    final Map<String, Long> avatars = new TreeMap<>();
    final Map<String, Blob> parts = new TreeMap<>();
    final Map<String, LayerState> states = new TreeMap<>();
    private final Map<CellAddress, StoredCell> cells = new LinkedHashMap<>();
    private final Map<Long, Content.TreeRow> trees = new TreeMap<>();

    void write(Content content, List<Long> goneTrees) {
        for (Content.CellRows given : content.cells()) {
            Overlay overlay = given.overlay();
            StoredCell cell = overlay.isWhole() ? null : cells.get(given.cell());
            cell = cell != null ? cell : new StoredCell(given.shard(), overlay.isGenerated(), new TreeMap<>());
            for (LogEntry entry : overlay.entries.values()) {
                if (given.isKept(entry)) {
                    cell.rows.put(entry.rootId(), entry);
                } else {
                    cell.rows.remove(entry.rootId());
                }
            }
            if (cell.isGenerated || !cell.rows.isEmpty()) {
                cells.put(given.cell(), cell);
            } else {
                cells.remove(given.cell());
            }
        }
        goneTrees.forEach(trees::remove);
        content.trees().forEach(tree -> trees.put(tree.entry().rootId(), tree));
        avatars.putAll(content.avatars());
        parts.putAll(content.parts());
        states.putAll(content.states());
    }

    Content all() {
        return new Content(
                cells(address -> true),
                List.copyOf(trees.values()),
                Map.copyOf(avatars),
                Map.copyOf(parts),
                Map.copyOf(states));
    }

    Content ofShard(CellKey shard) {
        return some(
                address -> cells.get(address).shard.equals(shard),
                tree -> tree.shard().equals(shard));
    }

    Content peek(Collection<CellAddress> wanted, Collection<CellKey> shards, List<String> words) {
        return some(wanted::contains, tree -> {
            String bytes = new String(tree.entry().toArray(), ISO_8859_1);
            return shards.contains(tree.shard())
                    && words.stream().anyMatch(word -> bytes.contains(new String(word.getBytes(UTF_8), ISO_8859_1)));
        });
    }

    /** The shards of the trees, and then of the groups, that have an entity as their root or else below it. */
    Stream<CellKey> holding(long entity, boolean asRoot) {
        Predicate<LogEntry> holds = entry -> !entry.isTombstone()
                && (asRoot
                        ? entry.rootId() == entity
                        : Arrays.stream(entry.ids()).anyMatch(id -> id == entity));
        return Stream.concat(
                trees.values().stream().filter(tree -> holds.test(tree.entry())).map(Content.TreeRow::shard),
                cells.values().stream()
                        .filter(cell -> cell.rows.values().stream().anyMatch(holds))
                        .map(StoredCell::shard));
    }

    private Content some(Predicate<CellAddress> ofCells, Predicate<Content.TreeRow> ofTrees) {
        return new Content(
                cells(ofCells), trees.values().stream().filter(ofTrees).toList(), Map.of(), Map.of(), Map.of());
    }

    private List<Content.CellRows> cells(Predicate<CellAddress> test) {
        return cells.keySet().stream()
                .filter(test)
                .map(address -> {
                    StoredCell cell = cells.get(address);
                    Overlay overlay = Overlay.ofAll(cell.isGenerated);
                    cell.rows.values().forEach(overlay::put);
                    return new Content.CellRows(address, cell.shard, overlay, LongSets.EMPTY_SET);
                })
                .toList();
    }
}
