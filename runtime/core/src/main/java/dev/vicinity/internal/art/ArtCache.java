package dev.vicinity.internal.art;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** All the art of one world: what is held, and what waits in case it is needed again. Safe on any thread. */
public final class ArtCache {
    public static final long DEFAULT_CAPACITY = 64_000_000;

    /** A smaller allocation fits the reserve, and is not worth a look at the limit. */
    private static final int LARGE_BYTES = 64 << 10;

    /** What the books and the objects of any piece of art weigh, so that the smallest cannot pile up. */
    public static final int OVERHEAD_BYTES = 512;

    /** One piece of art, for reports and checks. {@code used} is whether something that stands needs it. */
    public record Entry(Art.Key key, long bytes, boolean held, boolean used) {}

    public final ArtLimit limit = new ArtLimit(this);

    final Allocator allocator = new Allocator();

    private final Disposal disposal;
    private final Map<Art.Key, Art> loaded = new HashMap<>();

    /** Longest unheld first. Art is let go before what it needs, and so always comes before that. */
    private final Set<Art> unheld = new LinkedHashSet<>();

    private final Set<Art> used = new LinkedHashSet<>();
    private long capacity = DEFAULT_CAPACITY;
    private long bytes;
    private long directBytes;

    /** Whether those are {@code LARGE_BYTES} or more, for a step to read without the lock. */
    private volatile boolean holdsMuch;

    private long unheldBytes;
    private long models;
    private long usesEnded;
    private long revision;
    private volatile boolean closed;

    /** Large buffers are freed on {@code background}. */
    public ArtCache(Executor background) {
        this.disposal = new Disposal(background);
    }

    public Lease lease() {
        return new Lease(this, null, false);
    }

    /** A lease whose work is broken off with {@link ArtRefused} where it would pass the memory limit. */
    public Lease refusableLease() {
        return new Lease(this, null, true);
    }

    public synchronized long capacity() {
        return capacity;
    }

    public synchronized void setCapacity(long newCapacity) {
        capacity = newCapacity;
        trim();
    }

    public synchronized long bytes() {
        return bytes;
    }

    public synchronized long models() {
        return models;
    }

    /** Counts the times that art has lost its last user, after each of which there may be room for more. */
    public synchronized long usesEnded() {
        return usesEnded;
    }

    public synchronized List<Entry> entries() {
        Set<Art> needed = new LinkedHashSet<>();
        used.forEach(art -> withDependencies(art, needed));
        return loaded.values().stream()
                .filter(art -> art.value != null)
                .map(art -> new Entry(art.key, art.countedBytes, art.holds > 0, needed.contains(art)))
                .toList();
    }

    /** Changes whenever what {@link #weightsInUse} gives may have. */
    public synchronized long revision() {
        return revision;
    }

    /** The bytes of each piece of art that something standing needs. */
    public synchronized Map<Art.Key, Long> weightsInUse() {
        return weights(used);
    }

    /** The bytes of some art that is held, and of each piece that it needs. */
    public synchronized Map<Art.Key, Long> weights(Collection<Art> arts) {
        Set<Art> needed = new LinkedHashSet<>();
        arts.forEach(art -> withDependencies(art, needed));
        Map<Art.Key, Long> weights = new HashMap<>();
        needed.forEach(art -> weights.put(art.key, art.countedBytes));
        return weights;
    }

    /** Drops all that nothing holds. Returns whether there was any. */
    public synchronized boolean clear() {
        boolean any = !unheld.isEmpty();
        trim(0);
        return any;
    }

    /** Gives back the reserve of direct memory as far as the cache can, once terrain or instances have grown into it. */
    public void keepReserve() {
        if (!holdsMuch) {
            return;
        }
        synchronized (this) {
            if (unheld.isEmpty() || disposal.isPending()) {
                return;
            }
        }
        giveWay(0);
    }

    /**
     * Whether something other than art, which has {@code taken} direct memory already, may have more. The cache gives way
     * to it, and it may use half of the reserve.
     */
    public boolean hasRoomBeside(long wanted, long taken) {
        synchronized (this) {
            if (directBytes < LARGE_BYTES && !disposal.isPending()) {
                return true;
            }
        }
        if (DirectLimit.room() < wanted) {
            disposal.freeAll();
            giveWay(wanted);
        }
        synchronized (this) {
            return directBytes + taken + wanted <= DirectLimit.BYTES - DirectLimit.RESERVE / 2;
        }
    }

    /** On the frame thread: has the renderer delete its copies of what was dropped. */
    public void disposeDropped() {
        disposal.deleteFromTheCard();
    }

    /** Has the loads that are under way end at their next step. */
    public synchronized void stopLoading() {
        closed = true;
    }

    /** On the frame thread, once nothing draws the art and the loads have ended. */
    public void close() {
        synchronized (this) {
            closed = true;
            unheld.clear();
            unheldBytes = 0;
            if (loaded.values().stream().allMatch(art -> art.value != null)) {
                List.copyOf(loaded.values()).forEach(this::drop);
            }
            used.clear();
        }
        allocator.close();
        disposal.freeAll();
        disposeDropped();
    }

    boolean isClosed() {
        return closed;
    }

    Object get(Art.Key key, Lease lease, Function<ArtLoad, ?> loader) {
        Art art;
        synchronized (this) {
            for (art = loaded.get(key); art != null && art.value == null; art = loaded.get(key)) {
                lease.beforeWaiting();
                awaitALoad();
            }
            if (art != null) {
                if (lease.add(art)) {
                    hold(art);
                }
                return requireNonNull(art.value);
            }
            art = new Art(this, key);
            loaded.put(key, art);
        }
        return load(art, lease, loader);
    }

    <T> T grow(Art art, Lease lease, Function<ArtLoad, T> loader) {
        return withRoom(() -> fill(art, lease, loader, value -> revision++));
    }

    synchronized void use(Art art) {
        if (used.add(art)) {
            revision++;
            hold(art);
        }
    }

    synchronized void endUse(Art art) {
        usesEnded++;
        revision++;
        used.remove(art);
        release(List.of(art));
    }

    synchronized void release(List<Art> arts) {
        if (!closed) {
            arts.forEach(this::letGo);
            trim();
        }
    }

    synchronized void lend(Art art) {
        if (!art.lent) {
            art.lent = true;
            art.dependencies.forEach(this::lend);
        }
    }

    /**
     * Empties the cache as far as an allocation needs, since at its limit the JVM would ask for a collection.
     * {@code uncounted} is what the same load has taken already.
     */
    void makeRoom(long wanted, long uncounted) {
        disposal.freeAll();
        if (wanted + uncounted < LARGE_BYTES) {
            return;
        }
        giveWay(wanted);
        if (DirectLimit.room() < wanted) {
            synchronized (this) {
                if (directBytes + uncounted + wanted > DirectLimit.BYTES - DirectLimit.RESERVE) {
                    throw new OutOfMemoryError("Java's direct memory is full of art");
                }
            }
            // The rest is not ours, and may be garbage. The JVM finds out when it is asked for the memory.
            NativeMemory.free(
                    ByteBuffer.allocateDirect((int) Math.min(wanted + DirectLimit.RESERVE, Integer.MAX_VALUE)));
        }
    }

    private void giveWay(long wanted) {
        while (DirectLimit.room() < wanted && dropOldest()) {
            disposal.freeAll();
        }
    }

    private Object load(Art art, Lease lease, Function<ArtLoad, ?> loader) {
        try {
            return withRoom(() -> attempt(art, lease, loader));
        } finally {
            synchronized (this) {
                if (art.value == null) {
                    loaded.remove(art.key);
                }
                notifyAll();
            }
        }
    }

    private Object attempt(Art art, Lease lease, Function<ArtLoad, ?> loader) {
        try (Lease needs = lease.nested()) {
            return fill(art, needs, loader, value -> {
                art.value = value;
                art.dependencies = needs.takeHeld();
                art.weight.needs =
                        art.dependencies.stream().map(each -> each.weight).toList();
                art.unweighed = needs.isUnweighed() || art.dependencies.stream().anyMatch(each -> each.unweighed);
                art.holds = 1;
                lease.add(art);
                models += art.key.kind() == Art.Kind.MODEL ? 1 : 0;
            });
        }
    }

    /** Runs a loader, and enters its memory in the books, under the same lock as {@code finish}. */
    private <T> T fill(Art art, Lease needs, Function<ArtLoad, T> loader, Consumer<T> finish) {
        OwnedMemory memory = new OwnedMemory();
        ArtLoad load = new ArtLoad(this, art, needs, memory);
        try {
            T value = loader.apply(load);
            makeRoom(0, memory.directBytes());
            synchronized (this) {
                limit.claim(load, memory.bytes() + (art.value == null ? OVERHEAD_BYTES : 0));
                limit.endClaim(load);
                memory.moveTo(art.memory);
                art.weight.bytes = art.memory.bytes() + OVERHEAD_BYTES;
                count(art, art.memory.bytes() + OVERHEAD_BYTES, art.memory.directBytes());
                finish.accept(value);
            }
            return value;
        } finally {
            limit.endClaim(load);
            // What is left is of a load that failed, which the renderer has never seen.
            memory.detach();
            memory.freeAllocations();
        }
    }

    /** Tries once more with an empty cache, for what allocates without asking, as jME's loaders and the heap do. */
    private <T> T withRoom(Supplier<T> work) {
        try {
            return work.get();
        } catch (OutOfMemoryError e) {
            if (!clear()) {
                throw e;
            }
            disposal.freeAll();
            return work.get();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its caller has the loop.
    private void awaitALoad() {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for art");
        }
    }

    private void hold(Art art) {
        if (art.holds++ == 0 && !closed) {
            if (!unheld.remove(art)) {
                throw new IllegalStateException("freed art is used again: " + art.key);
            }
            unheldBytes -= art.countedBytes;
            art.dependencies.forEach(this::hold);
        }
    }

    private void letGo(Art art) {
        if (--art.holds == 0) {
            if (art.unweighed) {
                drop(art);
            } else {
                unheld.add(art);
                unheldBytes += art.countedBytes;
            }
            art.dependencies.forEach(this::letGo);
        }
    }

    /** Under the lock, as are the three below. */
    void trim() {
        trim(Math.min(capacity, limit.cacheRoom()));
    }

    long heldBytes() {
        return bytes - unheldBytes;
    }

    long heldBytes(Art.Key key) {
        Art art = loaded.get(key);
        return art == null || art.holds == 0 ? 0 : art.countedBytes;
    }

    List<Weight> heldWeights(boolean onlyUsed) {
        return (onlyUsed ? used : loaded.values())
                .stream().filter(art -> art.holds > 0).map(art -> art.weight).toList();
    }

    private void trim(long most) {
        while (unheldBytes > most) {
            dropOldest();
        }
    }

    private synchronized boolean dropOldest() {
        if (unheld.isEmpty()) {
            return false;
        }
        Art oldest = unheld.iterator().next();
        unheld.remove(oldest);
        unheldBytes -= oldest.countedBytes;
        drop(oldest);
        return true;
    }

    private void drop(Art art) {
        loaded.remove(art.key);
        models -= art.key.kind() == Art.Kind.MODEL ? 1 : 0;
        count(art, 0, 0);
        if (!art.lent) {
            disposal.add(art.memory, !closed && art.memory.directBytes() >= LARGE_BYTES);
        }
        art.onFree.forEach(Runnable::run);
    }

    private void count(Art art, long newBytes, long newDirectBytes) {
        bytes += newBytes - art.countedBytes;
        directBytes += newDirectBytes - art.countedDirectBytes;
        holdsMuch = directBytes >= LARGE_BYTES;
        art.countedBytes = newBytes;
        art.countedDirectBytes = newDirectBytes;
    }

    private static void withDependencies(Art art, Set<Art> found) {
        if (found.add(art)) {
            art.dependencies.forEach(each -> withDependencies(each, found));
        }
    }
}
