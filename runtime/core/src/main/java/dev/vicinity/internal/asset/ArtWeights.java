package dev.vicinity.internal.asset;

import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtCache;
import java.util.Collection;
import java.util.Map;

/** Weighs loaded art as a world that is drawn holds it, whether this one is drawn or not. For one thread. */
public final class ArtWeights {
    private final ArtCache cache;
    private final Drawing drawing;

    private ArtSet inUse = new ArtSet();
    private long weighedAt = -1;

    public ArtWeights(Assets assets) {
        cache = assets.cache;
        drawing = assets.drawing;
    }

    /** What stands needs. The caller does not change it. */
    public ArtSet inUse() {
        long revision = cache.revision();
        if (revision != weighedAt) {
            inUse = asDrawn(cache.weightsInUse(), drawing.undecoded());
            weighedAt = revision;
        }
        return inUse;
    }

    /** The art of some looks or materials, which are held. */
    public ArtSet of(Collection<LookArt> looks) {
        return asDrawn(cache.weights(looks.stream().map(look -> look.art).toList()), looks);
    }

    /** Only the looks' own images are decoded, and not those of a model whose material they replace. */
    private static ArtSet asDrawn(Map<Art.Key, Long> loaded, Collection<LookArt> looks) {
        ArtSet set = new ArtSet();
        loaded.forEach(set::put);
        for (LookArt look : looks) {
            look.images.forEach(image -> set.put(image.art.key(), ArtCache.OVERHEAD_BYTES + image.decodedBytes()));
        }
        return set;
    }
}
