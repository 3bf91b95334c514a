package dev.vicinity.navigation.internal.agent;

/** A short straight piece of an agent's way that is known to be free, so that the mesh is not asked in each frame. */
final class Stretch {
    /** Its direction, of length 1, and what it rises by in a metre. */
    double wayX;

    double wayZ;
    double slope;

    /** In metres. */
    double left;

    /** Whether it leads along the route. */
    boolean isOnRoute;

    /** Of one that is off the mesh. */
    boolean isOnTerrain;

    void lay(Agent from, double x, double y, double z, boolean alongTheRoute) {
        left = Flat.length(x - from.x, z - from.z);
        isOnRoute = alongTheRoute;
        if (left > 0) {
            wayX = (x - from.x) / left;
            wayZ = (z - from.z) / left;
            slope = (y - from.y) / left;
        }
    }

    void advance(Agent agent, double metres) {
        agent.x += wayX * metres;
        agent.y += slope * metres;
        agent.z += wayZ * metres;
        left -= metres;
    }

    void end() {
        left = 0;
    }
}
