package dev.vicinity.network.internal.journal;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.move.Releaser;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.internal.stream.overlay.Overlays;
import dev.vicinity.network.internal.tree.Trees;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Hears of every change to groups and trees, and encodes each that has changed once in a tick. It keeps a standing group filed in
 * the cell that its root is in, so that a cell's changes are all of what is there.
 */
public final class Journal implements EntityListener, CellListener {
    /** Encoding runs hooks, which may change more. What is left waits for the next tick. */
    private static final int MOST_ROUNDS = 4;

    private final World world;
    private final Trees trees;
    private final GroupMover mover;
    private final Overlays overlays;

    /** The roots that have changed, and whether in more than their places. */
    private final Long2ObjectMap<Boolean> dirty = new Long2ObjectLinkedOpenHashMap<>();

    private final Set<CellAddress> rewritten = new LinkedHashSet<>();

    /** The last entries of the standing groups that have changed, and of all trees. */
    private final Long2ObjectMap<LogEntry> ofGroups = new Long2ObjectOpenHashMap<>();

    private final Long2ObjectMap<LogEntry> ofTrees = new Long2ObjectLinkedOpenHashMap<>();

    /** The trees that are under another entity, and so move with it. */
    private final LongSet riders = new LongOpenHashSet();

    /** The standing groups whose roots are in cells that they could not be filed in. */
    private final LongSet strays = new LongLinkedOpenHashSet();

    /** The entities whose clip or sound was set in this tick. Sent again in the next, a restart is never the same bytes as the last. */
    private final Set<LiveEntity> restarted = new LinkedHashSet<>();

    private Changes changes = new Changes();

    public Journal(World world, Trees trees, GroupMover mover, Overlays overlays) {
        this.world = world;
        this.trees = trees;
        this.mover = mover;
        this.overlays = overlays;
    }

    /** What has changed since the last call, for a server that has all cells. */
    public Changes publish() {
        Changes published = publish(cell -> true, cell -> true);
        strays.clear();
        return published;
    }

    /** The same for one that has only some. A group that has moved is filed anew only in a cell that takes it. */
    public Changes publish(Predicate<CellAddress> isOwn, Predicate<CellAddress> takesIn) {
        mover.pullMoves();
        List<LiveEntity> again = List.copyOf(restarted);
        for (int round = 0; round < MOST_ROUNDS && !(dirty.isEmpty() && rewritten.isEmpty()); round++) {
            readRewritten(isOwn);
            for (long root : dirty.keySet().toLongArray()) {
                if (dirty.containsKey(root)) {
                    publish(root, dirty.getOrDefault(root, Boolean.FALSE), isOwn, takesIn);
                    // Encoding stamps the time on some entities, which is no further change.
                    dirty.remove(root);
                }
            }
        }
        restarted.clear();
        again.stream().filter(entity -> !entity.isGone()).forEach(this::mark);
        Changes published = changes;
        changes = new Changes();
        return published;
    }

    /** What has been written to cells, or noted, since the last publishing. */
    public Changes unpublished() {
        return changes;
    }

    /** The last entry of a standing group, or null if it has not changed since it landed. */
    public @Nullable LogEntry entryOfGroup(long root) {
        return ofGroups.get(root);
    }

    public @Nullable LogEntry entryOfTree(long root) {
        return ofTrees.get(root);
    }

    /** A view of the last entries of all trees. */
    public Collection<LogEntry> allTrees() {
        return ofTrees.values();
    }

    /** The caller takes out those that it has dealt with. */
    public LongSet strays() {
        return strays;
    }

    /** Has all that is built published again. */
    public void markAll() {
        world.all().forEach(this::mark);
    }

    public void mark(@Nullable LiveEntity entity) {
        LiveEntity root = trees.rootOf(entity);
        if (root != null) {
            dirty.put(root.id, Boolean.TRUE);
        }
    }

    @Override
    public boolean heedsLoneModels() {
        return true;
    }

    @Override
    public void shown(LiveEntity entity) {
        if (entity.owner == null) {
            mark(entity);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        ofGroups.remove(entity.id);
        if (entity.owner == null) {
            markItselfAndAbove(entity);
        }
        trees.forget(entity.id);
    }

    @Override
    public void spawned(LiveEntity top) {
        mark(top);
    }

    @Override
    public void destroying(LiveEntity top) {
        markItselfAndAbove(top);
    }

    @Override
    public void reparenting(LiveEntity entity) {
        markItselfAndAbove(entity);
    }

    @Override
    public void reparented(LiveEntity entity) {
        mark(entity);
        markRiders(entity, true);
    }

    @Override
    public void moved(LiveEntity entity) {
        LiveEntity root = trees.rootOf(entity);
        if (root == entity && entity.parent() == null) {
            dirty.putIfAbsent(entity.id, Boolean.FALSE);
        } else if (root != null) {
            dirty.put(root.id, Boolean.TRUE);
        }
        markRiders(entity, false);
    }

    @Override
    public void changed(LiveEntity entity, Property property) {
        if (property == Property.Basic.REPLICATED) {
            markItselfAndAbove(entity);
        }
        mark(entity);
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        mark(entity);
        if (ModuleTypes.PLAYING.contains(type)) {
            restarted.add(entity);
        }
    }

    @Override
    public void hasUnstoredChange(LiveEntity entity) {
        mark(entity);
    }

    @Override
    public void reviewed(Cell cell) {}

    @Override
    public void appended(Cell cell, LogEntry entry) {
        changes.cell(CellAddress.of(cell)).put(entry);
        if (!entry.isTombstone()) {
            ofGroups.replace(entry.rootId(), entry);
        }
    }

    @Override
    public void rewritten(Cell cell) {
        rewritten.add(CellAddress.of(cell));
    }

    @Override
    public void filed(Group group) {
        dirty.put(group.root.id, Boolean.TRUE);
    }

    @Override
    public void unfiled(Group group) {
        changes.cell(CellAddress.of(group.cell())).put(LogEntry.tombstone(group.root.id));
        ofGroups.remove(group.root.id);
        dirty.put(group.root.id, Boolean.TRUE);
    }

    @Override
    public void resetting(Layer layer) {
        changes.cells.keySet().removeIf(cell -> cell.layer().equals(layer.name) && cell.storey() == layer.storey);
    }

    private void markItselfAndAbove(LiveEntity entity) {
        if (ofTrees.containsKey(entity.id)) {
            dirty.put(entity.id, Boolean.TRUE);
        }
        mark(entity.parent());
    }

    private void markRiders(LiveEntity top, boolean wholly) {
        for (LiveEntity each = riders.isEmpty() ? null : top.nextBuilt(top); each != null; each = each.nextBuilt(top)) {
            if (riders.contains(each.id)) {
                dirty.put(each.id, Boolean.valueOf(wholly || dirty.getOrDefault(each.id, Boolean.FALSE)));
            }
        }
    }

    /** Reads the cells that must be told whole, which waits for the store. */
    private void readRewritten(Predicate<CellAddress> isOwn) {
        for (CellAddress address : rewritten) {
            Cell cell = overlays.find(address);
            if (cell != null && isOwn.test(address)) {
                changes.cell(address).add(Archive.await(overlays.read(address)));
                cell.standing().built().forEach(group -> dirty.put(group.root.id, Boolean.TRUE));
            }
        }
        rewritten.clear();
    }

    private void publish(long id, boolean wholly, Predicate<CellAddress> isOwn, Predicate<CellAddress> takesIn) {
        LiveEntity entity = world.built(id);
        Group group = entity == null || entity.isDormant() ? null : Group.rootedAt(entity);
        if (group != null && wholly && Releaser.isReplicated(group)) {
            mover.free(group.root);
            group = null;
        }
        if (group == null && entity != null && !entity.isDormant() && trees.isRoot(entity)) {
            publishTree(entity, wholly);
            return;
        }
        dropTree(id);
        if (group != null) {
            publishGroup(group, wholly, isOwn, takesIn);
        }
    }

    private void publishGroup(
            Group group, boolean wholly, Predicate<CellAddress> isOwn, Predicate<CellAddress> takesIn) {
        LiveEntity root = group.root;
        LogEntry before = ofGroups.get(root.id);
        // A traveller's place only means something together with the time that encoding stamps on it.
        boolean onlyMoved =
                !wholly && before != null && (root.isPlain() || world.types.travellerIn(root.components()) == null);
        LogEntry entry =
                before != null && onlyMoved ? before.placed(mover.placeOf(root)) : mover.encode(root, child -> true);
        if (!group.exists() || !group.isDirty()) {
            return;
        }
        if (group.hasMoved() && takesIn.test(mover.addressOf(group.cell().layer().name, root.transform()))) {
            mover.refile(group);
        }
        CellAddress address = CellAddress.of(group.cell());
        if (group.hasMoved() || !isOwn.test(address)) {
            strays.add(root.id);
        }
        if (group.cell().stored().isPristine()) {
            group.cell().markGenerated(false);
            rewritten.add(address);
        }
        ofGroups.put(root.id, entry);
        changes.cell(address).put(entry);
    }

    private void publishTree(LiveEntity root, boolean wholly) {
        LogEntry before = ofTrees.get(root.id);
        LogEntry entry = before != null && !wholly ? before.placed(mover.placeOf(root)) : trees.encode(root);
        if (root.parent() == null) {
            riders.remove(root.id);
        } else {
            riders.add(root.id);
        }
        if (!entry.hasSameBytes(before)) {
            ofTrees.put(root.id, entry);
            changes.trees.put(root.id, entry);
        }
        if (before == null || !Arrays.equals(before.ids(), entry.ids())) {
            reviewMembers(before);
            reviewMembers(entry);
        }
    }

    private void dropTree(long id) {
        LogEntry before = ofTrees.remove(id);
        if (before != null) {
            riders.remove(id);
            changes.trees.put(id, LogEntry.tombstone(id));
            reviewMembers(before);
        }
    }

    /** A member may have been a tree by itself until now, or be one from now on. */
    private void reviewMembers(@Nullable LogEntry tree) {
        for (int i = 1; tree != null && i < tree.ids().length; i++) {
            long id = tree.ids()[i];
            LiveEntity member = world.built(id);
            if (ofTrees.containsKey(id) != (member != null && trees.isRoot(member))) {
                dirty.put(id, Boolean.TRUE);
            }
        }
    }
}
