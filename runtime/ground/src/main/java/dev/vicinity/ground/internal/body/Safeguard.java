package dev.vicinity.ground.internal.body;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.plug.Internals;
import dev.vicinity.record.Values;
import org.joml.Vector3d;

/** Keeps bodies from falling through ground: it holds those whose ground is late, and lifts those that are under it. */
final class Safeguard {
    /** Further than this from the origin, in metres, a float cannot tell one tick of a slow body from the next. */
    static final double FURTHEST = 100_000;

    /** The ground that is looked at around a body ends here, within what any source makes solid. */
    private static final double WIDEST_MARGIN = 8;

    private final Internals internals;
    private final TerrainKeeper terrain;
    private boolean warned;

    Safeguard(Internals internals, TerrainKeeper terrain) {
        this.internals = internals;
        this.terrain = terrain;
    }

    /** {@code reach} is how far from its middle it may touch anything in the next tick. */
    boolean mustHold(Body body, double reach) {
        Vector3d at = body.centre;
        double margin = Math.min(reach, WIDEST_MARGIN);
        if (internals.origin.furthestAxis(at.x, at.y, at.z) > FURTHEST) {
            warnOfDistance(body);
            return true;
        }
        return !terrain.isSolid(at.x, at.z, margin) || internals.streamer.grounding.isContentLate(at, margin);
    }

    /** Whether it was placed there or a tick was too coarse for its speed, a body whose middle is underground is put on top. */
    void liftIfBuried(Body body) {
        Landscape landscape = terrain.landscape();
        Vector3d at = body.centre;
        double ground;
        try {
            ground = landscape == null ? Double.NaN : landscape.heightAt(at.x, at.z);
        } catch (RuntimeException reportedForItsTile) {
            return;
        }
        if (landscape == null || !(at.y < ground)) {
            return;
        }
        BoundingBox bounds = body.rigid.boundingBox(null);
        double middle = internals.origin.at().y() + bounds.getCenter().y;
        if (middle >= ground) {
            return;
        }
        at.y += ground - middle + bounds.getYExtent();
        body.rigid.setPhysicsLocation(internals.origin.toScene(at.x, at.y, at.z));
        Vector3d out = landscape.normalAt(at.x, at.z);
        Vector3f normal = new Vector3f((float) out.x, (float) out.y, (float) out.z);
        Vector3f velocity = body.rigid.getLinearVelocity(null);
        body.rigid.setLinearVelocity(velocity.subtract(normal.mult(Math.min(0, velocity.dot(normal)))));
    }

    private void warnOfDistance(Body body) {
        if (!warned && terrain.isSolid(body.centre.x, body.centre.z, 0)) {
            warned = true;
            Log.warn("the body " + Values.describe(body.entity.name()) + " is held, as are all that are over "
                    + Values.describe(FURTHEST / 1000) + " km from the physics origin");
        }
    }
}
