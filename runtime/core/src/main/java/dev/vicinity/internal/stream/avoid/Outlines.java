package dev.vicinity.internal.stream.avoid;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import java.util.List;
import org.joml.Vector3d;

/** The outlines of a cell or of a group, and the box round them. Boxes here are flat, at a height of 0. */
record Outlines(List<Outline> all, Box bounds) {
    static Outlines of(List<Outline> all) {
        Box bounds = new Box();
        all.forEach(each -> bounds.enclose(each.x(), 0, each.z(), each.halfX(), 0, each.halfZ()));
        return new Outlines(all, bounds);
    }

    static Box square(Lattice lattice, CellKey key, double margin) {
        CellEvent.Square square = lattice.bounds(key, margin);
        return Box.between(square.minX(), 0, square.minZ(), square.maxX(), 0, square.maxZ());
    }

    /** At least as many as {@link Lattice#squaresOver(Box, double)} would give with no margin. */
    static double countSquares(Lattice lattice, Box area) {
        Vector3d size = area.size();
        return (size.x / lattice.size() + 2) * (size.z / lattice.size() + 2);
    }

    /** Adds those that reach over an area, from across the seam of a map that wraps too. */
    void addOver(Box area, Torus torus, List<Outline> found) {
        if (!all.isEmpty() && torus.meets(bounds, area)) {
            for (Vector3d shift : torus.shiftsOnto(bounds, area)) {
                Box unshifted = area.moved(new Vector3d(shift).negate());
                all.stream().filter(each -> each.meets(unshifted)).forEach(each -> found.add(each.moved(shift)));
            }
        }
    }
}
