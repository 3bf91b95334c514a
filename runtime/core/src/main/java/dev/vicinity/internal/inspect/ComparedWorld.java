package dev.vicinity.internal.inspect;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.match.Census;
import dev.vicinity.internal.match.Fingerprint;
import dev.vicinity.internal.match.WorldScan;
import dev.vicinity.internal.reference.IdSet;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One side of a {@link WorldDiff}: its census, and the way back from a row to the entity. */
final class ComparedWorld implements WorldScan.Visitor {
    private static final int MOST_ENTITIES_CACHED = 50_000;

    /** {@code record} has no children, and {@code place} is in the world. */
    record Member(EntityRecord record, String path, String layer, Transform place) {}

    final ContentSource file;
    final Census census;
    final IdSet referred = new IdSet();

    /** Of each cell in the census: its layer and its key. */
    private final IntArrayList layers = new IntArrayList();

    private final LongArrayList keys = new LongArrayList();

    /** A fingerprint of each authored proxy, by layer and cell. */
    final Map<String, Map<String, Long>> proxies = new TreeMap<>();

    private final Int2ObjectLinkedOpenHashMap<List<Member>> cached = new Int2ObjectLinkedOpenHashMap<>();
    private final RecordReader reader = new RecordReader();
    private int entitiesCached;

    ComparedWorld(ContentSource file, Census census) {
        this.file = file;
        this.census = census;
    }

    @Override
    public void cell(int layer, ManifestLine line) {
        if (line.groups() > 0) {
            LayerHeader header = file.header().layers().get(layer);
            census.beginCell(header.name(), header.storey(), line.key());
            layers.add(layer);
            keys.add(line.key().packed());
        }
        if (line.authoredRecords() > 0 || line.suppressed()) {
            proxies.computeIfAbsent(file.header().layers().get(layer).name(), unused -> new TreeMap<>())
                    .put(
                            file.header().keyText(layer, line.key()),
                            WorldScan.authoredProxy(file, layer, line).stream()
                                    .mapToLong(Fingerprint::of)
                                    .reduce(0, Fingerprint::mix));
        }
    }

    @Override
    public void group(EntityRecord root, long[] ids) {
        census.add(root, ids);
        if (References.anyIn(root)) {
            References.forEach(root, referred::add);
        }
    }

    Member member(int row) {
        int cell = census.cellOf(row);
        List<Member> members = cached.getAndMoveToLast(cell);
        if (members == null) {
            while (entitiesCached > MOST_ENTITIES_CACHED) {
                entitiesCached -= cached.removeFirst().size();
            }
            members = read(cell);
            cached.put(cell, members);
            entitiesCached += members.size();
        }
        return members.get(row - census.firstRow(cell));
    }

    private List<Member> read(int cell) {
        List<Member> members = new ArrayList<>();
        String layer = file.header().layers().get(layers.getInt(cell)).name();
        for (LogEntry entry : file.entries(layers.getInt(cell), CellKey.unpack(keys.getLong(cell)))) {
            EntityRecord root = reader.group(entry);
            list(root, root.name(), layer, root.transform(), members);
        }
        return members;
    }

    private static void list(EntityRecord record, String path, String layer, Transform place, List<Member> members) {
        members.add(new Member(record.withChildren(List.of()), path, layer, place));
        for (EntityRecord child : record.children()) {
            list(child, path + "/" + child.name(), layer, child.transform().under(place), members);
        }
    }
}
