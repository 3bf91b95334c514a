package dev.vicinity.network.internal.wire;

import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.overlay.CellAddress;
import java.util.LinkedHashSet;
import java.util.Set;
import org.joml.Vector3dc;

/**
 * How a world is cut into shards. A cell lies in the shard of its least corner. Any thread may ask.
 *
 * @param size cells along a side; 0 if the whole world is the one shard 0:0
 */
public record ShardGrid(int size, Lattice grid, Rulebook rules) {
    public static final CellKey ONLY = new CellKey(0, 0);

    public CellKey of(CellAddress cell) {
        return of(cell.layer(), cell.key());
    }

    public CellKey of(String layer, CellKey cell) {
        int level = rules.layer(layer).cut().level();
        return size == 0 ? ONLY : new CellKey(index(cell.x(), level), index(cell.z(), level));
    }

    public CellKey at(double x, double z) {
        CellKey cell = grid.square(x, z);
        return size == 0 ? ONLY : new CellKey(index(cell.x(), 0), index(cell.z(), 0));
    }

    /** The shards that some cells of a layer lie in. */
    public Squares covering(String layer, Squares cells) {
        CellKey min = of(layer, new CellKey(cells.minX(), cells.minZ()));
        CellKey max = of(layer, new CellKey(cells.maxX(), cells.maxZ()));
        return new Squares(min.x(), min.z(), max.x(), max.z());
    }

    /** At least the shards within a radius of a place. */
    public Set<CellKey> around(double x, double z, double radius) {
        Set<CellKey> shards = new LinkedHashSet<>();
        for (double repeatX : grid.torus().repeatsOfX(x)) {
            for (double repeatZ : grid.torus().repeatsOfZ(z)) {
                Squares cells = Squares.around(grid, repeatX, repeatZ, radius);
                new Squares(
                                index(cells.minX(), 0),
                                index(cells.minZ(), 0),
                                index(cells.maxX(), 0),
                                index(cells.maxZ(), 0))
                        .forEach(shard -> {
                            if (isOnMap(shard)) {
                                shards.add(shard);
                            }
                        });
            }
        }
        return shards;
    }

    public boolean isOnMap(CellKey shard) {
        return grid.has(new CellKey(first(shard.x(), 0), first(shard.z(), 0)));
    }

    /** The cells of a layer that lie in a shard. There may be none. */
    public Squares cellsIn(CellKey shard, String layer) {
        int level = rules.layer(layer).cut().level();
        return new Squares(
                first(shard.x(), level),
                first(shard.z(), level),
                first(shard.x() + 1L, level) - 1,
                first(shard.z() + 1L, level) - 1);
    }

    /** Metres from a place to the nearest point of a shard; 0 inside it. */
    public double distance(CellKey shard, double x, double z) {
        Lattice shards = grid.on(Torus.NONE).withSize(grid.size() * size);
        Torus torus = grid.torus();
        return shards.distance(
                shard, x + torus.shiftX(x, shards.middleX(shard)), z + torus.shiftZ(z, shards.middleZ(shard)));
    }

    /** For how long a point that moves in a straight line stays in the shard of a cell. */
    public double secondsUntilBorder(String layer, CellKey cell, Vector3dc from, Vector3dc velocity) {
        CellKey under = grid.square(from.x(), from.z());
        int level = rules.layer(layer).cut().level();
        return of(layer, cell).equals(of(layer, new CellKey(under.x() >> level, under.z() >> level)))
                ? grid.on(Torus.NONE).withSize(grid.size() * size).secondsInCell(from, velocity)
                : 0;
    }

    private int index(int cell, int level) {
        return clamp(Math.floorDiv((long) cell << level, size));
    }

    private int first(long shard, int level) {
        return clamp(-Math.floorDiv(-shard * size, 1L << level));
    }

    private static int clamp(long index) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, index));
    }
}
