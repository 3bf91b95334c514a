package dev.vicinity.authoring.text;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.Config;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** How one layer of an export is cut into files. */
public final class Cells {
    /** A cell by its indices. The storey is 0 unless the layer is stacked. */
    public record Index(int x, int storey, int z) {}

    private final Lattice lattice;

    /** {@code height} is that of a storey, and 0 for a layer that is not stacked. */
    public Cells(double size, Config.GridOrigin origin, Config.Wrap wrap, double height) {
        this(new Lattice(size, origin.x(), origin.z(), height, false, new Torus(wrap.x(), wrap.z())));
    }

    private Cells(Lattice lattice) {
        this.lattice = lattice;
    }

    /** Those of a layer with a {@code level} and a {@code cellHeight}, where these are the world's. */
    public Cells ofLayer(int level, double height) {
        Lattice blocks = lattice.blocks(1 << level);
        return new Cells(new Lattice(blocks.size(), blocks.originX(), blocks.originZ(), height, false, blocks.torus()));
    }

    /** Refuses a size that does not divide a map which wraps. */
    public Cells withSize(double metres) {
        Lattice resized = lattice.withSize(Limits.positive(metres, "cellSize"));
        resized.checkPeriods("this map");
        return new Cells(resized);
    }

    /** Metres across a cell. */
    public double size() {
        return lattice.size();
    }

    /** Whether it has storeys. */
    public boolean isStacked() {
        return lattice.isStacked();
    }

    /** The cell of a place. One that is beyond all cells is refused. */
    public Index at(double x, double y, double z) {
        CellKey square = lattice.checkedSquare(x, z);
        return new Index(square.x(), lattice.storey(y), square.z());
    }

    /** The cells of storey 0 that an area overlaps. */
    public List<Index> within(CellEvent.Square area) {
        return lattice.squaresOver(area.minX(), area.minZ(), area.maxX(), area.maxZ()).stream()
                .map(square -> new Index(square.x(), 0, square.z()))
                .toList();
    }

    /** A cell's square. */
    public CellEvent.Square bounds(Index cell) {
        return lattice.bounds(new CellKey(cell.x(), cell.z()), 0);
    }

    /** Metres across the ground from a place to a cell, round the seam if that is shorter. */
    public double distance(Index cell, double x, double z) {
        CellKey square = new CellKey(cell.x(), cell.z());
        Transform near = lattice.beside(square, Transform.IDENTITY.withPosition(x, 0, z));
        return lattice.distance(square, near.x(), near.z());
    }

    /** The same place within the first period of a map that wraps. */
    public Transform wrapped(Transform place) {
        return lattice.torus().wrap(place);
    }

    /** The repeat of a place that is nearest to a viewer. */
    public Vector3d beside(Vector3dc place, Vector3dc viewer) {
        Torus map = lattice.torus();
        return place.add(map.shiftX(place.x(), viewer.x()), 0, map.shiftZ(place.z(), viewer.z()), new Vector3d());
    }

    /** Such as {@code 4:-1}. */
    public String keyOf(Index cell) {
        return lattice.text(new CellKey(cell.x(), cell.z()), cell.storey());
    }

    /** Takes a key of either form, whether or not the layer is stacked. */
    public static Index parse(String key) {
        int[] parts = Arrays.stream(key.split(":", -1))
                .mapToInt(part -> (int) Long.parseLong(part))
                .toArray();
        return new Index(parts[0], parts.length > 2 ? parts[1] : 0, parts[parts.length - 1]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Cells cells && cells.lattice.equals(lattice);
    }

    @Override
    public int hashCode() {
        return lattice.hashCode();
    }
}
