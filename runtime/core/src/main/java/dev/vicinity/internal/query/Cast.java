package dev.vicinity.internal.query;

import dev.vicinity.internal.space.Box;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A straight way through the world, and the nearest thing that has been found on it. Shares are of the whole way. */
public final class Cast {
    /** Covers rounding in the test of a box, in metres. */
    private static final double SLACK = 1e-5;

    public final Vector3dc from;
    public final Vector3dc way;

    private final Vector3d normal = new Vector3d();
    private double start;
    private double end = 1;
    private long entity;

    Cast(Vector3dc from, Vector3dc to) {
        this.from = new Vector3d(from);
        this.way = to.sub(from, new Vector3d());
    }

    /** The share up to which a hit still counts. */
    public double end() {
        return end;
    }

    public Vector3d at(double share) {
        return from.fma(share, way, new Vector3d());
    }

    /** Takes a hit, unless it has a nearer one. Of two that are as near it keeps the lower id. */
    public void offer(double share, long id, Vector3dc outward) {
        if (share >= 0 && share <= end && (entity == 0 || share < end || id < entity)) {
            end = share;
            entity = id;
            // Adding 0 turns a negative zero into 0.
            outward.normalize(normal).add(0, 0, 0);
        }
    }

    /** 0 if nothing has been found. */
    public long entity() {
        return entity;
    }

    public Vector3d normal() {
        return new Vector3d(normal);
    }

    /** Until something is found: has only a part of the way searched. */
    void limit(double first, double last) {
        start = first;
        end = last;
    }

    Box area() {
        return Box.around(at(start), SLACK).enclose(Box.around(at(end), SLACK));
    }

    boolean meets(Box box) {
        return meets(box, from, way);
    }

    /** With the start and the way as they are in the box's own space. */
    boolean meets(Box box, Vector3dc ownFrom, Vector3dc ownWay) {
        double first = start;
        double last = end;
        for (int axis = 0; axis < 3; axis++) {
            double low = box.min().get(axis) - SLACK - ownFrom.get(axis);
            double high = box.max().get(axis) + SLACK - ownFrom.get(axis);
            double along = ownWay.get(axis);
            if (along != 0) {
                first = Math.max(first, (along > 0 ? low : high) / along);
                last = Math.min(last, (along > 0 ? high : low) / along);
            } else if (low > 0 || high < 0) {
                return false;
            }
        }
        return first <= last;
    }
}
