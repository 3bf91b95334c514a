package dev.vicinity.network.internal.mirror;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.network.internal.tree.Origins;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Is told what the servers hold, and makes the client's world so in batches. A standing group is changed where it stands. Any other
 * change has its cell rewritten.
 */
public final class Mirror implements EntityListener, CellListener {
    /** Seconds for which what was handed over stays, for the next server to claim it. */
    private static final double LINGER = 2;

    private record Touch(CellAddress cell, long root) {}

    private record Landing(CellAddress cell, LogEntry stored) {}

    public final StaleCells cells;

    private final SharedContent content;
    private final World world;
    private final OwnAvatar avatar;
    private final TreeUpdate update;
    private final NewTrees newTrees;
    private final DoubleSupplier clock;
    private final Predicate<CellAddress> isInView;
    private final Claims claims = new Claims();

    /** The entries that the standing roots were last brought to. */
    private final Long2ObjectMap<LogEntry> applied = new Long2ObjectOpenHashMap<>();

    /** Groups that have changed since they were stored. A rewrite starts a cell's load over, so a busy one would never end. */
    private final Long2ObjectMap<Landing> landing = new Long2ObjectLinkedOpenHashMap<>();

    private final LongSet dirty = new LongLinkedOpenHashSet();
    private final List<Touch> touched = new ArrayList<>();
    private final Long2ObjectMap<ToClient.Departure> departed = new Long2ObjectOpenHashMap<>();
    private final Long2DoubleMap lingering = new Long2DoubleLinkedOpenHashMap();
    private long batch;

    /** {@code isInView} says whether a server has told, and goes on telling, what a cell holds. */
    public Mirror(
            SharedContent content,
            Origins origins,
            OwnAvatar avatar,
            Glides glides,
            Predicate<CellAddress> isInView,
            DoubleSupplier clock) {
        this.isInView = isInView;
        this.content = content;
        this.world = content.world();
        this.avatar = avatar;
        this.clock = clock;
        this.cells = new StaleCells(content, claims, clock);
        this.update = new TreeUpdate(content, origins, avatar, glides);
        this.newTrees = new NewTrees(content.mover());
    }

    /** Takes away what the client itself has put in the layers that travel, or taken out, since the server has the one copy that counts. */
    public void begin(Predicate<String> travels) {
        cells.restart(travels);
        for (LiveEntity entity : world.all()) {
            if (!entity.isGone() && entity.owner == null && entity.isFromStore() && !entity.anyAbove(this::stays)) {
                content.mover().remove(entity, StopReason.RELEASED, below -> !below.isFromStore());
            }
        }
    }

    /** Replaces all that is known of a cell. Null is as in the world file. The overlay stays the caller's, who tells of each change to it. */
    public void setCell(CellAddress address, @Nullable Overlay overlay, boolean near) {
        Overlay before = cells.set(address, overlay);
        if (before != null) {
            before.entries.keySet().forEach((long root) -> withdraw(address, root));
        }
        if (overlay != null && near) {
            overlay.entries.values().stream()
                    .filter(entry -> !entry.isTombstone())
                    .forEach(entry -> claim(address, entry));
        }
        if (near) {
            cells.markStaleNear(address);
        } else {
            cells.markStale(address);
        }
    }

    public void put(CellAddress address, Overlay overlay, LogEntry entry) {
        Claims.Claim last = claims.latest(entry.rootId());
        cells.set(address, overlay);
        claim(address, entry);
        if (last != null
                && address.equals(last.place())
                && !applied.containsKey(entry.rootId())
                && Arrays.equals(last.entry().ids(), entry.ids())) {
            landing.putIfAbsent(entry.rootId(), new Landing(address, last.entry()));
        } else {
            touched.add(new Touch(address, entry.rootId()));
        }
    }

    public void drop(CellAddress address, Overlay overlay, long root, ToClient.Departure why) {
        cells.set(address, overlay);
        dropTree(address, root, why);
        touched.add(new Touch(address, root));
    }

    public void putTree(Object server, LogEntry entry) {
        claim(server, entry);
    }

    public void dropTree(Object server, long root, ToClient.Departure why) {
        withdraw(server, root);
        departed.put(root, why);
        if (why == ToClient.Departure.HANDED_OVER && claims.latest(root) == null) {
            lingering.put(root, clock.getAsDouble() + LINGER);
        } else if (why != ToClient.Departure.HANDED_OVER) {
            lingering.remove(root);
        }
    }

    /** Has the avatar brought up to date, though its entry may be as it was. */
    public void refreshAvatar() {
        dirty.add(avatar.id());
    }

    /** Where the client has its avatar, from the parent that the server has it under. Null while it cannot move it. */
    public @Nullable Transform placeOfAvatar() {
        // Until a batch is applied, the avatar may not be where the server has just put it.
        return avatar.isToBePlaced() ? null : update.placeOfAvatar();
    }

    /** Whether the worker is reading for a batch. Until {@link #apply} has made that, this must be told nothing. */
    public boolean isReading() {
        return cells.isReading();
    }

    /** The number of the batch that has what this is told now. */
    public long batch() {
        return batch;
    }

    /** Whether the world has all of a batch and of those before it, the trees that had to wait for their art too. */
    public boolean hasApplied(long number) {
        return number < newTrees.firstBatch(batch);
    }

    /** Makes the world what has been said so far, unless that has to wait for the store's worker. */
    public void apply(boolean waits) {
        if (!cells.isReading()) {
            plan();
        }
        if (!waits && !cells.isRead()) {
            return;
        }
        StaleCells.Rewritten rewritten = cells.finishRewrites();
        dirty.addAll(rewritten.mismatches().keySet());
        dirty.addAll(newTrees.roots());
        long[] roots = dirty.toLongArray();
        dirty.clear();
        for (long root : roots) {
            bringUpToDate(root, rewritten.mismatches().get(root), waits);
        }
        for (long root : roots) {
            removeIfGone(root, rewritten.mismatches().get(root));
        }
        departed.clear();
        rewritten.landing().forEach(this::removeDoubles);
        batch++;
        update.finish(this::stays);
    }

    @Override
    public boolean heedsLoneModels() {
        return true;
    }

    @Override
    public void hidden(LiveEntity entity) {
        applied.remove(entity.id);
    }

    @Override
    public void reviewed(Cell cell) {}

    /** A group that the client's streaming has filed by where it is drawn goes back to the cell in which the server tells of it. */
    @Override
    public void filed(Group group) {
        Claims.Claim claim = claims.latest(group.root.id);
        if (claim != null && !CellAddress.of(group.cell()).equals(claim.cell())) {
            dirty.add(group.root.id);
        }
    }

    private void claim(Object place, LogEntry entry) {
        claims.put(place, entry);
        // What lingers goes on doing so until the claim is carried out, since that may be withdrawn before.
        if (place instanceof CellAddress cell && lingering.containsKey(entry.rootId())) {
            touched.add(new Touch(cell, entry.rootId()));
        }
        dirty.add(entry.rootId());
        claims.rivalCells(entry.rootId()).forEach(cell -> touched.add(new Touch(cell, entry.rootId())));
    }

    private void withdraw(Object place, long root) {
        claims.remove(place, root);
        dirty.add(root);
        Claims.Claim next = claims.latest(root);
        CellAddress cell = next == null ? null : next.cell();
        if (cell != null) {
            touched.add(new Touch(cell, root));
        }
    }

    private void plan() {
        for (long root : lingering.keySet().toLongArray()) {
            if (lingering.get(root) <= clock.getAsDouble()) {
                lingering.remove(root);
                departed.put(root, ToClient.Departure.RELEASED);
                dirty.add(root);
            }
        }
        for (Touch touch : touched) {
            if (applied.containsKey(touch.root)) {
                cells.taint(touch.cell);
            } else {
                cells.markStaleNear(touch.cell);
            }
            if (world.has(touch.root)) {
                cells.hurry(touch.cell);
            }
        }
        touched.clear();
        landing.values().removeIf(this::catchUp);
        cells.beginRewrites();
    }

    /** Returns false while the group is yet to land. */
    private boolean catchUp(Landing group) {
        long root = group.stored.rootId();
        if (world.has(root) && !cells.isStale(group.cell)) {
            applied.putIfAbsent(root, group.stored);
            cells.taint(group.cell);
            dirty.add(root);
        } else if (cells.isLoading(group.cell) && !cells.isStale(group.cell)) {
            return false;
        } else {
            cells.markStale(group.cell);
            if (world.has(root)) {
                cells.hurry(group.cell);
            }
        }
        return true;
    }

    private void bringUpToDate(long root, StaleCells.@Nullable Mismatch mismatch, boolean waits) {
        Claims.Claim claim = claims.latest(root);
        LogEntry before = applied.getOrDefault(root, mismatch == null ? null : mismatch.before());
        if (claim != null && claim.cell() == null && root != avatar.id() && isAllNew(claim.entry())) {
            NewTrees.Waiting tree = newTrees.ready(claim.entry(), () -> update.build(claim.entry()), batch, waits);
            if (tree == null) {
                return;
            }
            before = isAllNew(tree.entry()) ? update.enter(tree.top(), tree.entry()) : null;
        }
        if (claim != null) {
            // A group that no rewrite has found at odds with the store stands as it should, or will land so.
            if (claim.cell() == null || (world.has(root) && (mismatch != null || before != null))) {
                apply(before, claim.entry(), claim.cell());
            }
        } else if (mismatch != null && mismatch.after() != null && !lingering.containsKey(root)) {
            LiveEntity entity = world.built(root);
            if (entity != null && !isMember(entity) && isInView.test(mismatch.cell())) {
                apply(before, mismatch.after(), mismatch.cell());
            } else if (entity != null && !isMember(entity) && root != avatar.id()) {
                // What the store has of a cell that is out of view may be long out of date.
                content.mover().remove(entity, StopReason.RELEASED, this::stays);
            }
        }
        newTrees.forget(root);
    }

    private boolean isAllNew(LogEntry tree) {
        return !applied.containsKey(tree.rootId()) && Arrays.stream(tree.ids()).noneMatch(world::has);
    }

    private void apply(@Nullable LogEntry before, LogEntry after, @Nullable CellAddress cell) {
        update.apply(before, after, cell);
        lingering.remove(after.rootId());
        if (before == null || !Arrays.equals(before.ids(), after.ids())) {
            Arrays.stream(after.ids()).forEach(applied::remove);
        }
        if (world.built(after.rootId()) != null) {
            applied.put(after.rootId(), after);
        }
    }

    private void removeIfGone(long root, StaleCells.@Nullable Mismatch mismatch) {
        boolean isGone = mismatch != null ? mismatch.after() == null : departed.containsKey(root);
        LiveEntity entity = isGone ? world.built(root) : null;
        if (entity != null
                && claims.latest(root) == null
                && !lingering.containsKey(root)
                && root != avatar.id()
                && !isMember(entity)) {
            boolean destroyed =
                    departed.getOrDefault(root, ToClient.Departure.DESTROYED) == ToClient.Departure.DESTROYED;
            content.mover().remove(entity, destroyed ? StopReason.DESTROYED : StopReason.RELEASED, this::stays);
        }
    }

    /**
     * What is about to land as a part of a group must not stand already, as it may if the client has taken it out. But a cell that is out
     * of view holds what the server may have put elsewhere since, and does not land.
     */
    private void removeDoubles(LogEntry group) {
        Claims.Claim claim = claims.latest(group.rootId());
        boolean isClaimed = claim != null && group.hasSameBytes(claim.entry());
        for (int i = 1; i < group.ids().length && !world.has(group.rootId()); i++) {
            LiveEntity twin = world.get(group.ids()[i]);
            if (twin != null && twin.id != avatar.id() && (isClaimed || !(stays(twin) || isMember(twin)))) {
                content.mover().remove(twin, StopReason.RELEASED, this::stays);
            }
        }
    }

    /** Whether the server has an entity as a part of the tree that it is in. */
    private boolean isMember(LiveEntity entity) {
        for (LiveEntity above = entity.parent(); above != null; above = above.parent()) {
            Claims.Claim claim = claims.latest(above.id);
            LogEntry tree = claim != null ? claim.entry() : applied.get(above.id);
            if (tree != null && Arrays.stream(tree.ids()).anyMatch(id -> id == entity.id)) {
                return true;
            }
        }
        return false;
    }

    /** Whether an entity outlives what it is under. */
    private boolean stays(LiveEntity entity) {
        return entity.id == avatar.id()
                || claims.latest(entity.id) != null
                || lingering.containsKey(entity.id)
                || (entity.id < Protocol.FIRST_SERVER_ID && Riders.hasOwnMainstay(entity));
    }
}
