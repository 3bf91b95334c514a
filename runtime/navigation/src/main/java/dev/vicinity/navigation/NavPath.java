package dev.vicinity.navigation;

import java.util.List;
import org.joml.Vector3dc;

/**
 * A way over the navigation mesh.
 *
 * @param corners from the start to the end, on the floor. There is one too where the floor leaves the straight line. It is empty if the start is not near the mesh
 * @param result where it ends
 */
public record NavPath(List<Vector3dc> corners, Result result) {
    /** Where a path ends. */
    public enum Result {
        /** At its target. */
        COMPLETE,
        /** Where the loaded tiles do. */
        PARTIAL,
        /** As near to its target as can be reached. */
        BLOCKED
    }
}
