package dev.vicinity.navigation.internal.make;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.area.StoredAreas;
import dev.vicinity.navigation.internal.obstacle.Obstacle;
import dev.vicinity.navigation.internal.tile.AgentSize;
import dev.vicinity.navigation.internal.tile.Fingerprint;
import dev.vicinity.navigation.internal.tile.HeightGrid;
import dev.vicinity.navigation.internal.tile.Interior;
import dev.vicinity.navigation.internal.tile.Outline;
import dev.vicinity.navigation.internal.tile.TileCodec;
import dev.vicinity.navigation.internal.tile.TileGrid;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Makes tiles, one at a time, on whichever thread asks. It keeps its working memory from one to the next. */
public final class TileMaker {
    /**
     * What came of an input.
     *
     * @param polygons null if the tile has the fingerprint that the caller knew
     * @param isFromFile whether they were read from the world file
     * @param isPlain whether there is no obstacle over the tile
     * @param ground around all the ground that the tile depends on, its obstacles' too
     */
    public record Made(
            long fingerprint,
            @Nullable List<Outline> polygons,
            @Nullable HeightGrid terrain,
            List<Interior> interiors,
            boolean isFromFile,
            boolean isPlain,
            Box ground) {}

    /** An obstacle measured from the tile's least corner. */
    private record Placed(long fingerprint, Obstacle obstacle, Matrix4x3dc place) {}

    /** Part of each fingerprint. Raise it when the same input is to give other polygons. */
    private static final int METHOD = 1;

    /** Places are rounded to this, in metres, so that storing a collider does not change its tile. */
    private static final double PLACE_UNIT = 1.0 / 4096;

    /** After a tile with more floors than this, the working memory is let go. */
    private static final int MOST_FLOORS_KEPT = 1 << 18;

    /** A larger mesh is art that no tile should keep in memory, so only the polygons tell of its inside. */
    private static final int MOST_TRIANGLES_KEPT = 256;

    private final Assets assets;

    /** Fair, so that the frame thread waits for one tile at most. */
    private final Lock lock = new ReentrantLock(true);

    private final Map<Figure, Long> meshPrints = new WeakHashMap<>();
    private Voxels voxels = new Voxels();
    private Rasteriser rasteriser = new Rasteriser(voxels);
    private Floors floors = new Floors();

    public TileMaker(Assets assets) {
        this.assets = assets;
    }

    /** The input's read must be done. With the fingerprint of the tile that stands, nothing is made if that still fits. */
    public Made make(TileInput input, OptionalLong known) {
        StoredAreas.Found found = Archive.await(input.found());
        lock.lock();
        try (Lease lease = assets.cache.lease()) {
            return lease.work(() -> make(input, found, known, lease));
        } finally {
            lock.unlock();
        }
    }

    private Made make(TileInput input, StoredAreas.Found found, OptionalLong known, Lease lease) {
        TileGrid grid = input.grid();
        TerrainPatch terrain = input.stored().relief() instanceof Landscape landscape
                ? TerrainPatch.under(input.key(), grid, landscape)
                : null;
        HeightGrid heights = terrain == null ? null : terrain.heights();
        Box ground = new Box().set(grid.area(input.key()));
        Collection<Placed> obstacles = obstacles(input, found.cells(), ground, lease);
        long print = fingerprint(grid, terrain, obstacles);
        if (known.isPresent() && known.getAsLong() == print) {
            return new Made(print, null, heights, List.of(), false, obstacles.isEmpty(), ground);
        }
        List<Outline> stored = TileCodec.decode(found.block(), print, grid.cells(), heights);
        return new Made(
                print,
                stored == null ? polygons(grid, terrain, obstacles, lease) : stored,
                heights,
                interiors(obstacles, lease),
                stored != null,
                obstacles.isEmpty(),
                ground);
    }

    /** In an order that does not depend on their ids, or on where they are kept. {@code ground} grows around where they stand. */
    private Collection<Placed> obstacles(TileInput input, List<Columns> cells, Box ground, Lease lease) {
        Box area = input.grid().area(input.key());
        Torus map = input.grid().map();
        List<Obstacle> near = new ArrayList<>(input.live());
        for (Columns cell : cells) {
            for (Obstacle obstacle : input.stored().in(cell, lease)) {
                if (map.meets(obstacle.bounds(), area) && !input.takenOver().contains(obstacle.root())) {
                    near.add(obstacle);
                    Optional.ofNullable(input.stored().feetOf(obstacle, cell)).ifPresent(ground::enclose);
                }
            }
        }
        Map<Long, Placed> placed = new TreeMap<>();
        for (Obstacle obstacle : near) {
            for (Vector3d shift : map.shiftsOnto(obstacle.bounds(), area)) {
                if (obstacle.bounds().moved(shift).meets(area)) {
                    Placed one = place(
                            obstacle,
                            shift.sub(
                                    input.key().x() * input.grid().side(),
                                    0,
                                    input.key().z() * input.grid().side()),
                            lease);
                    placed.put(one.fingerprint, one);
                }
            }
        }
        return placed.values();
    }

    private Placed place(Obstacle obstacle, Vector3dc shift, Lease lease) {
        double[] numbers =
                new Matrix4x3d(obstacle.place()).translateLocal(shift).get(new double[12]);
        Fingerprint print = new Fingerprint().addBits(obstacle.kind().name().hashCode());
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Math.rint(numbers[i] / PLACE_UNIT) * PLACE_UNIT;
            print.add(numbers[i]);
        }
        Matrix4x3d place = new Matrix4x3d().set(numbers);
        if (obstacle.model() != null) {
            print.addBits(meshPrints.computeIfAbsent(figure(obstacle, place, lease), Figure::fingerprint));
        }
        return new Placed(print.value(), obstacle, place);
    }

    private Figure figure(Obstacle obstacle, Matrix4x3dc place, Lease lease) {
        Vector3d size = place.getScale(new Vector3d());
        double thinnest = size.get(size.minComponent());
        return switch (obstacle.kind()) {
            case BOX -> Figure.CUBE;
            case SPHERE -> Figure.rounded(1, size.get(size.maxComponent()) / 2);
            case CAPSULE -> Figure.rounded(thinnest / size.y, Math.max(size.x, size.z) / 2);
            case MESH, HULL -> Figure.of(requireNonNull(obstacle.model()), assets, lease);
        };
    }

    private List<Interior> interiors(Collection<Placed> obstacles, Lease lease) {
        List<Interior> interiors = new ArrayList<>();
        for (Placed each : obstacles) {
            Vector3d size = each.place.getScale(new Vector3d());
            switch (each.obstacle.kind()) {
                case BOX -> interiors.add(Interior.ofBox(each.place));
                case SPHERE -> interiors.add(Interior.ofRounded(each.place, 1));
                case CAPSULE -> interiors.add(Interior.ofRounded(each.place, size.get(size.minComponent()) / size.y));
                case MESH, HULL -> {
                    Figure figure = figure(each.obstacle, each.place, lease);
                    if (figure.indices.length <= 3 * MOST_TRIANGLES_KEPT) {
                        interiors.add(Interior.ofTriangles(each.place, figure.positions, figure.indices));
                    }
                }
            }
        }
        return List.copyOf(interiors);
    }

    private List<Outline> polygons(
            TileGrid grid, @Nullable TerrainPatch terrain, Collection<Placed> obstacles, Lease lease) {
        if (obstacles.isEmpty() && (terrain == null || terrain.isOpen(grid))) {
            int side = grid.cells();
            return terrain == null
                    ? List.of()
                    : List.of(new Outline(
                            new int[] {0, 0, 0, side, side, side, side, 0},
                            IntStream.range(0, Outline.SIDES)
                                    .map(Outline::border)
                                    .toArray(),
                            terrain.heights()));
        }
        boolean keepsMemory = false;
        try {
            rasteriser.begin(grid);
            obstacles.forEach(each -> rasteriser.add(figure(each.obstacle, each.place, lease), each.place));
            if (terrain != null) {
                rasteriser.add(terrain);
            }
            floors.find(voxels, grid);
            floors.erode(grid.clearance());
            List<Outline> polygons = Polygoniser.cover(floors, grid, terrain == null ? null : terrain.heights());
            keepsMemory = floors.field.spanCount <= MOST_FLOORS_KEPT;
            return polygons;
        } finally {
            if (!keepsMemory) {
                voxels = new Voxels();
                rasteriser = new Rasteriser(voxels);
                floors = new Floors();
            }
        }
    }

    private static long fingerprint(TileGrid grid, @Nullable TerrainPatch terrain, Collection<Placed> obstacles) {
        AgentSize size = grid.size();
        Fingerprint print = new Fingerprint().add(METHOD).add(grid.side()).add(grid.cells());
        print.add(size.radius()).add(size.height()).add(size.step()).add(size.slope());
        if (terrain != null) {
            terrain.addTo(print);
        }
        obstacles.forEach(obstacle -> print.addBits(obstacle.fingerprint));
        return print.value();
    }
}
