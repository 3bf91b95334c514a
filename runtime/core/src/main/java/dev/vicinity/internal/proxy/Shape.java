package dev.vicinity.internal.proxy;

import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A model as flat facets on a grid around its middle, perhaps simplified. It never changes. */
final class Shape {
    /** The length of the model's longest side. */
    static final int GRID = 4096;

    /** The same for all that was simplified from one model. */
    final int kind;

    /** How far it may be from its model, in steps of the grid. */
    final int error;

    final List<Facet> facets;

    /** The box around it. */
    final Vector3dc least;

    final Vector3dc size;

    private final int hash;

    Shape(int kind, int error, List<Facet> facets) {
        this.kind = kind;
        this.error = error;
        this.facets = facets;
        Vector3d min = new Vector3d(GRID);
        Vector3d max = new Vector3d(-GRID);
        int digest = 0;
        for (Facet facet : facets) {
            for (Corner corner : facet.corners()) {
                min.min(corner.vector());
                max.max(corner.vector());
                digest = ((digest * 31 + corner.x()) * 31 + corner.y()) * 31 + corner.z();
            }
            digest = digest * 31 + facet.colour();
        }
        this.least = min;
        this.size = max.sub(min).max(new Vector3d());
        this.hash = digest;
    }

    static Shape ofModel(List<Facet> facets) {
        return new Shape(new Shape(0, 0, facets).hash, 0, facets);
    }

    List<Corner> corners() {
        return facets.stream()
                .flatMap(facet -> facet.corners().stream())
                .distinct()
                .toList();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this
                || (other instanceof Shape that
                        && hash == that.hash
                        && kind == that.kind
                        && error == that.error
                        && facets.equals(that.facets));
    }

    @Override
    public int hashCode() {
        return hash + error;
    }
}
