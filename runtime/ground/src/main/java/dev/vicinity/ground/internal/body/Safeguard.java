package dev.vicinity.ground.internal.body;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.record.Values;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Keeps bodies from falling through ground: it holds those whose ground is late, and lifts those that are under it. */
final class Safeguard {
    /** Further than this from the origin, in metres, a float cannot tell one tick of a slow body from the next. */
    static final double FURTHEST = 100_000;

    /** Ground is taken to rise no more metres than this in one, so that its height is not worked out in every tick. */
    private static final double STEEPEST = 3;

    /** A body that starts a tick this many metres from where it ended the last has been put there. */
    private static final double JUMP = 2;

    private static final BodySupport.Hold TOO_FAR =
            new BodySupport.Other("it is over " + Values.describe(FURTHEST / 1000) + " km from the physics origin");

    private static final BodySupport.Hold MOVED_ELSEWHERE =
            new BodySupport.Other("the other side of the network moves it");

    private final SceneOrigin origin;
    private final BodySupport supports;
    private final TerrainKeeper terrain;
    private final Predicate<Vector3dc> isOverAFixture;
    private boolean warned;

    Safeguard(SceneOrigin origin, BodySupport supports, TerrainKeeper terrain, Predicate<Vector3dc> isOverAFixture) {
        this.isOverAFixture = isOverAFixture;
        this.origin = origin;
        this.supports = supports;
        this.terrain = terrain;
    }

    /** Null if it may move. {@code reach} is how far from its middle it may touch anything in the next tick. */
    BodySupport.@Nullable Hold holdOf(Body body, double reach) {
        if (supports.isMovedElsewhere(body.entity)) {
            return MOVED_ELSEWHERE;
        }
        Vector3d at = body.centre;
        double margin = Math.min(reach, GroundPort.WIDEST_MARGIN);
        if (origin.furthestAxis(at.x + body.shift.x(), at.y, at.z + body.shift.z()) > FURTHEST) {
            warnOfDistance(body);
            return TOO_FAR;
        }
        if (supports.needsOwnGround(body.entity, at)) {
            body.ownGround.keepAround(at, terrain);
        } else {
            body.ownGround.release();
        }
        String gap = terrain.whyNotSolid(at.x, at.z, margin);
        return gap != null ? new BodySupport.Other(gap) : supports.firstLate(at, margin);
    }

    /**
     * Whether it was placed there or a tick was too coarse for its speed, a body whose middle is underground is put on top,
     * unless it is in a cave: under the ground all along, with a floor of its own, or gone down a hole.
     */
    void keepAboveGround(Body body) {
        Vector3dc before = body.before.at();
        Landscape landscape = terrain.landscape();
        if (landscape == null || body.clearedAt.distance(body.centre) < body.clearance / STEEPEST) {
            return;
        }
        Vector3d at = body.centre;
        double ground = heightUnder(landscape, at);
        boolean hasJumped = body.clearedAt.distance(before) > JUMP;
        body.clearedAt.set(at);
        body.clearance = at.y - ground;
        body.wentDownAHole = at.y < ground
                && ((body.wentDownAHole && !hasJumped)
                        || landscape.isHole(at.x, at.z)
                        || landscape.isHole(before.x(), before.z()));
        if (!(at.y < ground)
                || body.wentDownAHole
                || (before.y() < heightUnder(landscape, before) && isOverAFixture.test(at))) {
            return;
        }
        BoundingBox bounds = body.rigid.boundingBox(null);
        double middle = origin.at().y() + bounds.getCenter().y;
        if (middle >= ground) {
            return;
        }
        body.putAt(body.pose().moved(new Vector3d(0, ground - middle + bounds.getYExtent(), 0)));
        body.checked = body.pose();
        Vector3f normal = Pose.floats(landscape.normalAt(at.x, at.z));
        Vector3f velocity = body.rigid.getLinearVelocity(null);
        body.rigid.setLinearVelocity(velocity.subtract(normal.mult(Math.min(0, velocity.dot(normal)))));
    }

    private static double heightUnder(Landscape landscape, Vector3dc at) {
        try {
            return landscape.heightAt(at.x(), at.z());
        } catch (RuntimeException reportedForItsTile) {
            return Double.NaN;
        }
    }

    private void warnOfDistance(Body body) {
        if (!warned && terrain.whyNotSolid(body.centre.x, body.centre.z, 0) == null) {
            warned = true;
            Log.warn("the body " + Values.describe(body.entity.name()) + " is held, as are all that are over "
                    + Values.describe(FURTHEST / 1000) + " km from the physics origin");
        }
    }
}
