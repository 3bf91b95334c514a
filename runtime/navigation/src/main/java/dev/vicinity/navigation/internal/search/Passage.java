package dev.vicinity.navigation.internal.search;

import static java.util.Objects.requireNonNull;

import dev.vicinity.navigation.internal.tile.Outline;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/**
 * A run of polygons from the start, with the taut ways through it to the two ends of its last portal. Those part at the apex, and
 * the shortest way to any point beyond the portal leaves one of them.
 */
@SuppressWarnings("ReferenceEquality") // Corners are told apart by the ways that they are on.
final class Passage {
    final @Nullable Passage before;

    /** The last portal; null for the first polygon, and for a passage that ends at the frontier. */
    final @Nullable Portal portal;

    /** The polygon that it leads into, and where that one's tile lies from the start's, in cells. */
    final Polygon polygon;

    final int tileX;
    final int tileZ;
    final int portals;
    final Corner left;
    final Corner right;

    private final Corner apex;

    /** The least that a way through it to the goal can be long. */
    double estimate;

    /** Set if the search is to end with it. */
    @Nullable
    Corner end;

    Passage(Polygon first, double x, double z) {
        this(null, null, first, 0, 0, new Corner(x, z, 0, 0, null), null);
    }

    private Passage(
            @Nullable Passage before,
            @Nullable Portal portal,
            Polygon polygon,
            int tileX,
            int tileZ,
            Corner left,
            @Nullable Corner right) {
        this.before = before;
        this.portal = portal;
        this.polygon = polygon;
        this.tileX = tileX;
        this.tileZ = tileZ;
        this.portals = before == null ? 0 : before.portals + 1;
        this.left = left;
        this.right = right == null ? left : right;
        this.apex = Corner.lastShared(left, this.right);
    }

    Passage through(Portal next) {
        return new Passage(
                this,
                next,
                next.to,
                tileX + next.shiftX,
                tileZ + next.shiftZ,
                reach(tileX + next.leftX, tileZ + next.leftZ),
                reach(tileX + next.rightX, tileZ + next.rightZ));
    }

    /** Up to an edge of its polygon. */
    Passage upTo(int edge) {
        Outline outline = polygon.outline;
        return new Passage(
                this,
                null,
                polygon,
                tileX,
                tileZ,
                reach(tileX + outline.x(edge + 1), tileZ + outline.z(edge + 1)),
                reach(tileX + outline.x(edge), tileZ + outline.z(edge)));
    }

    /** The end of the taut way to a point of its polygon. */
    Corner reach(double x, double z) {
        Corner last =
                left.x() == x && left.z() == z ? left : right.x() == x && right.z() == z ? right : lastBefore(x, z);
        return last.then(x, z, portals + 1);
    }

    double distanceToMiddle() {
        double x = (left.x() + right.x()) / 2;
        double z = (left.z() + right.z()) / 2;
        return lastBefore(x, z).distanceTo(x, z);
    }

    /** The length of the shortest way through its last portal to a point, were nothing in the way beyond that. */
    double distanceThrough(double x, double z) {
        Vector2d beyond = beyond(x, z);
        return lastBefore(beyond.x, beyond.y).distanceTo(beyond.x, beyond.y);
    }

    /** Where that way meets the portal. */
    Corner exitToward(double x, double z) {
        Vector2d beyond = beyond(x, z);
        Corner last = lastBefore(beyond.x, beyond.y);
        Vector2d exit = crossing(last.x(), last.z(), beyond.x, beyond.y);
        return last.then(exit.x, exit.y, portals);
    }

    /** The point of its last portal that a line goes through, or that is nearest to that. */
    Vector2d crossing(double fromX, double fromZ, double toX, double toZ) {
        double ofLeft = Outline.leftOf(fromX, fromZ, toX, toZ, left.x(), left.z());
        double ofRight = Outline.leftOf(fromX, fromZ, toX, toZ, right.x(), right.z());
        double alongX = right.x() - left.x();
        double alongZ = right.z() - left.z();
        double share = Math.abs(ofLeft - ofRight) > Polygon.ROUNDING
                ? ofLeft / (ofLeft - ofRight)
                : ((fromX - left.x()) * alongX + (fromZ - left.z()) * alongZ) / (alongX * alongX + alongZ * alongZ);
        double within = share > 0 ? Math.min(share, 1) : 0;
        return new Vector2d(left.x() + within * alongX, left.z() + within * alongZ);
    }

    /** A point, or if it lies before the portal its mirror image, which is as far from each point of that. */
    private Vector2d beyond(double x, double z) {
        double before = Outline.leftOf(right.x(), right.z(), left.x(), left.z(), x, z);
        double alongX = left.x() - right.x();
        double alongZ = left.z() - right.z();
        double twice = before > 0 ? 2 * before / (alongX * alongX + alongZ * alongZ) : 0;
        return new Vector2d(x - twice * alongZ, z + twice * alongX);
    }

    /** The last corner on the way to a point that is on or beyond the portal. */
    private Corner lastBefore(double x, double z) {
        for (Corner corner = left; corner != apex; corner = requireNonNull(corner.before())) {
            if (turn(corner, x, z) > 0) {
                return corner;
            }
        }
        for (Corner corner = right; corner != apex; corner = requireNonNull(corner.before())) {
            if (turn(corner, x, z) < 0) {
                return corner;
            }
        }
        return apex;
    }

    private static double turn(Corner corner, double x, double z) {
        Corner from = requireNonNull(corner.before());
        return Outline.leftOf(from.x(), from.z(), corner.x(), corner.z(), x, z);
    }
}
