package dev.vicinity.navigation.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.vicinity.navigation.internal.agent.Agent.Delay;
import dev.vicinity.navigation.internal.mesh.NavMesh;
import dev.vicinity.navigation.internal.search.Spot;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Keeps agents on the mesh, and lays their stretches along it. */
final class Footing {
    /** The length of a stretch, and of one beside a wall, in metres. */
    static final double STRETCH = 1;

    private static final double SHORT_STRETCH = 0.25;

    /** This many metres off the mesh still count as on it, since a way keeps clear of the mesh's corners. */
    private static final double SLACK = 0.06;

    /** A floor within so many metres of a height is at that height. */
    static final double LEVEL = 0.6;

    /** One that stands under the only floor there is goes up to it from at most so many metres. */
    private static final double HIGHEST_RISE = 2.5;

    /** How many metres from a place the way out of a solid is looked for. */
    private static final double WIDEST_SOLID = 32;

    private final NavMesh mesh;
    private final OpenGround open;

    Footing(NavMesh mesh, OpenGround open) {
        this.mesh = mesh;
        this.open = open;
    }

    /** Brings an agent's spot to where it is, or both to the nearest place on the mesh. Null if there is none. */
    @Nullable
    Spot spotOf(Agent agent) {
        Spot spot = agent.spot;
        if (spot != null && spot.isValid()) {
            var unused = spot.move(agent.x - spot.x(), agent.z - spot.z());
            if (isAt(spot, agent.x, agent.z) && Math.abs(spot.y() - agent.y) < 2 * LEVEL) {
                return spot;
            }
        }
        boolean wasOnMesh = spot != null;
        spot = agent.crossesFor > 0 ? null : floorNear(agent.x, agent.y, agent.z, agent.route == null);
        if (spot != null && agent.isCrossing && !isAt(spot, agent.x, agent.z)) {
            spot = null;
        }
        agent.spot = spot;
        if (spot != null) {
            agent.needsRoute |= !wasOnMesh || !isAt(spot, agent.x, agent.z);
            putOn(agent, spot);
        }
        return spot;
    }

    static void putOn(Agent agent, Spot spot) {
        // One that is there already stays there to the bit, so that it has not changed.
        if (Flat.length(spot.x() - agent.x, spot.z() - agent.z) + Math.abs(spot.y() - agent.y) > 1e-4) {
            agent.x = spot.x();
            agent.y = spot.y();
            agent.z = spot.z();
        }
        agent.spot = spot;
        agent.isCrossing = false;
        agent.stretch.end();
    }

    /** The nearest place on the mesh, but beside a solid rather than on top of it. */
    @Nullable
    Spot floorNear(double x, double y, double z, boolean mayRise) {
        Spot nearest = mesh.nearest(x, y, z);
        if (nearest == null || isNoHigher(nearest, y)) {
            return nearest;
        }
        for (double radius = 1; radius <= WIDEST_SOLID; radius *= 2) {
            Spot best = null;
            for (int i = 0; i < 9; i++) {
                Spot beside = i == 4
                        ? null
                        : mesh.nearest(x + (i % 3 - 1) * radius, y, z + (Math.floorDiv(i, 3) - 1) * radius);
                if (beside != null
                        && isNoHigher(beside, y)
                        && (best == null || across(beside, x, z) < across(best, x, z))) {
                    best = beside;
                }
            }
            if (best != null) {
                var unused = best.move(x - best.x(), z - best.z());
                return best;
            }
        }
        boolean isJustAbove = mayRise && nearest.y() - y < HIGHEST_RISE && across(nearest, x, z) < LEVEL;
        return isJustAbove || !Double.isNaN(open.groundAt(x, z)) ? nearest : null;
    }

    /**
     * Lays a stretch toward the route's next corner, of at least so many metres if there is room. Returns false if there is none,
     * and has then stopped the agent or asked for another route.
     */
    boolean layAlongRoute(Agent agent, double least) {
        Spot from = spotOf(agent);
        Route route = requireNonNull(agent.route);
        double toCorner =
                Flat.length(route.corner().x() - agent.x, route.corner().z() - agent.z);
        double length = Math.min(route.legFrom(agent.x, agent.z), Math.max(STRETCH, least));
        if (length == 0) {
            return false;
        }
        double wayX = (route.corner().x() - agent.x) / toCorner;
        double wayZ = (route.corner().z() - agent.z) / toCorner;
        if (from != null) {
            Spot to = from.copy();
            Spot.Move move = to.move(agent.x + wayX * length - from.x(), agent.z + wayZ * length - from.z());
            if (isAt(to, agent.x + wayX * length, agent.z + wayZ * length)) {
                agent.stretch.lay(agent, agent.x + wayX * length, to.y(), agent.z + wayZ * length, true);
                return true;
            }
            if (move != Spot.Move.FRONTIER || !route.isStraight() || !isOnLine(agent, wayX, wayZ, to)) {
                return layAlongWall(
                        agent, from, wayX * Math.min(length, SHORT_STRETCH), wayZ * Math.min(length, SHORT_STRETCH));
            }
            if (across(to, agent.x, agent.z) > SLACK) {
                double reached = across(to, agent.x, agent.z);
                agent.stretch.lay(agent, agent.x + wayX * reached, to.y(), agent.z + wayZ * reached, true);
                return true;
            }
            agent.spot = null;
        } else if (!route.isStraight()) {
            agent.needsRoute = true;
            return false;
        }
        if (!open.lay(agent, wayX, wayZ, length, true)) {
            agent.stop(Delay.MESH_COMING);
            return false;
        }
        return true;
    }

    /** Lays a stretch in a direction that leaves the route, if there is room for one. */
    boolean layAside(Agent agent, double wayX, double wayZ) {
        Spot from = spotOf(agent);
        if (from == null) {
            return open.lay(agent, wayX, wayZ, STRETCH, false);
        }
        double length = Math.min(STRETCH, SHORT_STRETCH + agent.speed * Walking.LOOK_EVERY);
        Spot to = from.copy();
        if (to.move(wayX * length, wayZ * length) != Spot.Move.FREE) {
            return false;
        }
        agent.stretch.lay(agent, to.x(), to.y(), to.z(), false);
        return true;
    }

    /** Where an agent would come to if it were moved by so much. */
    Vector3dc slide(Agent agent, double byX, double byZ) {
        Vector3d before = new Vector3d(agent.x, agent.y, agent.z);
        Spot from = spotOf(agent);
        agent.x = before.x;
        agent.y = before.y;
        agent.z = before.z;
        if (from == null || across(from, before.x, before.z) > LEVEL) {
            return before.add(byX, 0, byZ);
        }
        Spot to = from.copy();
        var unused = to.move(before.x + byX - from.x(), before.z + byZ - from.z());
        return to.position();
    }

    /** Whether the straight line to a place on the mesh is free. */
    boolean sees(Agent agent, Vector3dc place) {
        Spot from = spotOf(agent);
        Spot to = from == null ? null : from.copy();
        return to != null
                && to.move(place.x() - to.x(), place.z() - to.z()) == Spot.Move.FREE
                && Math.abs(to.y() - place.y()) < LEVEL;
    }

    /** Gives an agent the height of its floor, after a stretch that was too long to be taken for level. */
    void level(Agent agent) {
        Spot spot = agent.spot;
        if (spot != null && spot.isValid()) {
            var unused = spot.move(agent.x - spot.x(), agent.z - spot.z());
            agent.y = spot.y();
        } else if (agent.stretch.isOnTerrain) {
            double ground = open.groundAt(agent.x, agent.z);
            agent.y = Double.isNaN(ground) ? agent.y : ground;
        }
        agent.stretch.end();
    }

    /** Whether a spot lies on the line that leads from an agent in a direction. */
    static boolean isOnLine(Agent agent, double wayX, double wayZ, Spot spot) {
        return Math.abs((spot.x() - agent.x) * wayZ - (spot.z() - agent.z) * wayX) < SLACK;
    }

    /** A wall lies ahead: the agent has been led off its route, or the mesh has changed. */
    private static boolean layAlongWall(Agent agent, Spot from, double byX, double byZ) {
        Spot to = from.copy();
        var unused = to.move(byX, byZ);
        double gain = ((to.x() - agent.x) * byX + (to.z() - agent.z) * byZ) / (byX * byX + byZ * byZ);
        agent.needsRoute |= gain < 0.7;
        if (gain < 0.05) {
            return false;
        }
        agent.stretch.lay(agent, to.x(), to.y(), to.z(), true);
        return true;
    }

    private boolean isNoHigher(Spot spot, double y) {
        return spot.y() < y + LEVEL || spot.y() < open.groundAt(spot.x(), spot.z()) + LEVEL;
    }

    private static boolean isAt(Spot spot, double x, double z) {
        return across(spot, x, z) <= SLACK;
    }

    private static double across(Spot spot, double x, double z) {
        return Flat.length(spot.x() - x, spot.z() - z);
    }
}
