package dev.vicinity.network.internal.database;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.WorldKeys;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.option.LayerState;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some or all of what differs from the world file. A cell's overlay that is not whole changes only its own roots. */
public record Content(
        List<CellRows> cells,
        List<TreeRow> trees,
        Map<String, Long> avatars,
        Map<String, Blob> parts,
        Map<String, LayerState> states) {
    public record CellRows(CellAddress cell, CellKey shard, Overlay overlay, LongSet baked) {
        /** Whether an entry needs a row. A tombstone only does in the cell where its root was baked. */
        public boolean isKept(LogEntry entry) {
            return !entry.isTombstone() || baked.contains(entry.rootId());
        }
    }

    public record TreeRow(CellKey shard, LogEntry entry) {}

    /** The shards that it has rows in. */
    public Set<CellKey> shards() {
        return Stream.concat(trees.stream().map(TreeRow::shard), cells.stream().map(CellRows::shard))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The entities in some entries that have a key in the whole world. */
    public static List<Long> holdersOf(String key, Stream<LogEntry> entries) {
        RecordReader reader = new RecordReader();
        return entries.filter(entry -> !entry.isTombstone())
                .flatMap(entry -> WorldKeys.in(entry, reader).stream()
                        .filter(keyed -> keyed.key().equals(key))
                        .map(keyed -> entry.ids()[keyed.place()]))
                .toList();
    }

    public Stream<LogEntry> entries() {
        return Stream.concat(
                trees.stream().map(TreeRow::entry),
                cells.stream().flatMap(cell -> cell.overlay.entries.values().stream()));
    }
}
