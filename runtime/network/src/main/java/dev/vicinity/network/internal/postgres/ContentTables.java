package dev.vicinity.network.internal.postgres;

import static dev.vicinity.network.internal.postgres.SqlArrays.array;
import static dev.vicinity.network.internal.postgres.SqlArrays.bytes;
import static dev.vicinity.network.internal.postgres.SqlArrays.ints;
import static dev.vicinity.network.internal.postgres.SqlArrays.longs;
import static dev.vicinity.network.internal.postgres.SqlArrays.text;
import static dev.vicinity.network.internal.postgres.SqlArrays.texts;
import static dev.vicinity.network.internal.postgres.SqlArrays.utf8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.option.LayerState;
import it.unimi.dsi.fastutil.longs.LongSets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes groups, trees and what goes with them, within a transaction. */
final class ContentTables {
    private static final int ROWS_IN_A_STATEMENT = 5000;
    private static final String CELLS = "unnest(?::bytea[], ?::int[], ?::int[], ?::int[])";

    private record GroupRow(Content.CellRows cell, LogEntry entry) {}

    private interface Chunk<T> {
        void write(List<T> rows) throws SQLException;
    }

    private final Sql sql;
    private final RecordReader reader = new RecordReader();

    ContentTables(Sql sql) {
        this.sql = sql;
    }

    void write(Content content, List<Long> goneTrees) throws SQLException {
        inChunks(
                content.cells().stream()
                        .filter(cell -> cell.overlay().isWhole())
                        .toList(),
                this::empty);
        Map<Boolean, List<GroupRow>> byKept = content.cells().stream()
                .flatMap(cell -> cell.overlay().entries.values().stream().map(entry -> new GroupRow(cell, entry)))
                .collect(Collectors.partitioningBy(row -> row.cell.isKept(row.entry)));
        inChunks(requireNonNull(byKept.get(false)), this::deleteGroups);
        inChunks(requireNonNull(byKept.get(true)), this::putGroups);
        inChunks(
                goneTrees,
                roots -> sql.update("DELETE FROM vicinity.trees WHERE root = ANY (?)", longs(roots, root -> root)));
        inChunks(content.trees(), this::putTrees);
        inChunks(
                List.copyOf(content.avatars().entrySet()),
                rows -> sql.update(
                        "INSERT INTO vicinity.avatars SELECT * FROM unnest(?::text[], ?::bigint[]) ON CONFLICT (player) DO UPDATE SET avatar = excluded.avatar, joining = NULL",
                        texts(rows, Map.Entry::getKey),
                        longs(rows, Map.Entry::getValue)));
        for (Map.Entry<String, Blob> part : new TreeMap<>(content.parts()).entrySet()) {
            // A conflict would lock a part that is unchanged, and have all servers that use it take turns.
            sql.update(
                    "INSERT INTO vicinity.parts SELECT ?, ? EXCEPT SELECT * FROM vicinity.parts WHERE name = ? ON CONFLICT (name) DO UPDATE SET content = excluded.content",
                    part.getKey(),
                    part.getValue().bytes(),
                    part.getKey());
        }
        for (Map.Entry<String, LayerState> layer : new TreeMap<>(content.states()).entrySet()) {
            sql.update(
                    "INSERT INTO vicinity.layers VALUES (?, ?) ON CONFLICT (layer) DO UPDATE SET state = excluded.state",
                    utf8(layer.getKey()),
                    layer.getValue().name());
        }
    }

    Content ofShard(CellKey shard) throws SQLException {
        String filter = "WHERE shard_x = ? AND shard_z = ?";
        return new Content(
                cells(filter, shard.x(), shard.z()), trees(filter, shard.x(), shard.z()), Map.of(), Map.of(), Map.of());
    }

    Content peek(Collection<CellAddress> cells, Collection<CellKey> shards, List<String> words) throws SQLException {
        return new Content(
                cells("WHERE (layer, storey, x, z) IN (SELECT * FROM " + CELLS + ")", addresses(cells, cell -> cell)),
                trees(
                        "WHERE (shard_x, shard_z) IN (SELECT * FROM unnest(?::int[], ?::int[])) AND EXISTS (SELECT FROM unnest(?::bytea[]) word WHERE position(word IN entry) > 0)",
                        ints(shards, CellKey::x),
                        ints(shards, CellKey::z),
                        bytes(words, SqlArrays::utf8)),
                Map.of(),
                Map.of(),
                Map.of());
    }

    Content all() throws SQLException {
        return new Content(
                cells(""),
                trees(""),
                sql.map(
                        "SELECT player, avatar FROM vicinity.avatars WHERE avatar IS NOT NULL",
                        row -> Map.entry(row.getString(1), row.getLong(2))),
                parts(),
                states());
    }

    Map<String, Blob> parts() throws SQLException {
        return sql.map(
                "SELECT name, content FROM vicinity.parts",
                row -> Map.entry(row.getString(1), new Blob(row.getBytes(2))));
    }

    Map<String, LayerState> states() throws SQLException {
        return sql.map(
                "SELECT layer, state FROM vicinity.layers",
                row -> Map.entry(text(row.getBytes(1)), LayerState.valueOf(row.getString(2))));
    }

    /** One statement reads both tables, so that they are of one moment. */
    private List<Content.CellRows> cells(String filter, Object... values) throws SQLException {
        Map<CellAddress, Content.CellRows> cells = new LinkedHashMap<>();
        sql.query(
                "SELECT layer, storey, x, z, shard_x, shard_z, NULL::bytea AS entry, 0::bigint AS root FROM vicinity.generated "
                        + filter
                        + " UNION ALL SELECT layer, storey, x, z, shard_x, shard_z, entry, root FROM vicinity.groups "
                        + filter + " ORDER BY root",
                row -> {
                    CellKey shard = new CellKey(row.getInt(5), row.getInt(6));
                    byte[] entry = row.getBytes(7);
                    Content.CellRows cell = cells.computeIfAbsent(
                            new CellAddress(
                                    text(row.getBytes(1)), row.getInt(2), new CellKey(row.getInt(3), row.getInt(4))),
                            address -> new Content.CellRows(
                                    address, shard, Overlay.ofAll(entry == null), LongSets.EMPTY_SET));
                    if (entry != null) {
                        cell.overlay().put(Codec.entry(entry));
                    }
                    return true;
                },
                Stream.concat(Arrays.stream(values), Arrays.stream(values)).toArray());
        return List.copyOf(cells.values());
    }

    private List<Content.TreeRow> trees(String filter, Object... values) throws SQLException {
        return sql.query(
                "SELECT shard_x, shard_z, entry FROM vicinity.trees " + filter + " ORDER BY root",
                row -> new Content.TreeRow(new CellKey(row.getInt(1), row.getInt(2)), Codec.entry(row.getBytes(3))),
                values);
    }

    private void empty(List<Content.CellRows> cells) throws SQLException {
        for (String table : List.of("groups", "generated")) {
            sql.update(
                    "DELETE FROM vicinity." + table + " WHERE (layer, storey, x, z) IN (SELECT * FROM " + CELLS + ")",
                    addresses(cells, Content.CellRows::cell));
        }
        List<Content.CellRows> generated =
                cells.stream().filter(cell -> cell.overlay().isGenerated()).toList();
        sql.update(
                "INSERT INTO vicinity.generated SELECT * FROM unnest(?::bytea[], ?::int[], ?::int[], ?::int[], ?::int[], ?::int[])",
                addresses(
                        generated,
                        Content.CellRows::cell,
                        ints(generated, cell -> cell.shard().x()),
                        ints(generated, cell -> cell.shard().z())));
    }

    private void deleteGroups(List<GroupRow> rows) throws SQLException {
        sql.update(
                "DELETE FROM vicinity.groups WHERE (layer, storey, x, z, root) IN (SELECT * FROM unnest(?::bytea[], ?::int[], ?::int[], ?::int[], ?::bigint[]))",
                addresses(rows, row -> row.cell.cell(), longs(rows, row -> row.entry.rootId())));
    }

    private void putGroups(List<GroupRow> rows) throws SQLException {
        sql.update(
                """
                INSERT INTO vicinity.groups
                SELECT layer, storey, x, z, root, shard_x, shard_z, gone = 1, children::bigint[], keys::bigint[], entry
                FROM unnest(?::bytea[], ?::int[], ?::int[], ?::int[], ?::bigint[], ?::int[], ?::int[], ?::int[], ?::text[], ?::text[], ?::bytea[])
                  AS given (layer, storey, x, z, root, shard_x, shard_z, gone, children, keys, entry)
                ON CONFLICT (x, z, layer, storey, root) DO UPDATE
                SET gone = excluded.gone, children = excluded.children, keys = excluded.keys, entry = excluded.entry""",
                addresses(
                        rows,
                        row -> row.cell.cell(),
                        longs(rows, row -> row.entry.rootId()),
                        ints(rows, row -> row.cell.shard().x()),
                        ints(rows, row -> row.cell.shard().z()),
                        ints(rows, row -> row.entry.isTombstone() ? 1 : 0),
                        texts(rows, row -> children(row.entry)),
                        texts(rows, row -> SqlArrays.keys(List.of(row.entry), reader)),
                        bytes(rows, row -> row.entry.toArray())));
    }

    private void putTrees(List<Content.TreeRow> rows) throws SQLException {
        sql.update(
                """
                INSERT INTO vicinity.trees
                SELECT root, shard_x, shard_z, children::bigint[], keys::bigint[], entry
                FROM unnest(?::bigint[], ?::int[], ?::int[], ?::text[], ?::text[], ?::bytea[])
                  AS given (root, shard_x, shard_z, children, keys, entry)
                ON CONFLICT (root) DO UPDATE
                SET shard_x = excluded.shard_x, shard_z = excluded.shard_z, children = excluded.children, keys = excluded.keys, entry = excluded.entry""",
                longs(rows, row -> row.entry().rootId()),
                ints(rows, row -> row.shard().x()),
                ints(rows, row -> row.shard().z()),
                texts(rows, row -> children(row.entry())),
                texts(rows, row -> SqlArrays.keys(List.of(row.entry()), reader)),
                bytes(rows, row -> row.entry().toArray()));
    }

    private static @Nullable String children(LogEntry entry) {
        return entry.ids().length == 1 ? null : array(Arrays.stream(entry.ids()).skip(1));
    }

    /** The four columns that name cells, and then some more. */
    private static <T> Object[] addresses(Collection<T> items, Function<T, CellAddress> cell, Object... more) {
        List<CellAddress> cells = items.stream().map(cell).toList();
        return Stream.concat(
                        Stream.of(
                                bytes(cells, each -> utf8(each.layer())),
                                ints(cells, CellAddress::storey),
                                ints(cells, each -> each.key().x()),
                                ints(cells, each -> each.key().z())),
                        Arrays.stream(more))
                .toArray();
    }

    private static <T> void inChunks(List<T> rows, Chunk<T> writer) throws SQLException {
        for (int from = 0; from < rows.size(); from += ROWS_IN_A_STATEMENT) {
            writer.write(rows.subList(from, Math.min(rows.size(), from + ROWS_IN_A_STATEMENT)));
        }
    }
}
