package dev.vicinity.network.internal.tree;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.record.EntityRef;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A server's trees that are in no group: which entities they are, their notes, and their way to bytes and back. */
public final class Trees {
    private final World world;
    private final GroupMover mover;
    private final Origins origins;
    private final Long2ObjectMap<TreeNotes.Seat> seats = new Long2ObjectOpenHashMap<>();
    private final Long2ObjectMap<String> originsByRoot = new Long2ObjectOpenHashMap<>();
    private final LongSet always = new LongOpenHashSet();

    public Trees(World world, GroupMover mover, Origins origins) {
        this.world = world;
        this.mover = mover;
        this.origins = origins;
    }

    /** The root of the group or the tree that an entity travels in; null if it is this process's alone. */
    public @Nullable LiveEntity rootOf(@Nullable LiveEntity entity) {
        if (entity != null && entity.owner instanceof Group group) {
            return group.root;
        }
        LiveEntity top = null;
        for (LiveEntity each = entity; each != null && each.owner == null; each = each.parent()) {
            if (each.isReplicated() && seats.containsKey(each.id)) {
                return each;
            }
            top = each.isReplicated() || each.isFromStore() ? each : top;
        }
        return top;
    }

    /** Whether a root is under an entity that is this process's alone. The other processes have it under nothing. */
    public boolean isMounted(LiveEntity root) {
        return root.parent() != null && rootOf(root.parent()) == null;
    }

    public boolean isRoot(LiveEntity entity) {
        return entity.owner == null && rootOf(entity) == entity;
    }

    /** The roots of the trees under an entity, outer ones first. */
    public List<LiveEntity> ridersOf(LiveEntity top) {
        return top.builtTree().filter(entity -> entity != top && isRoot(entity)).toList();
    }

    public TreeNotes.@Nullable Seat seatOf(long root) {
        return seats.get(root);
    }

    public void setSeat(long root, TreeNotes.Seat seat) {
        seats.put(root, seat);
    }

    public void setOrigin(long root, String origin) {
        originsByRoot.put(root, origin);
    }

    public void setAlways(long entity, boolean isAlways) {
        if (isAlways) {
            always.add(entity);
        } else {
            always.remove(entity);
        }
    }

    public boolean isAlways(LogEntry tree) {
        return !always.isEmpty() && Arrays.stream(tree.ids()).anyMatch(always::contains);
    }

    public boolean anyAlways() {
        return !always.isEmpty();
    }

    /** An entity no longer stands. */
    public void forget(long id) {
        seats.remove(id);
        originsByRoot.remove(id);
        always.remove(id);
    }

    public LogEntry encode(LiveEntity root) {
        world.components.putDerived(root, TreeNotes.TYPE, notesOf(root).table(root.id));
        try {
            return mover.encode(root, child -> !seats.containsKey(child.id));
        } finally {
            world.components.putDerived(root, TreeNotes.TYPE, null);
        }
    }

    /** Stops a group or a tree, and takes it away with its riders, which come after it. Empty if a hook has destroyed it. */
    public List<LogEntry> takeOut(LiveEntity root) {
        List<Running> stopped = world.hooks.stop(root, entity -> rootOf(entity) != null, StopReason.RELEASED);
        List<LogEntry> entries = new ArrayList<>();
        if (!root.isGone() && rootOf(root) == root) {
            entries.add(root.owner == null ? encode(root) : mover.encode(root, child -> true));
            ridersOf(root).forEach(rider -> entries.add(encode(rider)));
            mover.remove(root, null, below -> rootOf(below) == null);
        }
        world.hooks.start(stopped);
        return entries;
    }

    /** Makes a tree stand, unstarted. */
    public LiveEntity stand(LogEntry tree) {
        Arrays.stream(tree.ids()).forEach(world.absences::revived);
        LiveEntity root = world.enter(Group.build(tree, new RecordReader()), null);
        adopt(root);
        return root;
    }

    /** Makes a tree of a standing entity that has come from bytes, by its notes. It goes under its parent if that stands. */
    public void adopt(LiveEntity root) {
        adopt(root, false);
    }

    /**
     * The same for a tree from a save, which keeps its place on a mount. Any other keeps its place in the world, which has decided its shard,
     * since each server may have the mount somewhere else.
     */
    public void adoptSaved(LiveEntity root) {
        adopt(root, true);
    }

    private void adopt(LiveEntity root, boolean followsMount) {
        TreeNotes notes = TreeNotes.in(root.components(), root.id);
        if (root.owner != null) {
            mover.free(root);
        }
        world.components.put(root, TreeNotes.TYPE, null);
        LongSet members = new LongOpenHashSet();
        for (LiveEntity each = root; each != null; ) {
            boolean isOthers = each != root && (each.fields(TreeNotes.TYPE) != null || seats.containsKey(each.id));
            if (!isOthers) {
                members.add(each.id);
            }
            each = isOthers ? each.nextSkippingChildren(root) : each.next(root);
        }
        if (notes.seat() != null) {
            seats.put(root.id, notes.seat());
        }
        if (!notes.origin().isEmpty()) {
            setOrigin(root.id, notes.origin());
            origins.arriving(notes.origin(), root.id);
        }
        notes.always().stream()
                .mapToLong(EntityRef::id)
                .filter(members::contains)
                .forEach(always::add);
        notes.mark(root, world, members);
        LiveEntity parent = notes.parent() == 0 ? origins.mount(notes.mount()) : world.get(notes.parent());
        if (parent != null && root.parent() == null && !parent.anyAbove(above -> above == root)) {
            world.relink(root, parent);
            if (notes.parent() != 0 || followsMount) {
                world.setTransform(root, notes.local());
            }
        }
    }

    private TreeNotes notesOf(LiveEntity root) {
        List<EntityRef> replicated = new ArrayList<>(1);
        List<EntityRef> own = new ArrayList<>(1);
        List<EntityRef> relevant = new ArrayList<>(0);
        for (LiveEntity each = root; each != null; ) {
            boolean isMember = each == root || (each.owner == null && !seats.containsKey(each.id));
            if (isMember) {
                if (each.isReplicated()) {
                    replicated.add(new EntityRef(each.id));
                }
                if (!each.isFromStore()) {
                    own.add(new EntityRef(each.id));
                }
                if (always.contains(each.id)) {
                    relevant.add(new EntityRef(each.id));
                }
            }
            each = isMember ? each.next(root) : each.nextSkippingChildren(root);
        }
        LiveEntity parent = root.parent();
        return new TreeNotes(
                parent == null || isMounted(root) ? 0 : parent.id,
                parent != null && isMounted(root) ? origins.nameOfMount(parent) : "",
                root.transform(),
                replicated,
                own,
                relevant,
                originsByRoot.getOrDefault(root.id, ""),
                seats.get(root.id));
    }
}
