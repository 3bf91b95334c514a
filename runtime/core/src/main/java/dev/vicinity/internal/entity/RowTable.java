package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.RecordReader;
import it.unimi.dsi.fastutil.longs.LongCollection;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Rows} that stand: it lands and releases them by the range, finds them by id or name, and builds their entities. */
public final class RowTable {
    /** Ids that differ only in this many low bits share a key. */
    private static final int ID_BITS = 4;

    /** For an entity, its name and tables, and its places in the indexes. */
    private static final long BYTES_OF_AN_ENTITY = 512;

    /** The rows of the descendants of a root that has its entity. */
    record Descendants(RowTable table, Rows rows, int first, int end) {}

    /** Hears when the first of some rows come to stand, and when the last have gone or been built. */
    public interface Watcher {
        void came(Rows rows);

        void went(Rows rows);
    }

    private final List<Watcher> watchers = new ArrayList<>(0);
    final RowNames names = new RowNames();
    private final World world;
    private final RecordReader reader = new RecordReader();
    private final Set<Rows> standing = new ObjectLinkedOpenHashSet<>();
    private final RowChunk.Multimap byId = new RowChunk.Multimap();

    /** The rows that have landed since an id was last looked for here. */
    private final ObjectLinkedOpenHashSet<Rows> unlisted = new ObjectLinkedOpenHashSet<>();

    RowTable(World world) {
        this.world = world;
    }

    public void watch(Watcher watcher) {
        watchers.add(watcher);
    }

    /** Makes the groups from {@code first} to before {@code end} stand as rows. If memory runs out, none of them does. */
    public void land(Rows rows, int first, int end, boolean active) {
        stand(rows, rows.columns.firstRow(first), rows.columns.firstRow(end), active);
        rows.groups(active).set(first, end);
    }

    /** Makes the descendants of a root that has just come to stand, stand as rows. If memory runs out, none of them does. */
    public void landDescendants(Rows rows, int group, LiveEntity root) {
        Descendants below = descendants(rows, group);
        if (below != null) {
            stand(rows, below.first, below.end, root.isActive());
            root.descendants = below;
        }
    }

    /** For groups that stand wholly as rows. */
    public void release(Rows rows, int first, int end) {
        rows.activeGroups.clear(first, end);
        rows.inactiveGroups.clear(first, end);
        withdraw(rows, rows.columns.firstRow(first), rows.columns.firstRow(end));
    }

    /** For groups that stand wholly as rows. */
    public void setActive(Rows rows, int first, int end, boolean active) {
        rows.groups(active).set(first, end);
        rows.groups(!active).clear(first, end);
        rows.show(rows.columns.firstRow(first), rows.columns.firstRow(end), active);
    }

    /** Gives the root of a group that stands wholly as rows its entity. If memory runs out, it stays a row. */
    public LiveEntity buildRoot(Rows rows, int group) {
        int row = rows.columns.firstRow(group);
        boolean active = rows.activeGroups.get(group);
        LiveEntity root = rows.build(row, reader);
        Descendants below = descendants(rows, group);
        root.set(LiveEntity.INACTIVE, !active);
        world.listBuilt(List.of(root));
        rows.handOver(row, root);
        world.showBuilt(root);
        root.descendants = below;
        rows.groups(active).clear(group);
        forget(rows, row, row + 1);
        requireNonNull(rows.owner).rootBuilt(rows, group, root);
        return root;
    }

    /** Gives a row that stands, or stood until it got one, its entity. */
    public LiveEntity build(Rows rows, int row) {
        Columns columns = rows.columns;
        int group = columns.groupOf(row);
        int first = columns.firstRow(group);
        LiveEntity root = rows.stands(first) ? buildRoot(rows, group) : null;
        if (rows.stands(row)) {
            requireNonNull(root != null ? root : world.built(columns.id(first))).buildDescendants();
        }
        return requireNonNull(world.built(columns.id(row)));
    }

    /** Gives each standing row with a component of a type its entity. */
    public void buildAllWith(String type) {
        for (Rows rows : List.copyOf(standing)) {
            if (rows.columns.componentTables().stream().anyMatch(table -> table.get(type) != null)) {
                for (int row = rows.standing.nextSetBit(0); row >= 0; row = rows.standing.nextSetBit(row + 1)) {
                    if (rows.components(row).get(type) != null) {
                        build(rows, row);
                    }
                }
            }
        }
    }

    /** Those of which any row stands. Nothing may come, go or be built while it is read. */
    public Stream<Rows> stream() {
        return standing.stream();
    }

    /** How many entities stand as rows. It counts them. */
    public long count() {
        return stream().mapToLong(rows -> rows.standing.cardinality()).sum();
    }

    boolean contains(long id) {
        return chunkOf(id) != null;
    }

    /** The entity of the standing row with an id, which it builds; null if there is no such row. */
    @Nullable
    LiveEntity build(long id) {
        RowChunk chunk = chunkOf(id);
        return chunk == null ? null : build(chunk.rows, chunk.rowOf(id));
    }

    void addIdsMatching(Glob glob, LongCollection ids) {
        standing.forEach(rows -> RowNames.addIdsMatching(rows, glob, ids));
    }

    void buildDescendants(LiveEntity root, Descendants below) {
        Headroom.check(BYTES_OF_AN_ENTITY * (below.end - below.first));
        List<LiveEntity> children = below.rows.buildChildren(below.first, below.end, reader);
        world.listBuilt(children);
        root.descendants = null;
        // All are linked first, since a listener may look at the whole tree.
        children.forEach(child -> child.link(root));
        int row = below.first;
        for (LiveEntity child : children) {
            for (LiveEntity each = child; each != null; each = each.nextBuilt(child)) {
                each.owner = root.owner;
                each.set(LiveEntity.INACTIVE, !root.isActive());
            }
            row = below.rows.handOver(row, child);
        }
        forget(below.rows, below.first, below.end);
        children.forEach(world::showBuilt);
    }

    void withdraw(Rows rows, int first, int end) {
        rows.hide(first, end);
        forget(rows, first, end);
    }

    /** Releases all the groups that stand wholly as some rows. */
    public void releaseAll(Rows rows) {
        rows.forEachRange((first, end, active) -> release(rows, first, end));
    }

    /** Releases all the groups that stand wholly as some rows, and notes that the game has destroyed them. */
    public void destroyAll(Rows rows) {
        rows.standing.stream().forEach(row -> world.absences.destroyed(rows.columns.id(row)));
        releaseAll(rows);
    }

    private @Nullable Descendants descendants(Rows rows, int group) {
        int first = rows.columns.firstRow(group) + 1;
        int end = rows.columns.firstRow(group + 1);
        return first == end ? null : new Descendants(this, rows, first, end);
    }

    private void stand(Rows rows, int first, int end, boolean active) {
        try {
            if (rows.standing.isEmpty()) {
                standing.add(rows);
                unlisted.add(rows);
                for (int i = 0; i < watchers.size(); i++) {
                    watchers.get(i).came(rows);
                }
            }
            rows.standing.set(first, end);
            names.landed(rows, first, end);
            rows.show(first, end, active);
        } catch (OutOfMemoryError e) {
            withdraw(rows, first, end);
            throw e;
        }
    }

    private void forget(Rows rows, int first, int end) {
        rows.standing.clear(first, end);
        if (!rows.standing.isEmpty()) {
            return;
        }
        standing.remove(rows);
        for (int i = 0; i < watchers.size(); i++) {
            watchers.get(i).went(rows);
        }
        unlisted.remove(rows);
        names.remove(rows);
        for (int i = 0; rows.chunks != null && i < rows.chunks.length; i++) {
            RowChunk chunk = rows.chunks[i];
            if (chunk.hasIdsListed) {
                chunk.hasIdsListed = false;
                forEachIdKey(chunk, key -> byId.remove(key, chunk));
            }
        }
    }

    private @Nullable RowChunk chunkOf(long id) {
        // Clearing the set would cost by the most that it has ever held.
        while (!unlisted.isEmpty()) {
            listIds(unlisted.first());
            unlisted.removeFirst();
        }
        for (RowChunk chunk : byId.get(id >> ID_BITS)) {
            if (chunk.rowOf(id) >= 0) {
                return chunk;
            }
        }
        return null;
    }

    private void listIds(Rows rows) {
        for (RowChunk chunk : RowChunk.of(rows)) {
            chunk.hasIdsListed = true;
            forEachIdKey(chunk, key -> byId.add(key, chunk));
        }
    }

    private static void forEachIdKey(RowChunk chunk, LongConsumer visitor) {
        chunk.forEachKey(row -> chunk.rows.columns.id(row) >> ID_BITS, visitor);
    }
}
