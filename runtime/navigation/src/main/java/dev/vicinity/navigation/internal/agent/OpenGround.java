package dev.vicinity.navigation.internal.agent;

import dev.vicinity.ground.internal.body.Steering;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.Hit;
import dev.vicinity.internal.entity.World;
import dev.vicinity.navigation.internal.mesh.NavMesh;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Lays the stretches of agents that have no mesh under them. Where none will come they go straight, as on a journey. Where a tile
 * is on its way they do so only while rays find the way clear.
 */
final class OpenGround {
    /** No stretch is longer than this many metres, or it might pass over a tile. */
    private static final double LONGEST = 8;

    /** How far below its feet a floor is looked for, in metres. */
    private static final double LOWEST_FLOOR = 1.2;

    private final NavMesh mesh;
    private final World world;
    private final Steering steering;

    OpenGround(NavMesh mesh, World world, Steering steering) {
        this.mesh = mesh;
        this.world = world;
        this.steering = steering;
    }

    /** The terrain's height; not a number where there is none. */
    double groundAt(double x, double z) {
        try {
            return world.relief.heightAt(x, z);
        } catch (RuntimeException reportedForItsTile) {
            return Double.NaN;
        }
    }

    /** Returns false if the agent has to wait for the mesh. */
    boolean lay(Agent agent, double wayX, double wayZ, double wanted, boolean isOnRoute) {
        double length = Math.min(wanted, LONGEST);
        double x = agent.x + wayX * length;
        double z = agent.z + wayZ * length;
        double ground = groundAt(x, z);
        boolean isOnTerrain = Math.abs(agent.y - groundAt(agent.x, agent.z)) < Footing.LEVEL && !Double.isNaN(ground);
        // Which tiles are wanted is only known once a step has run with the mesh on.
        boolean isMeshComing = agent.isSettingOut || isComing(agent.x, agent.z) || isComing(x, z);
        if (isMeshComing && isOnTerrain && world.relief.isHole(x, z)) {
            return false;
        }
        double y = isOnTerrain ? ground : floorAt(x, agent.y, z);
        if (Double.isNaN(y)) {
            boolean mayFall = !Double.isNaN(ground) || !Double.isNaN(floorAt(agent.x, agent.y, agent.z));
            if (mayFall && (isComing(agent.x, agent.z) || isComing(x, z))) {
                return false;
            }
            // Nothing collides where it is not active, so a floor may be there all the same.
            y = Double.isNaN(ground) || !agent.entity.isActive() || agent.isSettingOut ? agent.y : ground;
            isOnTerrain = y == ground;
        }
        double beyond = mesh.size().radius();
        if (isMeshComing
                && hit(
                                new Vector3d(agent.x, agent.y + Footing.LEVEL, agent.z),
                                new Vector3d(x + wayX * beyond, y + Footing.LEVEL, z + wayZ * beyond))
                        != null) {
            return false;
        }
        agent.stretch.lay(agent, x, y, z, isOnRoute);
        agent.stretch.isOnTerrain = isOnTerrain;
        agent.unguided += length;
        agent.crossesFor -= length;
        return true;
    }

    boolean isComing(double x, double z) {
        return mesh.isWanted(x, z) && !mesh.hasTile(x, z);
    }

    private double floorAt(double x, double y, double z) {
        Hit floor = hit(new Vector3d(x, y + Footing.LEVEL, z), new Vector3d(x, y - LOWEST_FLOOR, z));
        return floor == null ? Double.NaN : floor.position().y();
    }

    private @Nullable Hit hit(Vector3dc from, Vector3dc to) {
        return steering.firstHit(
                from,
                to,
                entity -> entity.fields(AgentFields.TYPE) != null || entity.fields(BodyFields.CHARACTER) != null);
    }
}
