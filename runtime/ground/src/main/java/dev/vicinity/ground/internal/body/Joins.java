package dev.vicinity.ground.internal.body;

import com.jme3.bullet.collision.ContactListener;
import com.jme3.bullet.collision.ManifoldPoints;
import com.jme3.bullet.collision.PhysicsCollisionObject;
import com.jme3.bullet.collision.PhysicsRayTestResult;
import com.jme3.bullet.objects.PhysicsRigidBody;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.bullet.Shape;
import dev.vicinity.ground.internal.bullet.ShapedBody;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import org.jspecify.annotations.Nullable;

/**
 * Lets bodies cross the joins of a flat floor: between tiles, colliders or triangles. Bullet meets the edge of the next
 * piece as if it stood out, and would throw the body up. Such a contact is switched off before it is solved.
 */
final class Joins implements ContactListener {
    /** A body slower than this, in metres a second, is not thrown enough to be seen. */
    private static final float SLOWEST = 0.3f;

    /** Between the triangles of one tile, Minie's own filter of contacts is enough up to this speed across. */
    private static final float SLOWEST_WITHIN_A_TILE = 7;

    private static final float SLOWEST_APPROACH = 0.03f;

    /** How far to each side of a contact the floor is looked at, in metres: past the rounded edge of a box. */
    private static final float SPAN = 0.06f;

    private static final float ROUNDED_EDGE = 0.045f;

    /** Surfaces that are this near, in metres, are flush. */
    private static final float FLUSH = 0.003f;

    private static final float LEAST_UPWARD = 0.3f;

    /** The sine of the angle within which a contact's normal is the floor's own. */
    private static final float SAME_NORMAL = 0.002f;

    /** A distance at which a contact asks nothing of the solver. */
    private static final float FAR = 1e4f;

    private record Surface(Vector3f point, Vector3f normal) {}

    private final Space space;
    private final Fixtures fixtures;
    private final TerrainKeeper terrain;

    Joins(Space space, Fixtures fixtures, TerrainKeeper terrain) {
        this.space = space;
        this.fixtures = fixtures;
        this.terrain = terrain;
    }

    /** In the next tick. Bullet's calls for each contact are dear, so they are only asked for then. */
    boolean mayBeCrossedBy(Body body, double seconds) {
        double speed = body.rigid.pace.length();
        if (speed <= SLOWEST) {
            return false;
        }
        double reach = body.radius + speed * seconds + SPAN;
        Landscape land = terrain.landscape();
        return space.isShared
                || Math.hypot(body.rigid.pace.x, body.rigid.pace.z) > SLOWEST_WITHIN_A_TILE
                || (land != null && land.toBorderOfTile(body.centre.x, body.centre.z) <= reach)
                || fixtures.isAnyNear(body.centre, reach);
    }

    @Override
    public void onContactProcessed(PhysicsCollisionObject a, PhysicsCollisionObject b, long contact) {
        if (a instanceof ShapedBody body && body.mayCrossAJoin && isFixed(b)) {
            check(body, contact, true);
        } else if (b instanceof ShapedBody body && body.mayCrossAJoin && isFixed(a)) {
            check(body, contact, false);
        }
    }

    @Override
    public void onContactStarted(long manifold) {}

    @Override
    public void onContactEnded(long manifold) {}

    private static boolean isFixed(PhysicsCollisionObject object) {
        return object instanceof PhysicsRigidBody rigid && rigid.getMass() == 0;
    }

    private void check(ShapedBody body, long contact, boolean isBodyFirst) {
        Vector3f normal = new Vector3f();
        ManifoldPoints.getNormalWorldOnB(contact, normal);
        normal.multLocal(isBodyFirst ? 1 : -1);
        if (body.pace.dot(normal) > -SLOWEST_APPROACH || normal.y < -SAME_NORMAL) {
            return;
        }
        Surface floor = floorAtAJoin(pointOf(contact, !isBodyFirst), normal);
        if (floor == null) {
            return;
        }
        float height = pointOf(contact, isBodyFirst).subtractLocal(floor.point).dot(floor.normal);
        if (height < -FLUSH) {
            // The body has sunk in there, and may have no other contact that bears it.
            ManifoldPoints.setNormalWorldOnB(contact, floor.normal.mult(isBodyFirst ? 1 : -1));
            ManifoldPoints.setDistance1(contact, height);
        } else {
            ManifoldPoints.setDistance1(contact, FAR);
        }
        ManifoldPoints.setAppliedImpulse(contact, 0);
    }

    private static Vector3f pointOf(long contact, boolean onFirst) {
        Vector3f point = new Vector3f();
        if (onFirst) {
            ManifoldPoints.getPositionWorldOnA(contact, point);
        } else {
            ManifoldPoints.getPositionWorldOnB(contact, point);
        }
        return point;
    }

    /** Null unless there is floor on the side that the normal leans to, and nothing stands above that floor at the point. */
    private @Nullable Surface floorAtAJoin(Vector3f point, Vector3f normal) {
        Vector3f beside = new Vector3f(normal.x, 0, normal.z)
                .normalizeLocal()
                .multLocal(SPAN)
                .addLocal(point);
        Surface floor = cast(beside.add(0, 2 * SPAN, 0), beside.add(0, -2 * SPAN, 0));
        if (floor == null || floor.normal.y < LEAST_UPWARD) {
            return null;
        }
        Vector3f up = floor.normal;
        float height = point.subtract(floor.point).dot(up);
        Vector3f lean = normal.subtract(up.mult(normal.dot(up)));
        if (height > Shape.MARGIN + FLUSH || height < -ROUNDED_EDGE || lean.length() < SAME_NORMAL) {
            return null;
        }
        lean.normalizeLocal().multLocal(SPAN);
        Vector3f above = point.add(up.mult(FLUSH - height));
        Vector3f near = above.add(lean);
        return cast(near.add(up.mult(SPAN)), near.subtract(up.mult(2 * FLUSH))) != null
                        && cast(near, above.subtract(lean)) == null
                ? floor
                : null;
    }

    private @Nullable Surface cast(Vector3f from, Vector3f to) {
        for (PhysicsRayTestResult hit : space.bullet.rayTest(from, to)) {
            if (isFixed(hit.getCollisionObject())) {
                return new Surface(
                        from.clone().interpolateLocal(to, hit.getHitFraction()),
                        hit.getHitNormalLocal(null).normalizeLocal());
            }
        }
        return null;
    }
}
