package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.LongIterators;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group while its entities exist. The store keeps the copy that it came from, until a change replaces that. */
public final class Group implements LiveEntity.Owner {
    public final LiveEntity root;
    public final Store store;
    Cell cell;
    int entities;
    int bytes;

    /** Whether its cell's log has a copy of it, up to date or not. */
    boolean stored;

    /** Whether it differs from that copy. */
    boolean dirty;

    /** Whether it exists only to be edited. */
    boolean dormant;

    /** Whether entities have crossed between it and the rest of the world, so that an edit cannot be undone. */
    boolean exchanged;

    /** Whether it stays standing in a released cell, because there is a source in it. */
    boolean parked;

    /** Whether it could not be re-filed, and so stays in its cell wherever its root is. */
    boolean stranded;

    /** Whether its copy in the store has something that is measured from the ground. */
    boolean grounded;

    /** Its place in its cell's list. */
    int slot;

    /** False while its cell is only loaded. */
    boolean active = true;

    /** How far it reached from its root when it landed or was captured. */
    float reach;

    Group(LiveEntity root, Store store, Cell cell, int entities, int bytes) {
        this.root = root;
        this.store = store;
        this.cell = cell;
        this.entities = entities;
        this.bytes = bytes;
    }

    /** A group just decoded from the store, with its entities marked as its own. */
    public static Group decode(StoredGroup stored, Cell cell, RecordReader reader, OnGround onGround) {
        LogEntry entry = stored.entry();
        LiveEntity root = build(entry, reader);
        Group group = new Group(root, stored.store(), cell, entry.ids().length, entry.size());
        group.stored = true;
        group.grounded = onGround.settle(root);
        for (LiveEntity each = root; each != null; each = each.next(root)) {
            each.owner = group;
            each.setFromStore(true);
        }
        return group;
    }

    public static LiveEntity build(LogEntry entry, RecordReader reader) {
        return LiveEntity.build(reader.group(entry), LongIterators.wrap(entry.ids())::nextLong);
    }

    /** The group of which an entity is the root, if it is one. */
    public static @Nullable Group rootedAt(@Nullable LiveEntity entity) {
        return entity != null && entity.owner instanceof Group group && group.root == entity ? group : null;
    }

    /** Without its riders. */
    public Stream<LiveEntity> members() {
        return root.tree().filter(entity -> entity.owner == this);
    }

    /** Whether it is still a group: not dropped, detached or released. */
    public boolean exists() {
        return root.owner == this && !root.isGone();
    }

    /** Whether it is a lone model, which runs no hook and takes next to no time to come or go. */
    public boolean isInert() {
        return root.isPlain() && root.firstChild() == null;
    }

    /** The square in which its root is now. */
    public CellKey square() {
        return cell.lattice().square(root.transform().x(), root.transform().z());
    }

    public boolean hasMoved() {
        return dirty
                && !stranded
                && (!square().equals(cell.key())
                        || cell.lattice().storey(root.transform().y()) != cell.storey());
    }

    /** A group of entities that stand already. It is in no cell's books until the ledger enters it. */
    public static Group of(LiveEntity root, Store store, Cell cell, ToIntFunction<Group> takeMembers) {
        Group group = new Group(root, store, cell, 0, 0);
        group.entities = takeMembers.applyAsInt(group);
        return group;
    }

    /** Off the frame thread too, once its models are loaded. */
    public void measureReach(ScenePort scene) {
        reach = (float) WideGroups.reach(root, scene);
    }

    /** Before it lands in a cell that is only to be loaded. */
    public void startInactive() {
        active = false;
        root.startInactive();
    }

    public void markDirty() {
        dirty = true;
    }

    public void markExchanged() {
        exchanged = true;
    }

    public Cell cell() {
        return cell;
    }

    public int entities() {
        return entities;
    }

    public int bytes() {
        return bytes;
    }

    public boolean isStored() {
        return stored;
    }

    public boolean isDirty() {
        return dirty;
    }

    public boolean isDormant() {
        return dormant;
    }

    public boolean isExchanged() {
        return exchanged;
    }

    public boolean isParked() {
        return parked;
    }

    public boolean isGrounded() {
        return grounded;
    }

    public boolean isActive() {
        return active;
    }
}
