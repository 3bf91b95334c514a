package dev.vicinity.internal.proxy;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that merged proxies need of a model, in some tens of kilobytes however heavy that is. It never changes. */
public final class Reduction {
    public static final Reduction NOTHING = new Reduction(null, null, false);

    final @Nullable Piece solid;
    final @Nullable Foliage foliage;

    private final boolean lacksArt;

    private Reduction(@Nullable Piece solid, @Nullable Foliage foliage, boolean lacksArt) {
        this.solid = solid;
        this.foliage = foliage;
        this.lacksArt = lacksArt;
    }

    public static Reduction of(List<? extends Sheet> sheets) {
        Portion solid = new Portion();
        Portion cutOut = new Portion();
        Portion.divide(sheets, solid, cutOut);
        return new Reduction(
                solid.isEmpty() ? null : new Piece(Solid.of(solid), solid.place(), Blend.WHITE),
                cutOut.isEmpty() ? null : Foliage.of(cutOut),
                false);
    }

    /** The same, of a model for which a placeholder stands in, in whole or in part. */
    public Reduction lackingArt() {
        return new Reduction(solid, foliage, true);
    }

    public boolean lacksArt() {
        return lacksArt;
    }

    int bytes() {
        return 256 + (solid == null ? 0 : solid.shape().bytes()) + (foliage == null ? 0 : foliage.bytes());
    }
}
