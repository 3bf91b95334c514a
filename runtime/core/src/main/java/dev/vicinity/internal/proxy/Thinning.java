package dev.vicinity.internal.proxy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** Lets one piece stand for its small neighbours of the same model, grown to cover as much ground as they all did. */
final class Thinning {
    /** In grains. A little overlap keeps a closed canopy closed. */
    private static final double WIDEST = 1.5;

    private record Patch(int kind, double x, double y, double z) {}

    private Thinning() {}

    /** Leaves one piece of each model in each box of the grain's size, apart from those that are wider than it. */
    static List<Piece> of(List<Piece> pieces, double grain) {
        List<Piece> kept = new ArrayList<>();
        Map<Patch, List<Piece>> patches = new LinkedHashMap<>();
        for (Piece piece : pieces) {
            if (piece.width() >= grain) {
                kept.add(piece);
            } else {
                Vector3d box = piece.middle().div(grain, 4 * grain, grain).floor();
                patches.computeIfAbsent(new Patch(piece.shape().kind, box.x, box.y, box.z), unused -> new ArrayList<>())
                        .add(piece);
            }
        }
        patches.values().forEach(patch -> kept.add(patch.size() == 1 ? patch.get(0) : oneFor(patch, grain)));
        return kept;
    }

    private static Piece oneFor(List<Piece> patch, double grain) {
        Piece widest = Collections.max(patch, Comparator.comparingDouble(Piece::width));
        Blend tint = new Blend();
        double cover = 0;
        for (Piece piece : patch) {
            double its = piece.width() * piece.width();
            tint.add(piece.tint(), its);
            cover += its;
        }
        return cover == 0
                ? widest
                : widest.widened(
                        Math.min(Math.sqrt(cover), WIDEST * grain) / widest.width(), tint.orElse(widest.tint()));
    }
}
