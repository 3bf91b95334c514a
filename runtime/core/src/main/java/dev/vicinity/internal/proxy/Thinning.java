package dev.vicinity.internal.proxy;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lets one piece stand for its small neighbours of the same model, grown to cover as much ground as they all did. */
final class Thinning {
    /** In grains. A little overlap keeps a closed canopy closed. */
    private static final double WIDEST = 1.5;

    /** The pieces of one model in one box. It is its own key, by the model and the box. */
    private static final class Patch {
        private final int kind;
        private final long x;
        private final long y;
        private final long z;
        private final Piece first;

        /** Null while it has only the first. */
        private @Nullable List<Piece> all;

        Patch(Piece first, double grain) {
            this.first = first;
            kind = first.shape().kind;
            x = Double.doubleToLongBits(Math.floor(first.place().m30() / grain));
            y = Double.doubleToLongBits(Math.floor(first.place().m31() / (4 * grain)));
            z = Double.doubleToLongBits(Math.floor(first.place().m32() / grain));
        }

        void add(Piece piece) {
            if (all == null) {
                all = new ArrayList<>();
                all.add(first);
            }
            all.add(piece);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Patch that && kind == that.kind && x == that.x && y == that.y && z == that.z;
        }

        @Override
        public int hashCode() {
            return (int) HashCommon.mix(HashCommon.mix(HashCommon.mix(x + kind) + y) + z);
        }
    }

    private Thinning() {}

    /** Leaves one piece of each model in each box of the grain's size, apart from those that are wider than it. */
    static List<Piece> of(List<Piece> pieces, double grain) {
        List<Piece> kept = new ArrayList<>(pieces.size());
        List<Patch> inOrder = new ArrayList<>();
        Map<Patch, Patch> patches = new HashMap<>(2 * pieces.size());
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            if (piece.width() >= grain) {
                kept.add(piece);
                continue;
            }
            Patch own = new Patch(piece, grain);
            Patch known = patches.putIfAbsent(own, own);
            if (known == null) {
                inOrder.add(own);
            } else {
                known.add(piece);
            }
        }
        for (int i = 0; i < inOrder.size(); i++) {
            Patch patch = inOrder.get(i);
            kept.add(patch.all == null ? patch.first : oneFor(patch.all, grain));
        }
        return kept;
    }

    private static Piece oneFor(List<Piece> patch, double grain) {
        Piece widest = patch.get(0);
        Blend tint = new Blend();
        double cover = 0;
        for (Piece piece : patch) {
            double its = piece.width() * piece.width();
            tint.add(piece.tint(), its);
            cover += its;
            widest = piece.width() > widest.width() ? piece : widest;
        }
        return cover == 0
                ? widest
                : widest.widened(
                        Math.min(Math.sqrt(cover), WIDEST * grain) / widest.width(), tint.orElse(widest.tint()));
    }
}
