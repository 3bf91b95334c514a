package dev.vicinity.network.internal.cluster;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.journal.Changes;
import dev.vicinity.network.internal.wire.ShardGrid;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.StorageException;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongCollection;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.longs.LongSets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns changes into the database's rows. Any thread may use it. */
record RowMaker(ShardGrid grid, Function<LongCollection, Long2ObjectMap<CellAddress>> bakedCells, SharedBytes parts) {
    /** On the frame thread. */
    static RowMaker of(SharedContent content, ShardGrid grid) {
        SharedBytes parts;
        try {
            parts = content.spatialParts().forFile(FileKind.SAVE);
        } catch (StorageException reportedWhenItFailed) {
            parts = SharedBytes.NONE;
        }
        return new RowMaker(grid, content.overlays().bakedCells(), parts);
    }

    /** A tree with no shard is left out. {@code mail} is only searched for the parts that it needs. */
    Content content(
            Changes changes, Long2ObjectMap<CellKey> shardsOfTrees, Map<String, LayerState> states, List<Mail> mail) {
        LongList tombstones = new LongArrayList();
        changes.cells
                .values()
                .forEach(overlay -> overlay.entries.values().stream()
                        .filter(LogEntry::isTombstone)
                        .forEach(entry -> tombstones.add(entry.rootId())));
        Map<CellAddress, LongSet> baked = new HashMap<>();
        bakedCells
                .apply(tombstones)
                .forEach((root, cell) -> baked.computeIfAbsent(cell, unused -> new LongOpenHashSet())
                        .add(root));
        Content content = new Content(
                changes.cells.entrySet().stream()
                        .map(each -> new Content.CellRows(
                                each.getKey(),
                                grid.of(each.getKey()),
                                each.getValue(),
                                baked.getOrDefault(each.getKey(), LongSets.EMPTY_SET)))
                        .toList(),
                changes.trees.values().stream()
                        .filter(tree -> !tree.isTombstone() && shardsOfTrees.containsKey(tree.rootId()))
                        .map(tree -> new Content.TreeRow(requireNonNull(shardsOfTrees.get(tree.rootId())), tree))
                        .toList(),
                changes.avatars,
                new HashMap<>(),
                states);
        if (!parts.parts().isEmpty()) {
            Stream.concat(content.entries(), cargoOf(mail))
                    .filter(SharedBytes::areNamedIn)
                    .forEach(entry -> content.parts().putAll(parts.neededBy(entry)));
        }
        return content;
    }

    static Stream<LogEntry> cargoOf(List<Mail> mail) {
        return mail.stream().filter(each -> !each.isTell()).flatMap(each -> each.cargo().entries().stream());
    }
}
