package dev.vicinity.ground.internal.tile;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.internal.query.Cast;
import org.joml.Vector3d;

/** Finds where a pick comes down on a landscape, from its heights, so that it needs no tiles. */
final class LandscapePick {
    /** Far away it takes strides of this share of the distance, as the drawn tiles grow coarser there too. */
    private static final double STRIDE = 0.005;

    private static final int HALVINGS = 60;

    /** What is further under the surface than this, in metres, has come in through the landscape's side. */
    private static final double ON_THE_SURFACE = 0.01;

    private LandscapePick() {}

    static void meet(Cast cast, Landscape land, long entity) {
        double across = Math.hypot(cast.way.x(), cast.way.z());
        boolean wasUnder = isUnder(cast, land, 0);
        for (double share = 0, next; share < cast.end(); share = next) {
            next = Math.min(share + Math.max(land.spacing / 2 / across, STRIDE * share), cast.end());
            boolean isUnder = isUnder(cast, land, next);
            if (isUnder && !wasUnder) {
                double hit = firstUnder(cast, land, share, next);
                Vector3d at = cast.at(hit);
                if (land.heightAt(at.x, at.z) - at.y < ON_THE_SURFACE && !land.isHole(at.x, at.z)) {
                    cast.offer(hit, entity, land.normalAt(at.x, at.z));
                    return;
                }
            }
            wasUnder = isUnder;
        }
    }

    private static double firstUnder(Cast cast, Landscape land, double over, double under) {
        double low = over;
        double high = under;
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (low + high) / 2;
            Vector3d at = cast.at(middle);
            if (at.y <= land.heightAt(at.x, at.z)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    /** By more than rounding, so that what lies flush on the ground is met first. */
    private static boolean isUnder(Cast cast, Landscape land, double share) {
        Vector3d at = cast.at(share);
        return at.y < land.heightAt(at.x, at.z) - 1e-9;
    }
}
