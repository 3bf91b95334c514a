package dev.vicinity.internal.proxy;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Simplifies any shape, by drawing together the corners that share a box of a coarse grid. */
final class Clusters {
    private Clusters() {}

    static List<Facet> of(Shape shape, int spacing) {
        // The outermost corner speaks for its box, so that the outline does not shrink.
        Map<Corner, Corner> speakers = new HashMap<>();
        for (Corner corner : shape.corners()) {
            speakers.merge(
                    boxOf(corner, shape, spacing),
                    corner,
                    (one, other) ->
                            other.vector().lengthSquared() > one.vector().lengthSquared() ? other : one);
        }
        Map<Facet, Blend> kept = new LinkedHashMap<>();
        for (Facet facet : shape.facets) {
            List<Corner> moved = facet.corners().stream()
                    .map(corner -> speakers.getOrDefault(boxOf(corner, shape, spacing), corner))
                    .toList();
            Facet bare = turnedToItsLeastCorner(moved.get(0), moved.get(1), moved.get(2));
            if (bare.normal().lengthSquared() > 0) {
                kept.computeIfAbsent(bare, unused -> new Blend())
                        .add(facet.colour(), facet.normal().length());
            }
        }
        return kept.entrySet().stream()
                .map(each -> new Facet(
                        each.getKey().a(),
                        each.getKey().b(),
                        each.getKey().c(),
                        each.getValue().orElse(Blend.WHITE)))
                .toList();
    }

    private static Corner boxOf(Corner corner, Shape shape, int spacing) {
        return new Corner(
                index(corner, 0, shape, spacing), index(corner, 1, shape, spacing), index(corner, 2, shape, spacing));
    }

    /** Every axis has two boxes or more, so that a pole or a slab keeps its thickness. */
    private static int index(Corner corner, int axis, Shape shape, int spacing) {
        double length = shape.size.get(axis) + 1;
        double boxes = Math.max(2, Math.ceil(shape.size.get(axis) / spacing));
        return (int) ((corner.along(axis) - shape.least.get(axis)) * boxes / length);
    }

    private static Facet turnedToItsLeastCorner(Corner a, Corner b, Corner c) {
        if (rank(a) <= Math.min(rank(b), rank(c))) {
            return new Facet(a, b, c, 0);
        }
        return rank(b) <= rank(c) ? new Facet(b, c, a, 0) : new Facet(c, a, b, 0);
    }

    private static long rank(Corner corner) {
        return ((long) corner.x() << 32) + ((long) corner.y() << 16) + corner.z();
    }
}
