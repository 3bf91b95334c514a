package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.collision.shapes.BoxCollisionShape;
import com.jme3.bullet.objects.PhysicsRigidBody;
import dev.vicinity.ground.internal.bullet.Part;
import dev.vicinity.ground.internal.bullet.ShapedBody;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.Pose;
import java.util.List;
import org.joml.Intersectiond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds where the middle of a part goes through a triangle or into a solid. Bullet's sweeps now and then lose a small
 * shape against a larger one in the rounding of floats, which a line does not.
 */
final class Crossings {
    /** A box that reaches further than this from its middle, in metres, is large. */
    static final double LARGE = 8;

    /** How far off Bullet's ray may be, in metres, against a convex shape that is not large. */
    private static final double ERROR_OF_A_RAY = 0.02;

    /** The way of a part's middle, and what it meets. */
    private record Line(Body body, Part part, Vector3dc from, Vector3dc way, List<Sweeps.Meeting> meetings) {
        /** As a share of the way. It goes on by the core's radius, so that the middle is stopped short of a surface. */
        double end() {
            return 1 + part.core().getRadius() / way.length();
        }

        void meet(PhysicsRigidBody other, double share, Vector3dc normal) {
            double depth = (share - 1) * way.dot(normal) + part.core().getRadius();
            if (depth > 0 && body.rigid.isStoppedBy(other)) {
                meetings.add(new Sweeps.Meeting(part, other, Math.min(share, 1), normal, depth));
            }
        }
    }

    private final Space space;
    private final Fixtures fixtures;
    private final BodyGrid grid;

    Crossings(Space space, Fixtures fixtures, BodyGrid grid) {
        this.space = space;
        this.fixtures = fixtures;
        this.grid = grid;
    }

    void find(Body body, Part part, Vector3dc from, Vector3dc to, List<Sweeps.Meeting> into) {
        Line line = new Line(body, part, from, to.sub(from, new Vector3d()), into);
        castRay(line);
        double length = line.end() * line.way.length();
        for (Fixture fixture : fixtures.largeBoxes) {
            if (space.distanceSquared(fixture.place.at(), from) <= Math.pow(fixture.radius + length, 2)) {
                crossBox(
                        line,
                        requireNonNull(fixture.anyBody()),
                        fixture.place,
                        fixture.collider.form().half());
            }
        }
        for (Body other : grid.wide()) {
            for (int i = 0; other.radius > LARGE && i < other.parts.size(); i++) {
                if (other.parts.get(i).shape() instanceof BoxCollisionShape box) {
                    Pose place = other.pose().times(other.parts.get(i).pose());
                    crossBox(line, other.rigid, place, Pose.doubles(box.getHalfExtents(null)));
                }
            }
        }
    }

    private void castRay(Line line) {
        Vector3d end = line.from.fma(line.end(), line.way, new Vector3d());
        for (PhysicsRayTestResult hit : space.bullet.rayTestRaw(line.body.inScene(line.from), line.body.inScene(end))) {
            if (hit.getCollisionObject() instanceof PhysicsRigidBody other) {
                double share = hit.getHitFraction() * line.end();
                Vector3d normal = Pose.doubles(hit.getHitNormalLocal(null)).normalize();
                boolean isExact = hit.triangleIndex() >= 0 && other.getMass() == 0;
                if (isExact || ((share - 1) * line.way.dot(normal) > ERROR_OF_A_RAY && isSmall(other))) {
                    line.meet(other, share, normal);
                }
            }
        }
    }

    private static boolean isSmall(PhysicsRigidBody rigid) {
        return rigid instanceof ShapedBody shaped && shaped.radius < LARGE;
    }

    private void crossBox(Line line, PhysicsRigidBody other, Pose place, Vector3dc half) {
        Vector3d start = place.turn().transformInverse(space.between(place.at(), line.from));
        Vector3d along = place.turn().transformInverse(line.way, new Vector3d());
        Vector2d shares = new Vector2d();
        if (Intersectiond.intersectRayAab(start, along, half.negate(new Vector3d()), half, shares)
                && shares.x >= 0
                && shares.x <= line.end()) {
            Vector3d entry = start.fma(shares.x, along).div(half);
            int axis = entry.maxComponent();
            Vector3d normal = new Vector3d().setComponent(axis, Math.signum(entry.get(axis)));
            line.meet(other, shares.x, place.turn().transform(normal));
        }
    }
}
