package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.Store;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.LongIterators;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group while its entities exist. The store keeps the copy that it came from, until a change replaces that. */
public final class Group implements LiveEntity.Owner {
    public final LiveEntity root;
    public final Store store;
    Cell cell;
    int entities;
    int bytes;

    /** Whether the cell's log has a copy of the group, up to date or not. */
    boolean stored;

    /** Whether the group differs from its stored copy. */
    boolean dirty;

    /** Whether the group's entities exist only to be edited. */
    boolean dormant;

    /** Whether entities have moved into or out of the group, so that an edit cannot be undone. */
    private boolean exchanged;

    /** Whether the group stays standing in a released cell, because there is a source in it or it is needed. */
    boolean parked;

    /** Whether refiling failed, so that the group stays in its cell wherever its root is. */
    boolean stranded;

    /** Whether the stored copy has an entity whose height is measured from the ground. */
    private boolean grounded;

    /** The stored y of a root that is the only entity to be measured from the ground. Otherwise it is not a number. */
    double aboveGround = Double.NaN;

    /** The group's index in its cell's {@link StandingGroups}. */
    int slot;

    /** False while the group's cell is only loaded. */
    boolean active = true;

    /** How far the group reached from its root when it landed or was captured. */
    float reach;

    /** What the {@code Needs} of others ask of the group, and whether any names an entity of it. */
    private Aim need = Aim.RELEASED;

    private boolean named;

    private Group(LiveEntity root, Store store, Cell cell, int entities, int bytes) {
        this.root = root;
        this.store = store;
        this.cell = cell;
        this.entities = entities;
        this.bytes = bytes;
    }

    /** A group of entities that stand already. No cell counts it until {@link Ledger#fileCaptured} has run. */
    public static Group of(LiveEntity root, Store store, Cell cell, ToIntFunction<Group> takeMembers) {
        Group group = new Group(root, store, cell, 0, 0);
        group.entities = takeMembers.applyAsInt(group);
        return group;
    }

    /** A group just decoded from the store, with its entities marked as its own. */
    public static Group decode(StoredGroup stored, Cell cell, RecordReader reader, OnGround onGround) {
        LogEntry entry = stored.entry();
        LiveEntity root = build(entry, reader);
        Group group = new Group(root, stored.store(), cell, entry.ids().length, entry.size());
        group.stored = true;
        double storedY = root.transform().y();
        boolean isRootAlone = OnGround.isMarked(root)
                && root.builtTree().filter(OnGround::isMarked).count() == 1;
        group.aboveGround = isRootAlone ? storedY : Double.NaN;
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

    /** The group's entities, without its riders and its rows. */
    public Stream<LiveEntity> members() {
        return root.builtTree().filter(entity -> entity.owner == this);
    }

    /** Whether the group has not been destroyed, detached or released. */
    public boolean exists() {
        return root.owner == this && !root.isGone();
    }

    /** Whether the group is a lone model, which runs no hook and takes next to no time to land or leave. */
    public boolean isInert() {
        return root.isPlain() && !root.hasChildren();
    }

    /** The square in which the root is now. */
    public CellKey square() {
        return cell.lattice().square(root.transform().x(), root.transform().z());
    }

    public boolean hasMoved() {
        return dirty
                && !stranded
                && (!square().equals(cell.key())
                        || cell.lattice().storey(root.transform().y()) != cell.storey());
    }

    /** Runs on any thread, once the group's models are loaded. */
    public void measureReach(ScenePort scene) {
        reach = (float) WideGroups.reach(root, scene);
    }

    /** Makes the group land inactive, for a cell that is only to be loaded. */
    public void startInactive() {
        active = false;
        root.startInactive();
    }

    /** Moves a collected group to where it would land on the world's ground, as no change. Returns false if only landing can do that. */
    public boolean followGround(World world) {
        Transform now = root.transform();
        double y = world.relief.heightAt(now.x(), now.z()) + aboveGround;
        if (dirty || OnGround.isMarked(root) || !(Math.abs(y) <= Limits.COORDINATE)) {
            return false;
        }
        world.setTransform(root, now.withPosition(now.x(), y, now.z()));
        dirty = false;
        return true;
    }

    public void markDirty() {
        dirty = true;
    }

    public void markExchanged() {
        exchanged = true;
    }

    public void setNeed(Aim aim, boolean isNamed) {
        need = aim;
        named = isNamed;
    }

    public Aim need() {
        return need;
    }

    public boolean isNamed() {
        return named;
    }

    /** Whether it is named only by groups that do not hold it, which go before it if they are leaving too. */
    public boolean leavesAfterOthers() {
        return isNamed() && need() == Aim.RELEASED;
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

    /** A group whose root was built from rows, with the built entities of its tree marked as its own. */
    public static Group ofRows(Rows rows, int number, LiveEntity root, Store store, Cell cell) {
        Columns columns = rows.columns;
        int entities = columns.firstRow(number + 1) - columns.firstRow(number);
        Group group = new Group(root, store, cell, entities, (int) columns.entryBytes(number, number + 1));
        group.stored = true;
        group.active = root.isActive();
        group.grounded = rows.anyGroundedIn(number);
        int first = columns.firstRow(number);
        if (rows.isGrounded(first)
                && IntStream.range(first + 1, first + entities).noneMatch(rows::isGrounded)) {
            group.aboveGround = columns.transform(first, Double.NaN).y();
        }
        for (LiveEntity each = root; each != null; each = each.nextBuilt(root)) {
            each.owner = group;
        }
        return group;
    }
}
