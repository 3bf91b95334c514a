package dev.vicinity.internal.art;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps art, loads under way and the bytes beside them under the memory limit. The cache gives way first, and then a
 * {@linkplain ArtCache#refusableLease refusable} load is broken off. Safe on any thread: it shares the cache's lock.
 */
public final class ArtLimit {
    private static final long PAUSE_NANOS = 200_000;

    private final ArtCache cache;
    private final Set<Lease> refused = new LinkedHashSet<>();
    private final Set<ArtLoad> claiming = new LinkedHashSet<>();

    /** The leases in {@link Lease#work}. They hold art that is not yet known to be theirs. */
    final AtomicInteger working = new AtomicInteger();

    private volatile long bytes;
    private volatile boolean roomIsComing;
    private long beside;

    private long plans;

    /** What the loads under way have claimed, and is not in the cache's books yet. */
    private long claimed;

    private volatile long revision;

    ArtLimit(ArtCache cache) {
        this.cache = cache;
    }

    /** 0 for none. */
    public long bytes() {
        return bytes;
    }

    public void setBytes(long limit) {
        synchronized (cache) {
            bytes = limit;
            if (limit == 0) {
                refused.forEach(lease -> lease.allow(false));
                refused.clear();
                roomIsComing = false;
            }
            cache.trim();
        }
    }

    /** Sets how much of the limit is taken by something other than art. */
    public void setBeside(long taken) {
        synchronized (cache) {
            beside = taken;
            cache.trim();
        }
    }

    /** Takes more of the limit for something other than art, if there is room or it is {@code forced}. */
    public boolean takeBeside(long more, boolean forced) {
        synchronized (cache) {
            boolean taken = forced || more <= room();
            if (taken) {
                setBeside(beside + more);
            }
            return taken;
        }
    }

    /** What could be loaded now, were the cache emptied. Negative past the limit. */
    public long room() {
        synchronized (cache) {
            return bytes - beside - claimed - cache.heldBytes();
        }
    }

    /** Whether something is on its way out, so that a load that has been refused does well to wait. */
    public boolean isRoomComing() {
        return roomIsComing;
    }

    /** On the frame thread, at the end of each plan of which cells have room. */
    public void notePlan(boolean isRoomComing) {
        roomIsComing = isRoomComing;
        plans++;
    }

    /** On the frame thread. Until this count has changed, no cell has been asked to give way to a load that was refused. */
    public long plans() {
        return plans;
    }

    /** Changes whenever a load has been refused, or has ended. */
    public long revision() {
        return revision;
    }

    /** The open leases that wait to be {@linkplain Lease#allow allowed} to go on, oldest first. */
    public List<Lease> refused() {
        synchronized (cache) {
            refused.removeIf(lease -> !lease.isRefused());
            return List.copyOf(refused);
        }
    }

    /** The room that a refused lease needs to get past the point at which it was refused. */
    public long shortfall(Lease lease) {
        synchronized (cache) {
            return lease.wanted().entrySet().stream()
                    .mapToLong(piece -> Math.max(0, piece.getValue() - cache.heldBytes(piece.getKey())))
                    .sum();
        }
    }

    /** The weight of each piece that is held. While loads run, only of those that are in use. */
    public Map<Art.Key, Long> held() {
        synchronized (cache) {
            return Weight.byKey(cache.heldWeights(isLoading()));
        }
    }

    public boolean isLoading() {
        return working.get() > 0;
    }

    /** Returns once no thread is loading art through a lease. Not for a thread that is. */
    public void awaitLoads() {
        while (isLoading()) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    /** The most that may wait in the cache. */
    long cacheRoom() {
        return bytes == 0 ? Long.MAX_VALUE : Math.max(0, room());
    }

    /** Has a load's claim grow to {@code total}, or throws {@link ArtRefused}. */
    void claim(ArtLoad load, long total) {
        synchronized (cache) {
            long more = total - load.claimed;
            if (bytes == 0 || more <= 0) {
                return;
            }
            Lease asker = load.needs().root();
            if (load.refusable && asker.isRefusable() && more > room()) {
                // The loads that this one is part of claim their room again when the work is run again.
                List<Weight> unfinished = new ArrayList<>(List.of(weigh(load, total)));
                claiming.stream()
                        .filter(other -> other.needs().root().equals(asker))
                        .forEach(other -> unfinished.add(weigh(other, other.claimed)));
                load.needs().refuse(unfinished);
                refused.add(asker);
                revision++;
                throw new ArtRefused();
            }
            load.claimed = total;
            claiming.add(load);
            claimed += more;
            cache.trim();
        }
    }

    private static Weight weigh(ArtLoad load, long claim) {
        Art art = load.art();
        art.weight.bytes = Math.max(art.weight.bytes, art.countedBytes + claim);
        return art.weight;
    }

    /** The load has failed, or its memory is in the books now. */
    void endClaim(ArtLoad load) {
        if (load.claimed > 0) {
            synchronized (cache) {
                claimed -= load.claimed;
                load.claimed = 0;
                claiming.remove(load);
                revision++;
            }
        }
    }

    void endWork() {
        working.decrementAndGet();
        if (bytes > 0) {
            synchronized (cache) {
                revision++;
            }
        }
    }
}
