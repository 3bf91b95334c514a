package dev.vicinity.internal.art;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One loaded thing. It stays while a lease, a user or other such art holds it, and then waits in the cache. */
public final class Art {
    public enum Kind {
        /** An opened model file. */
        FILE,
        /** The meshes of one model's name. */
        MODEL,
        /** A model with its materials. */
        LOOK,
        MATERIAL,
        TEXTURE,
        SOUND,
        /** A collision shape. */
        SHAPE
    }

    /**
     * What makes two requests the same.
     *
     * @param file that under which it is counted in reports
     */
    public record Key(Kind kind, String file, Object identity) {}

    final Key key;
    final Weight weight;
    final OwnedMemory memory = new OwnedMemory();
    final List<Runnable> onFree = new ArrayList<>(0);

    // The cache's lock guards these.
    List<Art> dependencies = List.of();

    /** Null while it is being loaded. */
    @Nullable
    Object value;

    int holds;
    long countedBytes;
    long countedDirectBytes;
    boolean lent;

    /** Whether it, or what it needs, keeps memory alive that is not counted. The cache could not bound that. */
    boolean unweighed;

    private final ArtCache cache;

    /** The frame thread's alone, so that an entity's coming and going takes no lock. They share one hold. */
    private int users;

    Art(ArtCache cache, Key key) {
        this.cache = cache;
        this.key = key;
        this.weight = new Weight(key);
    }

    public Key key() {
        return key;
    }

    /** On the frame thread, while a lease holds it. Returns whether this is its first user. */
    public boolean use() {
        if (users++ > 0) {
            return false;
        }
        cache.use(this);
        return true;
    }

    /** On the frame thread. Returns whether this was its last user. */
    public boolean endUse() {
        if (--users > 0) {
            return false;
        }
        cache.endUse(this);
        return true;
    }

    /** While a lease holds it: has it count as used until the world ends. Never for art that has users. */
    public void keep() {
        cache.use(this);
    }

    /** The game may keep it, and all that it needs, from now on. So it is left to the collector, and never freed. */
    public void lend() {
        cache.lend(this);
    }

    /** Loads more into art that is held, as when a texture is decoded. */
    public <T> T grow(Lease lease, Function<ArtLoad, T> loader) {
        return cache.grow(this, lease, loader);
    }
}
