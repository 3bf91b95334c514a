package dev.vicinity.internal.proxy;

import org.joml.Vector3d;

/** A point of a {@link Shape}'s grid. Whole numbers keep the hull's tests exact, and survive encoding. */
record Corner(int x, int y, int z) {
    int along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    Vector3d vector() {
        return new Vector3d(x, y, z);
    }
}
