package dev.vicinity.inspector.internal.draw;

/** A rectangle on the screen, measured from its top left corner in points: the pixels of a 1280 × 720 window. */
public record Box(double x, double y, double width, double height) {
    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public boolean contains(double pointX, double pointY) {
        return pointX >= x && pointX <= right() && pointY >= y && pointY <= bottom();
    }

    public boolean overlaps(Box other) {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    public Box inset(double across, double down) {
        return new Box(x + across, y + down, width - 2 * across, height - 2 * down);
    }

    /** A part of this box, measured from its corner. */
    public Box part(double left, double top, double partWidth, double partHeight) {
        return new Box(x + left, y + top, partWidth, partHeight);
    }
}
