package dev.vicinity.network.internal.mirror;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.internal.stream.overlay.Rewrite;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps a client's store as its servers have it, by rewriting the cells that differ. Until then such a cell is not loaded. */
public final class StaleCells implements CellListener {
    /** So many cells that nothing waits for are rewritten in a frame, each at most once in so many seconds. */
    private static final int MOST_IDLE_REWRITES = 16;

    private static final double IDLE_SECONDS = 1;
    private static final double RETRY_SECONDS = 2;

    /** A standing root that is not as a cell is to have it. {@code after} is null if the cell is not to have it. */
    record Mismatch(
            CellAddress cell,
            @Nullable LogEntry before,
            @Nullable LogEntry after) {}

    /** @param landing the groups that are new to the store and do not stand */
    record Rewritten(Long2ObjectMap<Mismatch> mismatches, List<LogEntry> landing) {}

    private final SharedContent content;
    private final Claims claims;
    private final DoubleSupplier clock;
    private final Map<CellAddress, Overlay> cells = new HashMap<>();

    /** The cells whose logs are not what the server has, with when they became so. */
    private final Map<CellAddress, Double> stale = new LinkedHashMap<>();

    /** Those that differ only by what stands in them, or by what the client has done. They become stale once they are released. */
    private final Set<CellAddress> tainted = new LinkedHashSet<>();

    /** Idle cells from which an entity was left out since it stands elsewhere. They are rewritten once they are needed. */
    private final Set<CellAddress> doubted = new HashSet<>();

    /** Generated cells whose changes the servers have taken back. Only their generator knows what they held before. */
    private final Set<CellAddress> unmade = new LinkedHashSet<>();

    private final Set<CellAddress> urgent = new LinkedHashSet<>();
    private final List<Rewrite> batch = new ArrayList<>();
    private Predicate<String> travels = layer -> false;

    StaleCells(SharedContent content, Claims claims, DoubleSupplier clock) {
        this.content = content;
        this.claims = claims;
        this.clock = clock;
    }

    /** Whether anything stands in a cell, or is about to. */
    public static boolean isInUse(@Nullable Cell cell) {
        return cell != null
                && (cell.isWanted()
                        || cell.standing().count() > 0
                        || cell.standing().anyExpected());
    }

    /** Whether a cell must be rewritten before it is loaded. */
    public boolean isOutOfDate(CellAddress address, @Nullable Cell cell) {
        // A group that has walked into a stale cell makes it one in use, but no less stale.
        return stale.containsKey(address) || (differs(address) && !isInUse(cell));
    }

    /** A cell is needed. */
    public void hurry(CellAddress address) {
        if (differs(address)) {
            markStale(address);
            urgent.add(address);
        }
    }

    @Override
    public void reviewed(Cell cell) {}

    @Override
    public void appended(Cell cell, LogEntry entry) {
        if (travels.test(cell.layer().name)) {
            taint(CellAddress.of(cell));
        }
    }

    @Override
    public void resetting(Layer layer) {
        cells.keySet().stream().filter(cell -> cell.layer().equals(layer.name)).forEach(this::markStale);
    }

    /** Releases the layers that travel, and makes them as the world file has them. It waits for the store. */
    void restart(Predicate<String> which) {
        travels = which;
        batch.clear();
        tainted.addAll(content.overlays()
                .cells(
                        layer -> Squares.ALL,
                        cell -> which.test(cell.layer().name)
                                && (cell.isChanged() || cell.standing().count() > 0)));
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

    /** Returns what was known of the cell until now. Null is as in the world file. */
    @Nullable
    Overlay set(CellAddress address, @Nullable Overlay overlay) {
        Overlay before = overlay == null ? cells.remove(address) : cells.put(address, overlay);
        if (overlay != null && overlay.isGenerated()) {
            unmade.remove(address);
        } else if (before != null && before.isGenerated()) {
            unmade.add(address);
        }
        return before;
    }

    void markStale(CellAddress address) {
        stale.putIfAbsent(address, clock.getAsDouble());
    }

    /** The rule asks for no cell that is empty, so one that is near and gets its first group cannot wait to be asked for. */
    void markStaleNear(CellAddress address) {
        markStale(address);
        Cell cell = content.overlays().find(address);
        if (cell == null || cell.groups() == 0) {
            urgent.add(address);
        }
    }

    void taint(CellAddress address) {
        tainted.add(address);
    }

    boolean isStale(CellAddress address) {
        return stale.containsKey(address);
    }

    boolean isLoading(CellAddress address) {
        Cell cell = content.overlays().find(address);
        return cell != null && cell.isWanted() && !cell.isWhole();
    }

    boolean isReading() {
        return !batch.isEmpty();
    }

    boolean isRead() {
        return batch.stream().allMatch(Rewrite::isReady);
    }

    /** Has the worker read the cells whose turn it is. */
    void beginRewrites() {
        if (!unmade.isEmpty()) {
            unmade.stream()
                    .map(content.overlays()::find)
                    .filter(Objects::nonNull)
                    .filter(StaleCells::isInUse)
                    .forEach(content.mover()::releaseAll);
            unmade.clear();
        }
        double now = clock.getAsDouble();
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
            double waited = now - cell.getValue();
            if (waited >= 0
                    && (urgent.contains(address)
                            || isReached(address)
                            || isInUse(content.overlays().find(address))
                            || (waited >= IDLE_SECONDS && idle++ < MOST_IDLE_REWRITES))) {
                batch.add(content.overlays().rewrite(address, wanted(address)));
            }
        }
    }

    /** It runs no hook. */
    Rewritten finishRewrites() {
        Rewritten all = new Rewritten(new Long2ObjectLinkedOpenHashMap<>(), new ArrayList<>());
        List<Rewrite> rewrites = List.copyOf(batch);
        batch.clear();
        for (Rewrite rewrite : rewrites) {
            CellAddress address = rewrite.address();
            stale.remove(address);
            doubted.remove(address);
            try {
                Rewrite.Result result = rewrite.finish();
                result.mismatches().forEach(each -> note(address, each, all.mismatches));
                boolean isNeeded =
                        urgent.remove(address) || isInUse(content.overlays().find(address));
                if (!result.mismatches().isEmpty()) {
                    (isNeeded ? tainted : doubted).add(address);
                }
                all.landing.addAll(result.landing());
                content.manifest().noteAccessChanged();
            } catch (StoreException e) {
                Log.warn("the server's changes to cell " + address.key()
                        + " cannot be taken in, and will be tried again: " + e.getMessage());
                stale.put(address, clock.getAsDouble() + RETRY_SECONDS);
            }
        }
        return all;
    }

    /** A square that has nothing in the client's store is no cell yet, so nothing asks for it when a source reaches it. */
    private boolean isReached(CellAddress address) {
        Layer layer = content.manifest().layer(address.layer(), address.storey());
        return content.overlays().find(address) == null
                && content.manifest().outlooks.latest().demand(layer.name).aim(layer.place(address.key()), Aim.RELEASED)
                        != Aim.RELEASED;
    }

    private boolean differs(CellAddress address) {
        return stale.containsKey(address) || tainted.contains(address) || doubted.contains(address);
    }

    /** A root that has changed cells is at odds with both. */
    private static void note(CellAddress address, Rewrite.Mismatch found, Long2ObjectMap<Mismatch> mismatches) {
        Mismatch other = mismatches.get(found.root());
        LogEntry before = other != null && other.before != null ? other.before : found.before();
        mismatches.put(
                found.root(),
                other != null && found.after() == null
                        ? new Mismatch(other.cell, before, other.after)
                        : new Mismatch(address, before, found.after()));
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
}
