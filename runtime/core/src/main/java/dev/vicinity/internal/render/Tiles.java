package dev.vicinity.internal.render;

import com.jme3.scene.Node;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.instancing.RunTiles;
import dev.vicinity.internal.instancing.Spares;
import dev.vicinity.internal.lighting.Lamps;
import dev.vicinity.internal.root.SceneRoot;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.record.Transform;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a node for each square in which something is drawn, since jME is slow with many children of one node. */
final class Tiles {
    private static final double SMALLEST = 16;

    /** The far field has few entities in a cell and many cells, so its tiles are larger, to keep draw calls down. */
    private static final int CELLS_ALONG_A_PROXY_TILE = 8;

    final Spares spares;

    final RunTiles runs;
    final SceneOrigin origin;
    final ModelLights lights;

    /** The entities that are drawn as copies, which may have controls. */
    final Set<Copy> copies = new HashSet<>();

    /** Those that are left out of the scene, since nothing can see that. */
    final Set<Copy> unseen = new HashSet<>(0);

    final Set<Merged> merged = new HashSet<>();

    private final Node root;
    private final Map<Tile.Key, Tile> tiles = new HashMap<>();
    private Lattice near = Lattice.of(SMALLEST);
    private Lattice far = near.blocks(CELLS_ALONG_A_PROXY_TILE);

    /** Entities mostly come cell by cell. */
    private @Nullable Tile latest;

    private boolean isOfAServer;
    private boolean hasBeenSeen;

    Tiles(Node root, Lamps lamps, SceneOrigin origin, Assets assets) {
        this.spares = new Spares(assets.uploads::charge);
        this.runs = new RunTiles(root, origin::forDrawing, spares, assets.drawing);
        this.origin = origin;
        this.root = root;
        this.lights = new ModelLights(lamps, origin);
    }

    int count() {
        return tiles.size() + runs.count();
    }

    Stream<InstanceBatch> batches() {
        return tiles.values().stream()
                .flatMap(tile ->
                        Stream.concat(tile.batches(false).values().stream(), tile.batches(true).values().stream()));
    }

    /** Whether the scene is a server's, and the game has never asked for its root. Any thread may ask, for a hint. */
    boolean isUnseen() {
        return isOfAServer && !hasBeenSeen;
    }

    void setOfAServer(boolean is) {
        isOfAServer = is;
        placeUnseen();
    }

    void noteSeen() {
        hasBeenSeen = true;
        placeUnseen();
    }

    private void placeUnseen() {
        if (!isUnseen() && !unseen.isEmpty()) {
            for (Copy copy : List.copyOf(unseen)) {
                copy.place(this);
                unseen.remove(copy);
            }
            SceneRoot.topOf(root).updateGeometricState();
        }
    }

    /** Instances catch up when they are next drawn. */
    void followOrigin() {
        for (Tile tile : tiles.values()) {
            tile.follow(origin);
        }
        runs.followOrigin();
        List.copyOf(copies).forEach(copy -> copy.place(this));
        List.copyOf(merged).forEach(proxy -> proxy.place(this));
        lights.followAll();
    }

    /** Frees the buffers of all that is drawn. The tiles have left the scene, and nothing is drawn again. */
    void free() {
        tiles.values().forEach(Tile::free);
        copies.forEach(Copy::retire);
        unseen.forEach(Copy::retire);
        unseen.clear();
        runs.free();
        spares.free();
    }

    void setGrid(Lattice grid) {
        near = grid.withSize(Math.max(grid.size(), SMALLEST));
        far = grid.torus().wraps() ? near : near.blocks(CELLS_ALONG_A_PROXY_TILE);
        runs.setGrid(near);
        origin.setTorus(grid.torus());
    }

    /** The tile for an entity at a place. It changes from {@code current}, which may be null, only if it must. */
    Tile move(LiveEntity entity, Transform world, @Nullable Tile current) {
        Lattice squares = entity.isInProxy() ? far : near;
        if (current != null && current.holds(world, squares.size())) {
            return current;
        }
        if (current != null) {
            leave(current);
        }
        Tile tile = latest;
        if (tile == null || !tile.holds(world, squares.size())) {
            tile = tiles.computeIfAbsent(
                    new Tile.Key(squares, squares.unwrappedSquare(world.x(), world.z())), key -> new Tile(key, origin));
            latest = tile;
        }
        if (tile.users++ == 0) {
            root.attachChild(tile.node);
        }
        return tile;
    }

    void leave(Tile tile) {
        if (--tile.users == 0) {
            tiles.remove(tile.key);
            tile.node.removeFromParent();
            latest = null;
        }
    }
}
