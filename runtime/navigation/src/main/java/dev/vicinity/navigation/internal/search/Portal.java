package dev.vicinity.navigation.internal.search;

import dev.vicinity.navigation.internal.tile.Outline;

/** The way from a polygon into the next. Its ends are in the cells of the first one's tile, as seen by one who goes through. */
final class Portal {
    final Polygon to;
    final int leftX;
    final int leftZ;
    final int rightX;
    final int rightZ;

    /** From the first one's tile to the next one's, in cells. */
    final int shiftX;

    final int shiftZ;

    /** The search that last went through, and the shortest ways that it had found to the two ends and the middle. */
    private int search;

    private float toLeft;
    private float toMiddle;
    private float toRight;

    Portal(Polygon to, int leftX, int leftZ, int rightX, int rightZ, int shiftX, int shiftZ) {
        this.to = to;
        this.leftX = leftX;
        this.leftZ = leftZ;
        this.rightX = rightX;
        this.rightZ = rightZ;
        this.shiftX = shiftX;
        this.shiftZ = shiftZ;
    }

    /** Whether a way is shorter, to any of the three points, than those that a search has taken through already. */
    boolean isBettered(int by, double left, double middle, double right, double margin) {
        return search != by || left < toLeft - margin || middle < toMiddle - margin || right < toRight - margin;
    }

    void note(int by, double left, double middle, double right) {
        boolean isFirst = search != by;
        search = by;
        toLeft = (float) (isFirst ? left : Math.min(left, toLeft));
        toMiddle = (float) (isFirst ? middle : Math.min(middle, toMiddle));
        toRight = (float) (isFirst ? right : Math.min(right, toRight));
    }

    /** Whether a point lies on it, and a target beyond it. */
    boolean leadsFrom(double x, double z, double targetX, double targetZ) {
        double alongX = leftX - rightX;
        double alongZ = leftZ - rightZ;
        double length = Math.sqrt(alongX * alongX + alongZ * alongZ);
        double along = ((x - rightX) * alongX + (z - rightZ) * alongZ) / length;
        return Outline.leftOf(rightX, rightZ, leftX, leftZ, targetX, targetZ) < -Polygon.ROUNDING
                && Math.abs(Outline.leftOf(rightX, rightZ, leftX, leftZ, x, z)) <= Polygon.ROUNDING * length
                && along >= -Polygon.ROUNDING
                && along <= length + Polygon.ROUNDING;
    }
}
