package dev.vicinity.internal.asset;

import com.jme3.texture.Image;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtRefused;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.Pixels;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Images that the game was lent before they were decoded. It may keep one after its art has gone, and still need its texels. */
final class LentBlanks {
    private record Blank(WeakReference<Image> image, Function<Lease, SharedImage> request) {}

    private final ArtCache cache;
    private final List<Blank> blanks = new ArrayList<>();

    LentBlanks(ArtCache cache) {
        this.cache = cache;
    }

    synchronized void add(SharedImage shared) {
        if (!shared.isDecoded() && !shared.isLentBlank) {
            shared.isLentBlank = true;
            blanks.removeIf(blank -> blank.image().refersTo(null));
            blanks.add(new Blank(new WeakReference<>(shared.image), shared.request));
        }
    }

    synchronized boolean isEmpty() {
        return blanks.isEmpty();
    }

    /** Leaves those for later that the memory limit refuses. */
    void decodeAll(Supplier<Lease> leases) {
        for (Blank blank : all()) {
            try {
                decode(blank, leases);
            } catch (ArtRefused e) {
                // It stays in the list, and a smaller one may still fit.
            }
        }
    }

    /** Does nothing for an image that is not one of them. */
    void decode(Image image) {
        all().stream().filter(blank -> blank.image().refersTo(image)).forEach(blank -> decode(blank, cache::lease));
    }

    @SuppressWarnings("ReferenceEquality")
    private void decode(Blank blank, Supplier<Lease> leases) {
        Image image = blank.image().get();
        if (image != null) {
            try (Lease lease = leases.get()) {
                SharedImage loaded = blank.request().apply(lease);
                loaded.decode(lease);
                if (loaded.image != image) {
                    loaded.art.lend();
                    Pixels.fill(image, loaded.image);
                }
            }
        }
        synchronized (this) {
            blanks.remove(blank);
        }
    }

    private synchronized List<Blank> all() {
        return List.copyOf(blanks);
    }
}
