package dev.vicinity.inspector.internal.map;

import dev.vicinity.info.Config;

/** Where the cells of the world, or of one layer, lie. */
public record CellSquares(double size, Config.GridOrigin origin) {
    public static CellSquares of(Config config, int level) {
        return new CellSquares(Math.scalb(config.cellSize(), level), config.gridOrigin());
    }

    public long column(double x) {
        return (long) Math.floor((x - origin.x()) / size);
    }

    public long row(double z) {
        return (long) Math.floor((z - origin.z()) / size);
    }

    public double edgeX(long column) {
        return origin.x() + (double) column * size;
    }

    public double edgeZ(long row) {
        return origin.z() + (double) row * size;
    }
}
