package dev.vicinity.internal.art;

import java.nio.ByteBuffer;

/** What the loader of one piece of art works with. */
public final class ArtLoad {
    private final ArtCache cache;
    private final Art art;
    private final Lease needs;
    private final OwnedMemory memory;

    /** How much of the memory limit the load has taken. */
    long claimed;

    boolean refusable = true;

    ArtLoad(ArtCache cache, Art art, Lease needs, OwnedMemory memory) {
        this.cache = cache;
        this.art = art;
        this.needs = needs;
        this.memory = memory;
    }

    public Art art() {
        return art;
    }

    /** What is got through this stays loaded for as long as the art does. */
    public Lease needs() {
        return needs;
    }

    /** What is added to this is counted, and freed with the art or when its load fails. */
    public OwnedMemory memory() {
        return memory;
    }

    /** Fails, before the work is done, if that much more direct memory cannot be had. */
    public void requireRoom(long bytes) {
        ArtQueue.giveWay();
        needs.beforeSlowWork();
        if (cache.limit.bytes() > 0) {
            cache.limit.claim(this, memory.bytes() + bytes);
        }
        cache.makeRoom(bytes, memory.directBytes());
    }

    /** Zeroed direct memory of the art's own. */
    public ByteBuffer allocate(int bytes) {
        requireRoom(bytes);
        ByteBuffer buffer = cache.allocator.allocate(bytes);
        memory.add(buffer);
        return buffer;
    }

    /** For a load inside one of jME's loaders, which would take a refusal at the memory limit for damage. */
    public void neverRefuse() {
        refusable = false;
    }

    /** Run once, on whichever thread frees the art, for memory that a library holds. */
    public void onFree(Runnable action) {
        art.onFree.add(action);
    }
}
