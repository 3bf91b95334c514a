package dev.vicinity.internal.proxy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that merged proxies need of a model, in some tens of kilobytes however heavy that is. It never changes. */
public final class Reduction {
    public static final Reduction NOTHING = new Reduction(null, null);

    final @Nullable Piece solid;
    final @Nullable Foliage foliage;

    private Reduction(@Nullable Piece solid, @Nullable Foliage foliage) {
        this.solid = solid;
        this.foliage = foliage;
    }

    public static Reduction of(List<? extends Sheet> sheets) {
        Portion solid = new Portion();
        Portion cutOut = new Portion();
        Portion.divide(sheets, solid, cutOut);
        return new Reduction(
                solid.isEmpty() ? null : new Piece(Solid.of(solid), solid.place(), Blend.WHITE),
                cutOut.isEmpty() ? null : Foliage.of(cutOut));
    }

    int bytes() {
        return 256 + (solid == null ? 0 : solid.shape().bytes()) + (foliage == null ? 0 : foliage.bytes());
    }
}
