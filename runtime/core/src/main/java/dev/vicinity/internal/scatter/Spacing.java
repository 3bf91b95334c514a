package dev.vicinity.internal.scatter;

import dev.vicinity.internal.generate.GeneratedIds;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.Limits;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Places that keep a least distance, on a plane with no end or a map that wraps. The plane is cut into tiles of its own. Each tile
 * has a share of the places, and a row of tries at random moments. A try succeeds if its tile still has room and no earlier success
 * is too near. That depends only on earlier tries nearby, so any part can be worked out alone, and in any order.
 */
final class Spacing {
    interface Visitor {
        void place(double x, double z);
    }

    /** A smaller share would show the tiles, as rows. */
    private static final double LEAST_SHARE = 2;

    private static final int TRIES_FOR_A_PLACE = 12;
    private static final int MOST_TILES_KEPT = 8192;

    /** The tiles along x or z. {@code count} is 0 unless the map wraps. */
    private record Axis(double start, double side, long count) {
        static Axis of(double start, double period, double least) {
            long count = period == 0 ? 0 : Math.max(1, (long) (period / least));
            return new Axis(start, count == 0 ? least : period / count, count);
        }

        long tile(double coordinate) {
            return (long) Math.floor((coordinate - start) / side);
        }

        long onMap(long tile) {
            return count == 0 ? tile : Math.floorMod(tile, count);
        }

        /** From a coordinate in one tile to the next tile on a side, or to its own for 0. */
        double gap(double coordinate, long tile, int direction) {
            return direction == 0 ? 0 : Math.abs(start + (tile + Math.max(0, direction)) * side - coordinate);
        }
    }

    private record Key(long x, long z) {}

    private final class Tile {
        final Key key;
        final SplittableRandom random;
        final int share;

        /** The x and z of each success. */
        final DoubleArrayList places = new DoubleArrayList(4);

        int tried;

        /** Of the next try, from 0 to 1. */
        double moment;

        Tile(Key key) {
            this.key = key;
            this.random = new SplittableRandom(GeneratedIds.mix(GeneratedIds.mix(seed, key.x), key.z));
            this.share = (int) (meanShare + random.nextDouble());
            drawMoment();
        }

        void drawMoment() {
            moment = places.size() == 2 * share ? 1 : (tried++ + random.nextDouble()) / tries;
        }
    }

    final Torus torus;
    private final long seed;
    private final double distance;
    private final Axis alongX;
    private final Axis alongZ;
    private final double meanShare;
    private final int tries;

    /** Kept only to save work. */
    private final Map<Key, Tile> tiles = new HashMap<>();

    /** Whether a call ended early, for want of memory, and may have left a tile in mid-try. */
    private boolean interrupted;

    Spacing(long seed, double distance, double density, Torus torus) {
        this.seed = seed;
        this.distance = distance;
        this.torus = torus;
        double side = Math.max(distance, Math.min(Math.sqrt(LEAST_SHARE / density), Limits.COORDINATE));
        this.alongX = Axis.of(torus.minX(), torus.x(), side);
        this.alongZ = Axis.of(torus.minZ(), torus.z(), side);
        double area = alongX.side * alongZ.side;
        // Random places never lie as close as this, so more tries would only take longer.
        double mostThatFit = Math.max(1, 2 * area / (distance * distance));
        this.meanShare = Math.min(density * area, mostThatFit);
        this.tries = (int) Math.ceil(TRIES_FOR_A_PLACE * Math.max(1, meanShare));
    }

    /** Visits the places in a square of the map, always in the same order. */
    void within(double minX, double minZ, double size, Visitor visitor) {
        if (interrupted || tiles.size() > MOST_TILES_KEPT) {
            tiles.clear();
        }
        interrupted = true;
        Set<Key> keys = new LinkedHashSet<>();
        for (long i = alongX.tile(minX); i <= alongX.tile(minX + size); i++) {
            for (long j = alongZ.tile(minZ); j <= alongZ.tile(minZ + size); j++) {
                keys.add(new Key(alongX.onMap(i), alongZ.onMap(j)));
            }
        }
        for (Key key : keys) {
            Tile tile = tiles.computeIfAbsent(key, Tile::new);
            tryUntil(tile, 1);
            for (int i = 0; i < tile.places.size(); i += 2) {
                double x = tile.places.getDouble(i);
                double z = tile.places.getDouble(i + 1);
                if (x >= minX && x < minX + size && z >= minZ && z < minZ + size) {
                    visitor.place(x, z);
                }
            }
        }
        interrupted = false;
    }

    /** Each call within this one has an earlier moment, so none of them makes a try that is under way. */
    private void tryUntil(Tile tile, double moment) {
        while (tile.moment < moment) {
            double x = alongX.start + (tile.key.x + tile.random.nextDouble()) * alongX.side;
            double z = alongZ.start + (tile.key.z + tile.random.nextDouble()) * alongZ.side;
            if (!isNear(tile, x, z) && isClearOfNeighbours(tile, x, z)) {
                tile.places.add(x);
                tile.places.add(z);
            }
            tile.drawMoment();
        }
    }

    private boolean isClearOfNeighbours(Tile tile, double x, double z) {
        for (int i = -1; i <= 1; i++) {
            for (int j = -1; j <= 1; j++) {
                if ((i != 0 || j != 0)
                        && isWithinDistance(alongX.gap(x, tile.key.x, i), alongZ.gap(z, tile.key.z, j))) {
                    Tile other = tiles.computeIfAbsent(
                            new Key(alongX.onMap(tile.key.x + i), alongZ.onMap(tile.key.z + j)), Tile::new);
                    // A later success that is near has waited for this try, so all that are near are earlier.
                    if (isNear(other, x, z)) {
                        return false;
                    }
                    tryUntil(other, tile.moment);
                    if (isNear(other, x, z)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private boolean isNear(Tile tile, double x, double z) {
        for (int i = 0; i < tile.places.size(); i += 2) {
            double otherX = tile.places.getDouble(i);
            double otherZ = tile.places.getDouble(i + 1);
            if (isWithinDistance(otherX + torus.shiftX(otherX, x) - x, otherZ + torus.shiftZ(otherZ, z) - z)) {
                return true;
            }
        }
        return false;
    }

    private boolean isWithinDistance(double x, double z) {
        return x * x + z * z < distance * distance;
    }
}
