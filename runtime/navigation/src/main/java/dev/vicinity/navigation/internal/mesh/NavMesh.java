package dev.vicinity.navigation.internal.mesh;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.FloorPolygon;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.port.MeshPort;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.navigation.internal.make.TileMaker;
import dev.vicinity.navigation.internal.search.Nearest;
import dev.vicinity.navigation.internal.search.Pathfinder;
import dev.vicinity.navigation.internal.search.Spot;
import dev.vicinity.navigation.internal.search.Way;
import dev.vicinity.navigation.internal.tile.AgentSize;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The navigation mesh of one world, on the frame thread. It costs nothing until it is turned on. Places are in the world's metres,
 * and a y that is not a number means the ground.
 *
 * <p>A walker keeps a {@link Spot} from {@link #nearest}, and goes with {@link Spot#move}. It keeps a {@link Way} from {@link #way}.
 * Whenever {@link #revision} has changed, it asks both whether they are still valid, and a way that was not complete may have
 * become so. Only {@link #checkedWay} and {@link #checkedNearest} ever wait: the rest answer from the tiles as they stand, which
 * lag a change of colliders by a step or a few.
 */
public final class NavMesh implements MeshPort {
    private final Function<AgentSize, MeshKeeper> start;
    private final Runnable pullMoves;
    private final DoubleSupplier time;

    private AgentSize size = AgentSize.USUAL;
    private @Nullable MeshKeeper keeper;

    public NavMesh(ModuleHost host, Supplier<Worker> worker) {
        pullMoves = host::pullMoves;
        time = host::time;
        start = first -> {
            MeshKeeper started = new MeshKeeper(
                    first,
                    host.rules(),
                    time,
                    changed -> new Inputs(host.entities(), host.assets(), host.storedAreas(), host::listen, changed),
                    new TileMaker(host.assets()),
                    worker.get());
            host.afterRule(started);
            host.onClose(started::close);
            return started;
        };
    }

    /** Turns it on with the usual settings, unless it is on. Tiles come from the next step. Do not call it from an entity listener. */
    public void turnOn() {
        if (!isOn()) {
            configure(size, null);
        }
    }

    /** Turns it on. With no load radius it follows each source's own. Another size makes every tile again. */
    public void configure(AgentSize newSize, @Nullable Double loadRadius) {
        size = newSize;
        started().configure(newSize, loadRadius);
    }

    public boolean isOn() {
        return keeper != null && keeper.isOn();
    }

    public AgentSize size() {
        return size;
    }

    /** Changes whenever a tile comes, goes or is made again. */
    public long revision() {
        return keeper == null ? 0 : keeper.tally.revision();
    }

    /** Whether the tile of a place stands. It may have no polygon there. */
    public boolean hasTile(double x, double z) {
        return keeper != null && keeper.stream().tiles.at(x, z) != null;
    }

    /** Whether a source wants the tile of a place, so that it stands or is on its way. */
    public boolean isWanted(double x, double z) {
        return keeper != null && keeper.stream().slotAt(x, z) != null;
    }

    /** Whether the tile of a place is about to be made, or made again. One in which something keeps moving never is. */
    public boolean isDue(double x, double z) {
        Slot slot = keeper == null ? null : keeper.stream().slotAt(x, z);
        return slot != null && (!slot.hasTile() || (slot.doubt() != null && !slot.isRestless(time.getAsDouble())));
    }

    /** The nearest point of the mesh, within about 32 m. Null if there is none, or if the place has no tile. */
    public @Nullable Spot nearest(double x, double y, double z) {
        return keeper == null ? null : Nearest.to(keeper.stream().tiles, x, y, z);
    }

    /** The shortest way from a valid spot toward a place. */
    public Way way(Spot from, double x, double y, double z) {
        TileStream stream = requireNonNull(keeper).stream();
        return Pathfinder.find(stream.tiles, from, x, y, z, stream.queue.isAnyMissing());
    }

    /** As {@link #hasTile}, after a change of the map has been taken in. */
    public boolean isReady(Vector3dc place) {
        return keeper != null && current().tiles.at(place.x(), place.z()) != null;
    }

    /** As {@link #nearest}, after any tile around the place that is out of date has been made again. */
    public @Nullable Spot checkedNearest(Vector3dc place) {
        TileStream stream = current();
        while (true) {
            Spot spot = nearest(place.x(), place.y(), place.z());
            Set<Slot> inDoubt = new LinkedHashSet<>();
            double distance =
                    spot == null ? stream.grid.side() : Vector2d.distance(place.x(), place.z(), spot.x(), spot.z());
            stream.addInDoubt(place, distance + stream.grid.border() * stream.grid.cell(), inDoubt);
            if (!requireNonNull(keeper).finishNow(inDoubt)) {
                return spot;
            }
        }
    }

    /** As {@link #way}, after any tile has been made again in which something has changed near the way or the straight line, or that may unblock it. */
    public Way checkedWay(Vector3dc from, Vector3dc to) {
        TileStream stream = current();
        Torus map = stream.grid.map();
        Vector3d beside = new Vector3d(to).add(map.shiftX(to.x(), from.x()), 0, map.shiftZ(to.z(), from.z()));
        requireNonNull(keeper).finishNow(stream.inDoubtAlong(List.of(from, beside)));
        boolean hasLookedForAnOpening = false;
        while (true) {
            Spot start = nearest(from.x(), from.y(), from.z());
            Way way = start == null
                    ? Pathfinder.nowhere(hasTile(from.x(), from.z()) ? Way.End.BLOCKED : Way.End.PARTIAL)
                    : way(start, to.x(), to.y(), to.z());
            Set<Slot> inDoubt = stream.inDoubtAlong(way.corners());
            if (way.end() == Way.End.BLOCKED && !hasLookedForAnOpening) {
                hasLookedForAnOpening = true;
                inDoubt.addAll(stream.inDoubtNearest(to, time.getAsDouble()));
            }
            if (!keeper.finishNow(inDoubt)) {
                return way;
            }
        }
    }

    public MeshCounts counts() {
        if (keeper == null) {
            return new MeshCounts(0, 0, 0, 0, 0, 0, 0);
        }
        TileStream stream = current();
        return new MeshCounts(
                stream.tiles.all().size(),
                stream.queue.pending(),
                stream.queue.failed().size(),
                stream.tiles.polygons(),
                stream.tiles.bytes(),
                keeper.tally.made(),
                keeper.tally.read());
    }

    @Override
    public List<FloorPolygon> map(CellEvent.Square area) {
        return keeper == null ? List.of() : MeshReports.map(keeper.stream(), area);
    }

    @Override
    public GroundPort.@Nullable Trouble trouble(CellEvent.@Nullable Square area) {
        return keeper == null ? null : MeshReports.trouble(keeper.stream(), area, time.getAsDouble());
    }

    @Override
    public void bake(@Nullable Boolean wish, Progress progress, BiConsumer<CellKey, byte[]> blocks) {
        if (wish == null ? isOn() : wish) {
            started().bake(progress, blocks);
        }
    }

    private MeshKeeper started() {
        if (keeper == null) {
            keeper = start.apply(size);
        }
        return keeper;
    }

    private TileStream current() {
        pullMoves.run();
        return requireNonNull(keeper).current();
    }
}
