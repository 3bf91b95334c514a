package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.ShapedBody;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.Hit;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Torus;
import java.util.Comparator;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Casts rays that are given in the world. */
final class Rays {
    /** A longer ray is cast in parts, since Bullet measures along it with a float. */
    private static final double LONGEST = 4096;

    /** Metres by which a part goes back into the one before it, since neither would meet a surface that lies just between them. */
    private static final double OVERLAP = 0.25;

    private final Space space;
    private final Fixtures fixtures;
    private final Sides sides;

    Rays(Space space, Fixtures fixtures, Sides sides) {
        this.space = space;
        this.fixtures = fixtures;
        this.sides = sides;
    }

    @Nullable
    Hit first(Vector3dc from, Vector3dc to, Predicate<LiveEntity> ignored) {
        space.updateBounds();
        Vector3d way = to.sub(from, new Vector3d());
        long parts = (long) Math.min(Math.ceil(way.length() / longestPart()), 1024);
        for (long part = 0; part < parts; part++) {
            Hit hit = castOnAllSides(
                    from.fma(Math.max(0, (double) part / (double) parts - OVERLAP / way.length()), way, new Vector3d()),
                    from.fma((part + 1.0) / (double) parts, way, new Vector3d()),
                    ignored);
            if (hit != null) {
                return hit;
            }
        }
        return null;
    }

    boolean isOverAFixture(Vector3dc point) {
        return cast(point, point.sub(0, LONGEST, 0, new Vector3d()))
                .anyMatch(hit -> hit.getCollisionObject().isStatic());
    }

    private double longestPart() {
        Torus torus = space.origin.torus();
        return DoubleStream.of(torus.x() / 2, torus.z() / 2, LONGEST)
                .filter(length -> length > 0)
                .min()
                .orElseThrow();
    }

    private @Nullable Hit castOnAllSides(Vector3dc from, Vector3dc to, Predicate<LiveEntity> ignored) {
        return sides.shiftsAlong(from, to)
                .flatMap(shift -> cast(from.add(shift, new Vector3d()), to.add(shift, new Vector3d()))
                        .filter(hit -> !(hit.getCollisionObject().getUserObject() instanceof LiveEntity entity
                                && entity.anyAbove(ignored)))
                        .limit(1))
                .min(Comparator.comparingDouble(PhysicsRayTestResult::getHitFraction))
                .map(hit -> new Hit(
                        from.lerp(to, hit.getHitFraction(), new Vector3d()),
                        Pose.doubles(hit.getHitNormalLocal()).normalize(),
                        hit.getCollisionObject().getUserObject() instanceof LiveEntity entity ? entity : null))
                .orElse(null);
    }

    /** Nearest first. */
    private Stream<PhysicsRayTestResult> cast(Vector3dc from, Vector3dc to) {
        fixtures.armAlong(from, to, 0);
        Vector3f start = space.origin.toScene(from.x(), from.y(), from.z());
        Vector3f end = space.origin.toScene(to.x(), to.y(), to.z());
        return space.bullet.rayTest(start, end).stream()
                .filter(hit -> !(hit.getCollisionObject() instanceof ShapedBody body) || body.mayBeMet(start, end));
    }
}
