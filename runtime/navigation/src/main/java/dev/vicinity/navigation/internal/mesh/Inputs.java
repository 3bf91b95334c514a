package dev.vicinity.navigation.internal.mesh;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.area.AreaHold;
import dev.vicinity.internal.stream.area.StoredAreas;
import dev.vicinity.navigation.internal.make.TileInput;
import dev.vicinity.navigation.internal.obstacle.LiveObstacles;
import dev.vicinity.navigation.internal.obstacle.StoredObstacles;
import dev.vicinity.navigation.internal.tile.TileGrid;
import dev.vicinity.record.Limits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.joml.Vector3d;

/** Gathers what tiles are made from, and tells of each box in which that may have changed. */
final class Inputs implements StoredAreas.Watcher {
    private static final Box EVERYWHERE = Box.around(new Vector3d(), 4 * Limits.COORDINATE);

    private final World world;
    private final Assets assets;
    private final StoredAreas areas;
    private final LiveObstacles live;
    private final Consumer<Box> changed;

    private StoredObstacles stored;
    private int typesReplaced;
    private Consumer<GroundArea> reshaped = area -> {};

    Inputs(World world, Assets assets, StoredAreas areas, Consumer<EntityListener> listen, Consumer<Box> changed) {
        this.world = world;
        this.assets = assets;
        this.areas = areas;
        this.changed = changed;
        this.live = new LiveObstacles(world, assets, areas, changed);
        this.stored = new StoredObstacles(world.types, assets, world.relief);
        this.typesReplaced = world.types.replacements();
        areas.watch(this);
        listen.accept(live);
    }

    void onReshape(Consumer<GroundArea> listener) {
        reshaped = listener;
    }

    boolean hasNews() {
        return areas.hasNews() || live.hasNews() || hasOtherMeaning();
    }

    /** Tells of the changes so far. */
    void catchUp() {
        if (hasOtherMeaning()) {
            if (typesReplaced != world.types.replacements()) {
                typesReplaced = world.types.replacements();
                live.measureAll();
                changedEverywhere();
            }
            if (stored.relief() != world.relief) {
                reshaped.accept(world.relief.changesSince(stored.relief()));
            }
            stored = new StoredObstacles(world.types, assets, world.relief);
        }
        if (areas.hasNews()) {
            live.forgetReleased();
            areas.catchUp();
        }
        live.catchUp();
    }

    AreaHold hold(TileGrid grid, CellKey tile) {
        return areas.hold(grid.area(tile));
    }

    /** Begins the read. The tile's hold must be made. */
    TileInput of(TileGrid grid, CellKey tile) {
        Box area = grid.area(tile);
        Future<StoredAreas.Found> found;
        try {
            found = areas.read(area, Section.NAVIGATION, tile);
        } catch (StoreException e) {
            found = CompletableFuture.failedFuture(e);
        }
        return new TileInput(grid, tile, stored, live.over(area, grid.map()), live.takenOver(), found);
    }

    /** Visits boxes that hold all the stored obstacles between them, but for the far ends of vast ones. */
    void forEachStoredBox(Consumer<Box> visitor) {
        areas.forEachFootprint(visitor);
    }

    @Override
    public void changed(Box area) {
        changed.accept(area);
    }

    @Override
    public void changedEverywhere() {
        changed.accept(EVERYWHERE);
    }

    @Override
    public void unfiled(LiveEntity root) {
        live.touch(root);
    }

    /** Whether the same stored groups would give other obstacles now. */
    private boolean hasOtherMeaning() {
        return stored.relief() != world.relief || typesReplaced != world.types.replacements();
    }
}
