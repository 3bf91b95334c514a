package dev.vicinity.network.internal.mirror;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.overlay.Rewrite;
import dev.vicinity.network.internal.tree.Origins;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import it.unimi.dsi.fastutil.longs.Long2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Is told what the servers hold, and makes the client's world so in batches. A standing group is changed where it stands. Any other
 * change has its cell rewritten, and until then that cell is not loaded.
 */
public final class Mirror implements EntityListener, CellListener {
    /** Seconds for which what was handed over stays, for the next server to claim it. */
    private static final double LINGER = 2;

    /** So many cells that nothing waits for are rewritten in a frame, each at most once in so many seconds. */
    private static final int MOST_IDLE_REWRITES = 16;

    private static final double IDLE_SECONDS = 1;

    private record Touch(CellAddress cell, long root) {}

    private final SharedContent content;
    private final World world;
    private final OwnAvatar avatar;
    private final TreeUpdate update;
    private final DoubleSupplier clock;
    private final Claims claims = new Claims();
    private final Map<CellAddress, Overlay> cells = new HashMap<>();

    /** The entries that the standing roots were last brought to. */
    private final Long2ObjectMap<LogEntry> applied = new Long2ObjectOpenHashMap<>();

    private final LongSet dirty = new LongLinkedOpenHashSet();
    private final List<Touch> touched = new ArrayList<>();
    private final Long2ObjectMap<ToClient.Departure> departed = new Long2ObjectOpenHashMap<>();
    private final Long2DoubleMap lingering = new Long2DoubleLinkedOpenHashMap();

    /** The cells whose logs are not what the server has, with when they became so. */
    private final Map<CellAddress, Double> stale = new LinkedHashMap<>();

    /** Those that differ only by what stands in them, or by what the client has done. They become stale once they are released. */
    private final Set<CellAddress> tainted = new LinkedHashSet<>();

    private final Set<CellAddress> urgent = new LinkedHashSet<>();
    private final List<Rewrite> batch = new ArrayList<>();
    private Predicate<String> isShared = layer -> false;

    public Mirror(SharedContent content, Origins origins, OwnAvatar avatar, Glides glides, DoubleSupplier clock) {
        this.content = content;
        this.world = content.world();
        this.avatar = avatar;
        this.clock = clock;
        this.update = new TreeUpdate(content, origins, avatar, glides);
    }

    /** Takes away what the level's set-up has put in the layers that travel, since the server has the one copy that counts. */
    public void begin(Predicate<String> travels) {
        isShared = travels;
        for (CellAddress address : content.overlays()
                .cells(
                        layer -> Squares.ALL,
                        cell -> travels.test(cell.layer().name)
                                && (cell.isChanged() || cell.standing().count() > 0))) {
            tainted.add(address);
        }
        for (CellAddress address : List.copyOf(tainted)) {
            Cell cell = content.overlays().find(address);
            if (cell != null) {
                content.mover().releaseAll(cell);
            }
        }
        List<Rewrite> rewrites = tainted.stream()
                .map(address -> content.overlays().rewrite(address, Overlay.ofAll(false)))
                .toList();
        rewrites.forEach(Rewrite::finish);
        tainted.clear();
    }

    /** Replaces all that is known of a cell. Null is as in the world file. The overlay stays the caller's, who tells of each change to it. */
    public void setCell(CellAddress address, @Nullable Overlay overlay, boolean near) {
        Overlay before = overlay == null ? cells.remove(address) : cells.put(address, overlay);
        if (before != null) {
            before.entries.keySet().forEach((long root) -> withdraw(address, root));
        }
        if (overlay != null && near) {
            overlay.entries.values().stream()
                    .filter(entry -> !entry.isTombstone())
                    .forEach(entry -> claim(address, entry));
        }
        markStale(address);
    }

    public void put(CellAddress address, Overlay overlay, LogEntry entry) {
        cells.put(address, overlay);
        claim(address, entry);
        touched.add(new Touch(address, entry.rootId()));
    }

    public void drop(CellAddress address, Overlay overlay, long root, ToClient.Departure why) {
        cells.put(address, overlay);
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
        }
    }

    /** Has the avatar brought up to date, though its entry may be as it was. */
    public void refreshAvatar() {
        dirty.add(avatar.id());
    }

    public boolean isStale(CellAddress address) {
        return stale.containsKey(address);
    }

    /** A cell is needed. */
    public void hurry(CellAddress address) {
        if (stale.containsKey(address)) {
            urgent.add(address);
        }
    }

    public boolean isAvatarAdrift() {
        return update.isAvatarAdrift();
    }

    /** Whether the worker is reading for a batch. Until {@link #apply} has returned true, this must be told nothing. */
    public boolean isReading() {
        return !batch.isEmpty();
    }

    /** Makes the world what has been said so far. Returns false if that has to wait for the store's worker. */
    public boolean apply(boolean waits) {
        if (batch.isEmpty()) {
            plan();
        }
        if (!waits && !batch.stream().allMatch(Rewrite::isReady)) {
            return false;
        }
        Long2ObjectMap<Mismatch> mismatches = new Long2ObjectLinkedOpenHashMap<>();
        List<LogEntry> landing = new ArrayList<>();
        finishRewrites(mismatches, landing);
        mismatches.keySet().forEach(dirty::add);
        long[] roots = dirty.toLongArray();
        dirty.clear();
        for (long root : roots) {
            bringUpToDate(root, mismatches.get(root));
        }
        for (long root : roots) {
            removeIfGone(root, mismatches.get(root));
        }
        departed.clear();
        landing.forEach(this::removeDoubles);
        update.finish(this::stays);
        update.seatRiders();
        return true;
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

    @Override
    public void appended(Cell cell, LogEntry entry) {
        if (isShared.test(cell.layer().name)) {
            tainted.add(CellAddress.of(cell));
        }
    }

    @Override
    public void resetting(Layer layer) {
        cells.keySet().stream().filter(cell -> cell.layer().equals(layer.name)).forEach(this::markStale);
    }

    /** Whether anything stands in a cell, or is about to. */
    public static boolean isInUse(@Nullable Cell cell) {
        return cell != null
                && (cell.isWanted()
                        || cell.standing().count() > 0
                        || cell.standing().anyExpected());
    }

    private record Mismatch(
            CellAddress cell,
            @Nullable LogEntry before,
            @Nullable LogEntry after) {}

    private void claim(Object place, LogEntry entry) {
        claims.put(place, entry);
        lingering.remove(entry.rootId());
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

    private void markStale(CellAddress address) {
        stale.putIfAbsent(address, clock.getAsDouble());
    }

    private void plan() {
        double now = clock.getAsDouble();
        for (long root : lingering.keySet().toLongArray()) {
            if (lingering.get(root) <= now) {
                lingering.remove(root);
                departed.put(root, ToClient.Departure.RELEASED);
                dirty.add(root);
            }
        }
        for (Touch touch : touched) {
            if (applied.containsKey(touch.root)) {
                tainted.add(touch.cell);
            } else {
                markStale(touch.cell);
            }
            if (world.has(touch.root)) {
                hurry(touch.cell);
            }
        }
        touched.clear();
        tainted.removeIf(address -> {
            boolean isIdle = !isInUse(content.overlays().find(address));
            if (isIdle) {
                markStale(address);
            }
            return isIdle;
        });
        int idle = 0;
        for (Map.Entry<CellAddress, Double> cell : stale.entrySet()) {
            CellAddress address = cell.getKey();
            if (urgent.contains(address)
                    || isInUse(content.overlays().find(address))
                    || (now - cell.getValue() >= IDLE_SECONDS && idle++ < MOST_IDLE_REWRITES)) {
                batch.add(content.overlays().rewrite(address, wanted(address)));
            }
        }
        urgent.clear();
    }

    /** A cell's overlay without the groups that have a later claim elsewhere. */
    private Overlay wanted(CellAddress address) {
        Overlay wanted = cells.getOrDefault(address, Overlay.ofAll(false)).copy();
        wanted.entries.replaceAll((root, entry) -> {
            Claims.Claim claim = claims.latest(root);
            return claim == null || address.equals(claim.place()) ? entry : LogEntry.tombstone(root);
        });
        return wanted;
    }

    private void finishRewrites(Long2ObjectMap<Mismatch> mismatches, List<LogEntry> landing) {
        List<Rewrite> rewrites = List.copyOf(batch);
        batch.clear();
        for (Rewrite rewrite : rewrites) {
            CellAddress address = rewrite.address();
            stale.remove(address);
            try {
                Rewrite.Result result = rewrite.finish();
                for (Rewrite.Mismatch each : result.mismatches()) {
                    Mismatch other = mismatches.get(each.root());
                    LogEntry before = other != null && other.before != null ? other.before : each.before();
                    mismatches.put(
                            each.root(),
                            other != null && each.after() == null
                                    ? new Mismatch(other.cell, before, other.after)
                                    : new Mismatch(address, before, each.after()));
                    tainted.add(address);
                }
                landing.addAll(result.landing());
                content.manifest().noteAccessChanged();
            } catch (StoreException e) {
                Log.warn("the server's changes to cell " + address.key()
                        + " cannot be taken in, and will be tried again: " + e.getMessage());
                stale.put(address, clock.getAsDouble() + LINGER);
            }
        }
    }

    private void bringUpToDate(long root, @Nullable Mismatch mismatch) {
        Claims.Claim claim = claims.latest(root);
        LogEntry before = applied.getOrDefault(root, mismatch == null ? null : mismatch.before);
        if (claim != null) {
            // A group that no rewrite has found at odds with the store stands as it should, or will land so.
            if (claim.cell() == null || (world.has(root) && (mismatch != null || before != null))) {
                apply(before, claim.entry(), claim.cell());
            }
        } else if (mismatch != null && mismatch.after != null && !lingering.containsKey(root)) {
            LiveEntity entity = world.built(root);
            if (entity != null && !isMember(entity)) {
                apply(before, mismatch.after, mismatch.cell);
            }
        }
    }

    private void apply(@Nullable LogEntry before, LogEntry after, @Nullable CellAddress cell) {
        update.apply(before, after, cell);
        if (before == null || !Arrays.equals(before.ids(), after.ids())) {
            Arrays.stream(after.ids()).forEach(applied::remove);
        }
        if (world.built(after.rootId()) != null) {
            applied.put(after.rootId(), after);
        }
    }

    private void removeIfGone(long root, @Nullable Mismatch mismatch) {
        boolean isGone =
                mismatch != null ? mismatch.after == null : departed.containsKey(root) && applied.containsKey(root);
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

    /** What is about to land as a part of a group must not stand already, as it may if the client has taken it out. */
    private void removeDoubles(LogEntry group) {
        for (int i = 1; i < group.ids().length && !world.has(group.rootId()); i++) {
            LiveEntity twin = world.get(group.ids()[i]);
            if (twin != null && twin.id != avatar.id()) {
                content.mover().remove(twin, StopReason.RELEASED, this::stays);
            }
        }
    }

    /** Whether the server has an entity as a part of the tree that it is in. */
    private boolean isMember(LiveEntity entity) {
        for (LiveEntity above = entity.parent(); above != null; above = above.parent()) {
            LogEntry tree = applied.get(above.id);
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
