package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.objects.PhysicsRigidBody;
import java.util.List;
import org.joml.Intersectiond;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Finds where the middle of a part goes through a triangle or into a large box. Bullet's sweeps lose a small shape
 * against a large one in the rounding of floats, which this does not.
 */
final class Crossings {
    private final Space space;
    private final Fixtures fixtures;

    Crossings(Space space, Fixtures fixtures) {
        this.space = space;
        this.fixtures = fixtures;
    }

    void find(Body body, Part part, Vector3dc from, Vector3dc to, List<Sweeps.Meeting> into) {
        double core = part.core().getRadius();
        Vector3d way = to.sub(from, new Vector3d());
        // The line goes on by the core's radius, so that the middle is stopped short of the surface.
        double stretch = 1 + core / way.length();
        Vector3d end = from.fma(stretch, way, new Vector3d());
        for (PhysicsRayTestResult hit : space.bullet.rayTest(body.inScene(from), body.inScene(end))) {
            if (hit.triangleIndex() >= 0
                    && hit.getCollisionObject() instanceof PhysicsRigidBody other
                    && other.getMass() == 0) {
                Vector3d normal = Pose.doubles(hit.getHitNormalLocal(null)).normalize();
                add(body, part, other, hit.getHitFraction() * stretch, normal, way, into);
            }
        }
        for (Fixture box : fixtures.largeBoxes) {
            Vector3d start = space.between(box.place.at(), from);
            if (start.length() > box.radius + stretch * way.length()) {
                continue;
            }
            Vector3d half = box.collider.form().half();
            Vector3d local = box.place.turn().transformInverse(start);
            Vector3d along = box.place.turn().transformInverse(way, new Vector3d());
            Vector2d shares = new Vector2d();
            ShapedBody other = box.anyBody();
            if (other != null
                    && Intersectiond.intersectRayAab(local, along, half.negate(new Vector3d()), half, shares)
                    && shares.x >= 0
                    && shares.x <= stretch) {
                Vector3d entry = local.fma(shares.x, along).div(half);
                int axis = entry.maxComponent();
                Vector3d normal = new Vector3d().setComponent(axis, Math.signum(entry.get(axis)));
                add(body, part, other, shares.x, box.place.turn().transform(normal), way, into);
            }
        }
    }

    private static void add(
            Body body,
            Part part,
            PhysicsRigidBody other,
            double share,
            Vector3d normal,
            Vector3dc way,
            List<Sweeps.Meeting> into) {
        double depth = (share - 1) * way.dot(normal) + part.core().getRadius();
        if (depth > 0 && body.rigid.isStoppedBy(other)) {
            into.add(new Sweeps.Meeting(part, other, Math.min(share, 1), normal, depth));
        }
    }
}
