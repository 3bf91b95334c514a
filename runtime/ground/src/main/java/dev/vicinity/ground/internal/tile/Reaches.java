package dev.vicinity.ground.internal.tile;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import java.util.List;
import java.util.function.UnaryOperator;

/** The sources' reaches, measured from a landscape's first sample, so that its tiles are the cells of a grid. */
final class Reaches {
    static final Reaches NONE = new Reaches(List.of());

    /** Is shown a square that a source may hold, and their distance. */
    interface Visitor {
        void visit(CellKey square, Band band, double distance);
    }

    private final List<Reach> all;

    private Reaches(List<Reach> all) {
        this.all = all;
    }

    static Reaches over(Landscape landscape, List<Reach> inWorld, UnaryOperator<Band> limit) {
        return new Reaches(inWorld.stream()
                .map(reach -> new Reach(
                        reach.x() - landscape.originX,
                        reach.z() - landscape.originZ,
                        reach.halfX(),
                        reach.halfZ(),
                        limit.apply(reach.content()),
                        reach.far()))
                .toList());
    }

    /** Visits every square within a source's outer radius, and some beyond it. */
    void sweep(double side, Visitor visitor) {
        Lattice tiles = Lattice.of(side);
        for (Reach reach : all) {
            double radius = reach.extent(false) + side / 64;
            CellKey min = tiles.square(reach.x() - radius, reach.z() - radius);
            CellKey max = tiles.square(reach.x() + radius, reach.z() + radius);
            for (long x = min.x(); x <= max.x(); x++) {
                for (long z = min.z(); z <= max.z(); z++) {
                    CellKey square = new CellKey((int) x, (int) z);
                    visitor.visit(square, reach.content(), reach.distanceTo(square, tiles));
                }
            }
        }
    }

    /** From a piece to the nearest source. */
    double distanceTo(Piece<?> piece) {
        Lattice tiles = Lattice.of(piece.side);
        double nearest = Double.POSITIVE_INFINITY;
        for (Reach reach : all) {
            nearest = Math.min(nearest, reach.distanceTo(piece.key, tiles));
        }
        return nearest;
    }

    double widest() {
        return all.stream().mapToDouble(reach -> reach.content().outer()).max().orElse(0);
    }
}
