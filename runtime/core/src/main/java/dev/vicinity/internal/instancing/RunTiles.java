package dev.vicinity.internal.instancing;

import com.jme3.scene.Node;
import dev.vicinity.internal.asset.Drawing;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The scene nodes under which rows are drawn. Light runs of up to 4 by 4 cells share a draw call. A heavier run shares with fewer, since
 * drawing its neighbours out of view would cost more than the calls that are saved.
 */
public final class RunTiles {
    /** What floats are measured from. */
    public interface Origin {
        /** Sets {@code into} to that for a place. */
        Vector3d forDrawing(double x, double z, Vector3d into);
    }

    /** The tiles of runs that are light, heavier and heaviest. */
    record Grid(Lattice largest, Lattice middling, Lattice smallest) {}

    static final class Tile {
        record Key(Lattice lattice, CellKey square) {
            @Override
            public boolean equals(@Nullable Object other) {
                return other instanceof Key key && square.equals(key.square) && lattice.hasSquaresOf(key.lattice);
            }

            @Override
            public int hashCode() {
                return square.hashCode();
            }
        }

        final Key key;
        final Node node;
        final Vector3d origin = new Vector3d();
        final Map<RunBatch.Key, RunBatch> batches = new HashMap<>(4);

        Tile(Key key) {
            this.key = key;
            this.node = new Node("rows");
        }
    }

    private static final int MOST_CELLS_ALONG_A_TILE = 4;

    /** Sixteen such runs make the largest draw call that is shared, and so the largest upload that one change causes. */
    private static final int MOST_ENTRIES_OF_A_LIGHT_RUN = 256;

    private static final long MOST_TRIANGLES_OF_A_LIGHT_RUN = 32_768;

    final Spares spares;
    final Drawing drawing;
    private final Node root;
    private final Origin origin;
    private final Map<Tile.Key, Tile> tiles = new HashMap<>();
    private volatile Grid grid = new Grid(Lattice.of(1), Lattice.of(1), Lattice.of(1));
    private volatile Vector3dc latestOrigin = new Vector3d();

    public RunTiles(Node root, Origin origin, Spares spares, Drawing drawing) {
        this.root = root;
        this.origin = origin;
        this.spares = spares;
        this.drawing = drawing;
    }

    /** How many children it has given the root. */
    public int count() {
        return tiles.size();
    }

    /** A tile goes round a map that wraps as a whole, and a period need not hold a whole number of large ones. */
    public void setGrid(Lattice cells) {
        grid = cells.torus().wraps()
                ? new Grid(cells, cells, cells)
                : new Grid(cells.blocks(MOST_CELLS_ALONG_A_TILE), cells.blocks(MOST_CELLS_ALONG_A_TILE / 2), cells);
    }

    /** The buffers catch up when they are next drawn. */
    public void followOrigin() {
        Vector3d now = new Vector3d();
        for (Tile tile : tiles.values()) {
            if (!originOf(tile.key, now).equals(tile.origin)) {
                tile.origin.set(now);
                tile.batches.values().forEach(Batch::outdateBounds);
            }
        }
    }

    /** Nothing is drawn again. */
    public void free() {
        tiles.values().forEach(tile -> tile.batches.values().forEach(RunBatch::free));
        tiles.clear();
    }

    Grid grid() {
        return grid;
    }

    void add(Run run) {
        long weight = weightOf(run);
        Lattice squares = weight == 0 ? grid.largest : weight < 4 ? grid.middling : grid.smallest;
        Tile tile = tileAt(new Tile.Key(squares, squares.unwrappedSquare(run.anchor.x, run.anchor.z)));
        RunBatch.Key key = new RunBatch.Key(run.look, run.mirrored, isDrawnAlone(run) ? run : null);
        RunBatch batch = tile.batches.get(key);
        if (batch == null) {
            batch = new RunBatch(spares, tile, key);
            tile.batches.put(key, batch);
        }
        batch.add(run);
        run.batch = batch;
    }

    void remove(Run run, RunBatch batch) {
        run.batch = null;
        batch.remove(run);
        if (batch.isEmpty()) {
            batch.retire();
            batch.tile.batches.remove(batch.key);
            if (batch.tile.batches.isEmpty()) {
                batch.tile.node.removeFromParent();
                tiles.remove(batch.tile.key);
            }
        }
    }

    /** On any thread: what floats were last measured from, or null if nothing has ever been drawn. */
    @Nullable
    Vector3dc drawnFrom() {
        return spares.anyDrawn() ? latestOrigin : null;
    }

    static boolean isDrawnAlone(Run run) {
        return weightOf(run) >= MOST_CELLS_ALONG_A_TILE * MOST_CELLS_ALONG_A_TILE;
    }

    /** 0 for a light run, and 1 more for each further light run that it weighs. */
    private static long weightOf(Run run) {
        Parts parts = run.look.parts();
        long entries = (long) run.size() * parts.mostPoses();
        long triangles = run.size() * parts.triangles();
        return Math.max((entries - 1) / MOST_ENTRIES_OF_A_LIGHT_RUN, (triangles - 1) / MOST_TRIANGLES_OF_A_LIGHT_RUN);
    }

    private Tile tileAt(Tile.Key key) {
        Tile tile = tiles.get(key);
        if (tile == null) {
            tile = new Tile(key);
            originOf(key, tile.origin);
            tiles.put(key, tile);
            root.attachChild(tile.node);
        }
        return tile;
    }

    private Vector3d originOf(Tile.Key key, Vector3d into) {
        origin.forDrawing(key.lattice.middleX(key.square), key.lattice.middleZ(key.square), into);
        if (!into.equals(latestOrigin)) {
            latestOrigin = new Vector3d(into);
        }
        return into;
    }
}
