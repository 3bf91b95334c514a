package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.internal.space.Torus;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Finds the bodies near a place, round the seam of a map that wraps too. */
final class BodyGrid {
    private static final double SIDE = 8;

    /** A body is filed by its centre, so one that reaches further than this is looked at in every search. */
    private static final double WIDEST = 4;

    private static final long WIDE = Long.MIN_VALUE;

    private final Space space;
    private final Long2ObjectMap<List<Body>> squares = new Long2ObjectLinkedOpenHashMap<>();

    private Consumer<Body> watcher = body -> {};

    BodyGrid(Space space) {
        this.space = space;
    }

    /** Tells of each body that comes, goes or may have moved. */
    void watch(Consumer<Body> newWatcher) {
        watcher = newWatcher;
    }

    void add(Body body) {
        watcher.accept(body);
        body.square = squareOf(body);
        squares.computeIfAbsent(body.square, unused -> new ArrayList<>(2)).add(body);
    }

    void remove(Body body) {
        watcher.accept(body);
        List<Body> square = requireNonNull(squares.get(body.square));
        square.remove(body);
        if (square.isEmpty()) {
            squares.remove(body.square);
        }
    }

    void follow(Body body) {
        watcher.accept(body);
        if (body.square != squareOf(body)) {
            remove(body);
            add(body);
        }
    }

    List<Body> wide() {
        return squares.getOrDefault(WIDE, List.of());
    }

    /** Those whose enclosing spheres come within a radius of a point. */
    List<Body> near(Vector3dc at, double radius) {
        if (squares.isEmpty()) {
            return List.of();
        }
        List<Body> found = new ArrayList<>(0);
        Torus torus = space.origin.torus();
        double reach = radius + WIDEST;
        double across = 2 * reach / SIDE + 1;
        if (across * across > squares.size() || isOverHalf(reach, torus.x()) || isOverHalf(reach, torus.z())) {
            squares.values().forEach(square -> gather(square, at, radius, found));
            return found;
        }
        gather(squares.get(WIDE), at, radius, found);
        for (double x : torus.repeatsOfX(at.x())) {
            for (double z : torus.repeatsOfZ(at.z())) {
                for (long i = index(x - reach); i <= index(x + reach); i++) {
                    for (long j = index(z - reach); j <= index(z + reach); j++) {
                        gather(squares.get(key(i, j)), at, radius, found);
                    }
                }
            }
        }
        return found;
    }

    private static boolean isOverHalf(double reach, double period) {
        return period > 0 && reach + SIDE > period / 2;
    }

    private void gather(@Nullable List<Body> square, Vector3dc at, double radius, List<Body> found) {
        for (int i = 0; square != null && i < square.size(); i++) {
            Body body = square.get(i);
            if (space.distanceSquared(at, body.centre) <= (radius + body.radius) * (radius + body.radius)) {
                found.add(body);
            }
        }
    }

    private long squareOf(Body body) {
        Torus torus = space.origin.torus();
        return body.radius > WIDEST ? WIDE : key(index(torus.wrapX(body.centre.x)), index(torus.wrapZ(body.centre.z)));
    }

    private static long index(double coordinate) {
        return (long) Math.floor(coordinate / SIDE);
    }

    private static long key(long x, long z) {
        return (x << 32) + z;
    }
}
