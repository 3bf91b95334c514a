package dev.vicinity.network.internal.database;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds what tests store in a database. */
public final class Rows {
    public static final CellKey WEST = new CellKey(-1, 0);
    public static final CellKey EAST = new CellKey(0, 0);
    public static final Database.Status IDLE = new Database.Status(0, 0, false, 0);

    /** The one root that counts as baked, in every cell. */
    public static final long BAKED = 99;

    final Map<CellKey, Long> fences = new HashMap<>();
    final List<Content.CellRows> cells = new ArrayList<>();
    final List<Content.TreeRow> trees = new ArrayList<>();
    final Map<String, Long> avatars = new HashMap<>();
    final Map<String, Blob> parts = new HashMap<>();
    final Map<String, LayerState> states = new HashMap<>();
    final List<Long> goneTrees = new ArrayList<>();
    final List<Mail> sent = new ArrayList<>();
    final List<Mail> forwarded = new ArrayList<>();
    final Map<CellKey, Long> gives = new HashMap<>();
    private List<Long> handled = List.of();

    /** A root with a child for each further id. */
    public static LogEntry entry(String name, long... ids) {
        EntityRecord root =
                EntityRecord.named(name).withChildren(Collections.nCopies(ids.length - 1, EntityRecord.named("child")));
        return new RecordWriter().group(ids, root);
    }

    public static LogEntry keyed(String key, long id) {
        return new RecordWriter()
                .group(new long[] {id}, EntityRecord.named("keyed").withKey(key));
    }

    public static Mail cargo(CellKey shard, LogEntry group) {
        return Mail.of(shard, new Mail.Cargo("default", true, List.of(group)), "sender");
    }

    public static Mail tell(CellKey hint, long entity, String name) {
        return Mail.of(hint, entity, new Mail.Note(name, Table.EMPTY), "sender");
    }

    public static Blob blob(String text) {
        return new Blob(text.getBytes(StandardCharsets.UTF_8));
    }

    public static List<Long> roots(Content content) {
        return content.entries().map(LogEntry::rootId).toList();
    }

    /** Each shard has one cell, with the shard's own key. */
    public static CellAddress cellOf(CellKey shard) {
        return new CellAddress("default", 0, shard);
    }

    public Rows under(CellKey shard, long fence) {
        fences.put(shard, fence);
        return this;
    }

    public Rows group(CellKey shard, LogEntry entry) {
        return cell(cellOf(shard), Overlay.ofSome(), entry);
    }

    public Rows cell(CellAddress cell, Overlay overlay, LogEntry... entries) {
        List.of(entries).forEach(overlay::put);
        LongSet baked = new LongOpenHashSet(new long[] {BAKED});
        cells.add(new Content.CellRows(cell, cell.key(), overlay, baked));
        return this;
    }

    public Rows tree(CellKey shard, LogEntry entry) {
        trees.add(new Content.TreeRow(shard, entry));
        return this;
    }

    public Rows part(String name, String content) {
        parts.put(name, blob(content));
        return this;
    }

    public Rows send(Mail mail) {
        sent.add(mail);
        return this;
    }

    public Rows give(CellKey shard, long taker) {
        gives.put(shard, taker);
        return this;
    }

    public Rows handle(List<Long> mail) {
        handled = mail;
        return this;
    }

    public Batch batch(long run, long number) {
        return new Batch(run, number, fences, content(), goneTrees, sent, handled, forwarded, gives);
    }

    public Database.Snapshot world(String contentHash, long nextId) {
        return new Database.Snapshot(
                new Database.World(contentHash, 4, new ToClient.Shape(Lattice.of(64), List.of()), blob("secret"), 7),
                content(),
                sent,
                Map.of("wolf#1", 5L),
                nextId);
    }

    private Content content() {
        return new Content(cells, trees, avatars, parts, states);
    }
}
