package dev.vicinity.internal.space;

/** Some of the ground, of any shape. It never changes, and any thread may ask it. */
public interface GroundArea {
    GroundArea NOWHERE = (minX, minZ, maxX, maxZ) -> false;
    GroundArea EVERYWHERE = (minX, minZ, maxX, maxZ) -> true;

    /** Whether it may have a point in common with a rectangle. */
    boolean meets(double minX, double minZ, double maxX, double maxZ);

    /** The same for the ground under a box. */
    default boolean isUnder(Box box) {
        return !box.isEmpty()
                && meets(box.min().x(), box.min().z(), box.max().x(), box.max().z());
    }
}
