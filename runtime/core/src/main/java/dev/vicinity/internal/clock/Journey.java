package dev.vicinity.internal.clock;

import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Limits;
import org.joml.Vector3d;

/**
 * A straight line that a root follows while it is away. On a map that wraps, its end may lie on a repeat.
 *
 * @param toY not a number if it keeps its height above the ground
 * @param since when it was at its start
 * @param arrival when it is at its end
 */
public record Journey(double x, double y, double z, double toX, double toY, double toZ, double since, double arrival) {
    /** A start that is more than this many metres under the ground is in a cave. */
    private static final double BURIED = 0.5;

    /** How much of the way lies behind it, from 0 to 1. */
    public double share(double time) {
        return time >= arrival ? 1 : time <= since ? 0 : (time - since) / (arrival - since);
    }

    /** Where it is, not wrapped and with no regard to the ground. */
    public Vector3d at(double time) {
        Vector3d end = new Vector3d(toX, Double.isNaN(toY) ? y : toY, toZ);
        return share(time) == 1 ? end : new Vector3d(x, y, z).lerp(end, share(time));
    }

    /** The same, following the ground. It only goes below that if it began there. */
    public Vector3d at(double time, Relief relief) {
        Vector3d place = at(time);
        double above = y - heightAt(relief, x, z);
        double aboveAtEnd = Double.isNaN(toY) ? above : toY - heightAt(relief, toX, toZ);
        aboveAtEnd = above < -BURIED ? aboveAtEnd : Math.max(0, aboveAtEnd);
        // One that sets out on the ground stays on it, however high its end is.
        double risen = Math.abs(above) <= BURIED && share(time) < 1 ? 0 : share(time);
        double height = heightAt(relief, place.x, place.z) + above + (aboveAtEnd - above) * risen;
        place.y = Math.abs(height) <= Limits.COORDINATE && share(time) > 0 ? height : place.y;
        return place;
    }

    /** The flat box around the part between two times. */
    public Box between(double from, double until) {
        Vector3d first = at(from);
        Vector3d last = at(until);
        return new Box().enclose(first.x, 0, first.z, 0, 0, 0).enclose(last.x, 0, last.z, 0, 0, 0);
    }

    /** In metres a second. */
    public Vector3d velocity() {
        return arrival > since ? at(arrival).sub(x, y, z).div(arrival - since) : new Vector3d();
    }

    private static double heightAt(Relief relief, double x, double z) {
        try {
            return relief.heightAt(x, z);
        } catch (RuntimeException reportedForItsTile) {
            return Double.NaN;
        }
    }
}
