package dev.vicinity.internal.asset;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtRefused;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.callback.Log;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Knows whether the world is drawn, and which art is in use. No texture is decoded for a world that is not drawn. */
public final class Drawing {
    final LentBlanks lentBlanks;

    private final ArtCache cache;

    /** In use since before the world was first drawn. */
    private final Set<LookArt> undecoded = ConcurrentHashMap.newKeySet();

    private volatile boolean begun;

    /** The cache's count of ended uses when memory last ran out here, or -1. */
    private long shortOfMemoryAt = -1;

    /** The limit's count of plans at the last drawing, if it kept an image from being decoded then, or -1. */
    private long refusedAt = -1;

    Drawing(ArtCache cache) {
        this.cache = cache;
        this.lentBlanks = new LentBlanks(cache);
    }

    /** On the frame thread, while a lease holds the look. It stays loaded until {@link #endUse}. */
    public void use(LookArt look) {
        if (look.art.use() && !look.isDecoded()) {
            undecoded.add(look);
        }
    }

    public void endUse(LookArt look) {
        if (look.art.endUse()) {
            undecoded.remove(look);
        }
    }

    /** The game may keep what is made from the look, which is therefore never freed. */
    public void lend(LookArt look) {
        look.art.lend();
        look.images.forEach(lentBlanks::add);
    }

    /** Call it whenever the scene is about to be drawn. From the first call on, textures are decoded with their models. */
    public void beforeDraw() {
        begun = true;
        if ((undecoded.isEmpty() && lentBlanks.isEmpty()) || shortOfMemoryAt == cache.usesEnded()) {
            return;
        }
        // Under a memory limit the far cells first get the chance to give way.
        boolean waitsInVain = refusedAt >= 0 && refusedAt != cache.limit.plans() && !cache.limit.isRoomComing();
        Supplier<Lease> leases = waitsInVain ? cache::lease : cache::refusableLease;
        try (Lease lease = leases.get()) {
            undecoded.removeIf(look -> tryToDecode(look, lease));
            lentBlanks.decodeAll(leases);
            refusedAt = undecoded.isEmpty() && lentBlanks.isEmpty() ? -1 : cache.limit.plans();
            shortOfMemoryAt = -1;
        } catch (OutOfMemoryError e) {
            if (shortOfMemoryAt < 0) {
                Log.warn("some models are drawn without their textures until there is room: "
                        + MemoryShortage.describe(cache));
            }
            shortOfMemoryAt = cache.usesEnded();
        }
    }

    /** The looks in use whose images may not all be decoded. */
    Set<LookArt> undecoded() {
        return undecoded;
    }

    /** On any thread, while a lease holds the look. It stays loaded from now on. */
    void keep(LookArt look) {
        if (!look.isDecoded()) {
            undecoded.add(look);
        }
        look.art.keep();
    }

    private static boolean tryToDecode(LookArt look, Lease lease) {
        boolean all = true;
        for (SharedImage image : look.images) {
            try {
                image.decode(lease);
            } catch (ArtRefused e) {
                all = false;
            }
        }
        return all;
    }

    void decodeIfDrawn(LookArt look, Lease lease) {
        if (begun) {
            look.decode(lease);
        }
    }
}
