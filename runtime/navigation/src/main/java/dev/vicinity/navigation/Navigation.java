package dev.vicinity.navigation;

import dev.vicinity.Vicinity;
import dev.vicinity.ground.Ground;
import dev.vicinity.ground.internal.body.Steering;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.navigation.internal.agent.Agents;
import dev.vicinity.navigation.internal.mesh.MeshCounts;
import dev.vicinity.navigation.internal.mesh.NavMesh;
import dev.vicinity.navigation.internal.search.Spot;
import dev.vicinity.navigation.internal.search.Way;
import dev.vicinity.navigation.internal.tile.AgentSize;
import dev.vicinity.record.Limits;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Gives a world a navigation mesh and the component type {@code NavAgent}. It ends with the world. */
public final class Navigation {
    /** How many metres over its floor a target is still reached. It leaves room for a camera's height, or a y that was guessed. */
    private static final double HIGHEST_ABOVE_A_FLOOR = 8;

    private final NavMesh mesh;

    private Navigation(ModuleHost host, Supplier<Worker> tileWorker, Steering steering) {
        mesh = new NavMesh(host, tileWorker);
        host.setMesh(mesh);
        Agents.install(host, mesh, steering);
    }

    /** The world's one such module, which costs nothing until it is configured or an agent has a target. */
    public static Navigation of(Vicinity world) {
        return of(world, () -> Worker.onThread("vicinity-navigation"));
    }

    static Navigation of(Vicinity world, Supplier<Worker> tileWorker) {
        // The ground joins first, so that physics has moved an agent by the time it arrives.
        Ground.of(world);
        return world.module(Navigation.class, host -> new Navigation(host, tileWorker, Steering.of(world)));
    }

    /** Turns the mesh on, or gives it other settings in place of the last. Tiles come with the next steps, and {@code flush} waits for them. */
    public void configure(NavSettings settings) {
        mesh.configure(
                new AgentSize(settings.radius, settings.height, settings.step, settings.slope), settings.loadRadius);
    }

    /**
     * The shortest way between the points of the mesh that are nearest to two places. If a collider near that way has just changed, this
     * waits for its tile to be made again.
     *
     * @throws IllegalStateException if the mesh is not on
     */
    public NavPath path(Vector3dc from, Vector3dc to) {
        Way way = on().checkedWay(checked(from, "from"), checked(to, "to"));
        Way.End end = way.end() == Way.End.COMPLETE && isHighAbove(way, to.y()) ? Way.End.BLOCKED : way.end();
        return new NavPath(way.corners(), NavPath.Result.valueOf(end.name()));
    }

    /**
     * The nearest point of the mesh. Null if there is none within a tile's side, or if the position's tile is not loaded.
     *
     * @throws IllegalStateException if the mesh is not on
     */
    public @Nullable Vector3d nearest(Vector3dc position) {
        Spot spot = on().checkedNearest(checked(position, "position"));
        return spot == null ? null : spot.position();
    }

    /** Whether the tile of a position is loaded. False while the mesh is not on. */
    public boolean isReady(Vector3dc position) {
        return mesh.isReady(checked(position, "position"));
    }

    /** How many tiles there are, and where they came from. */
    public NavStats stats() {
        MeshCounts counts = mesh.counts();
        return new NavStats(
                counts.tiles(),
                counts.pending(),
                counts.failed(),
                counts.polygons(),
                counts.bytes(),
                counts.made(),
                counts.read());
    }

    /** A y of 0 never is, since that is what one that is left out becomes. */
    private static boolean isHighAbove(Way way, double y) {
        return y != 0 && y - way.corners().get(way.corners().size() - 1).y() > HIGHEST_ABOVE_A_FLOOR;
    }

    private NavMesh on() {
        if (!mesh.isOn()) {
            throw new IllegalStateException("navigation is off: call configure first");
        }
        return mesh;
    }

    private static Vector3dc checked(Vector3dc place, String name) {
        Limits.coordinates(place.x(), place.y(), place.z(), name);
        return place;
    }
}
