package dev.vicinity.internal.asset;

import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.Lease;
import java.util.List;

/** What keeps a look or a material loaded, and the images that drawing it takes. */
public final class LookArt {
    final Art art;
    final List<SharedImage> images;

    LookArt(Art art, List<SharedImage> images) {
        this.art = art;
        this.images = images;
    }

    boolean isDecoded() {
        return images.stream().allMatch(SharedImage::isDecoded);
    }

    void decode(Lease lease) {
        for (int i = 0; i < images.size(); i++) {
            images.get(i).decode(lease);
        }
    }
}
