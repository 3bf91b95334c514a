package dev.vicinity.ground.internal.tile;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.tile.TileCollider.Solid;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.GroundTile;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.store.Worker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The tiles that collide: those that the rule wants around the sources, and those that content stands on. */
final class SolidTiles {
    /** A body that is a source must have ground a little way ahead, or it would wait for ever at a tile's edge. */
    private static final Band LEAST = new Band(10, 20);

    /** No source or cell makes the ground solid further than this many tiles from its middle. */
    private static final int MOST_TILES = 64;

    private final Landscape landscape;
    private final Consumer<GroundArea> reshaped;
    private final Workshop<Solid> workshop;
    private final Map<CellKey, Piece<Solid>> tiles = new LinkedHashMap<>();
    private final Set<Piece<Solid>> unwanted = new LinkedHashSet<>();
    private Reaches reaches = Reaches.NONE;
    private int pass;
    private long solid;

    /** {@code reshaped} is told where the ground that collides has changed. */
    SolidTiles(
            Landscape landscape,
            Worker worker,
            Function<CellKey, Supplier<Solid>> plan,
            Consumer<GroundArea> reshaped) {
        this.landscape = landscape;
        this.reshaped = reshaped;
        this.workshop =
                new Workshop<>(worker, tile -> plan.apply(tile.key), tile -> reaches.distanceTo(tile), this::land);
    }

    void redo(GroundArea change) {
        for (Piece<Solid> tile : tiles.values()) {
            CellEvent.Square square = bounds(tile.key);
            if (change.meets(square.minX(), square.minZ(), square.maxX(), square.maxZ())) {
                workshop.redo(tile, change);
            }
        }
    }

    void aim(List<Reach> inWorld) {
        reaches = Reaches.over(landscape, inWorld, this::limited);
        pass++;
        reaches.sweep(landscape.tileSide, (key, band, distance) -> {
            Piece<Solid> tile = distance <= band.outer() ? tiles.get(key) : null;
            if (band.holds(distance, tile != null && tile.wanted) && landscape.has(key, landscape.tileSquares)) {
                tile = tile == null ? make(key) : tile;
                tile.heldInPass = pass;
                tile.wanted = true;
            }
        });
        for (Piece<Solid> tile : tiles.values()) {
            tile.wanted = tile.heldInPass == pass;
            review(tile);
        }
        workshop.reorder();
    }

    void pin(CellEvent.Square square, int change) {
        allUnder(square, key -> {
            Piece<Solid> tile = tiles.containsKey(key) ? tiles.get(key) : make(key);
            tile.pins += change;
            review(tile);
            return true;
        });
    }

    boolean isSolid(CellEvent.Square square) {
        return allUnder(square, this::isSolid);
    }

    /** As the clause that follows "because"; null if it is solid. */
    @Nullable
    String whyNotSolid(CellEvent.Square square) {
        if (allUnder(square, key -> isCurrent(key, square))) {
            return null;
        }
        if (!allUnder(square, tiles::containsKey)) {
            return "the ground there is not solid, being beyond every source's collision radius and under no cell that"
                    + " stands";
        }
        String fault = fault(square);
        return fault == null ? "the ground there is not solid yet" : "the ground there cannot be built: " + fault;
    }

    boolean isSolidWithin(double x, double z, double radius) {
        double reach = Math.min(radius, MOST_TILES * landscape.tileSide);
        CellEvent.Square square = new CellEvent.Square(x - reach, z - reach, x + reach, z + reach);
        return allUnder(
                square,
                key -> isCurrent(key, square)
                        || key.distanceFrom(x - landscape.originX, z - landscape.originZ, landscape.tileSide) > reach);
    }

    @Nullable
    String fault(CellEvent.Square square) {
        List<String> faults = new ArrayList<>(0);
        allUnder(square, key -> {
            Piece<Solid> tile = tiles.get(key);
            return tile == null || tile.fault == null || !faults.add(tile.fault);
        });
        return faults.isEmpty() ? null : faults.get(0);
    }

    /** No more than half the budget goes on releases, so that neither direction holds up the other. */
    void advance(Allowance allowance) {
        if (!unwanted.isEmpty()) {
            for (Piece<Solid> tile : List.copyOf(unwanted)) {
                if (tile.built == null || (allowance.isOpen() && 2 * allowance.spent < allowance.budget)) {
                    allowance.spent += tile.built == null ? 0 : 1;
                    drop(tile);
                }
            }
        }
        workshop.advance(allowance);
    }

    long finished() {
        return workshop.finished;
    }

    @Nullable
    String anyFault() {
        return workshop.anyFault();
    }

    long pending() {
        return workshop.pending();
    }

    boolean isBusy() {
        return workshop.pending() > 0 || !unwanted.isEmpty();
    }

    long count() {
        return solid;
    }

    long bytes() {
        return solid * Float.BYTES * (landscape.tileSquares + 1) * (landscape.tileSquares + 1);
    }

    List<GroundTile> map(CellEvent.Square area) {
        return tiles.values().stream()
                .map(tile -> new GroundTile(bounds(tile.key), tile.built != null))
                .filter(tile -> tile.bounds().maxX() > area.minX()
                        && tile.bounds().minX() < area.maxX()
                        && tile.bounds().maxZ() > area.minZ()
                        && tile.bounds().minZ() < area.maxZ())
                .toList();
    }

    void clear() {
        List.copyOf(tiles.values()).forEach(this::drop);
    }

    private void land(Piece<Solid> tile, @Nullable Solid earlier) {
        requireNonNull(tile.built).add();
        if (earlier == null) {
            solid++;
            return;
        }
        earlier.remove();
        tile.changesInHand.forEach(reshaped);
    }

    private boolean isCurrent(CellKey key, CellEvent.Square square) {
        Piece<Solid> tile = tiles.get(key);
        return tile != null && tile.built != null && !tile.isLateOver(square);
    }

    private Band limited(Band band) {
        double most = MOST_TILES * landscape.tileSide;
        return band.atLeast(LEAST).cappedBy(new Band(most, most + landscape.tileSide));
    }

    private CellEvent.Square bounds(CellKey key) {
        long squares = landscape.tileSquares;
        return new CellEvent.Square(
                landscape.originX + key.x() * landscape.tileSide,
                landscape.originZ + key.z() * landscape.tileSide,
                landscape.originX + (double) landscape.clamp((key.x() + 1L) * squares) * landscape.spacing,
                landscape.originZ + (double) landscape.clamp((key.z() + 1L) * squares) * landscape.spacing);
    }

    private boolean isSolid(CellKey key) {
        Piece<Solid> tile = tiles.get(key);
        return tile != null && tile.built != null;
    }

    /** Whether each tile that a square overlaps passes a test. A square with no area has the tile that it lies in. */
    private boolean allUnder(CellEvent.Square square, Predicate<CellKey> test) {
        double side = landscape.tileSide;
        CellKey min = CellKey.nearest(square.minX() - landscape.originX, square.minZ() - landscape.originZ, side);
        long endX = Math.max(min.x() + 1L, (long) Math.ceil((square.maxX() - landscape.originX) / side));
        long endZ = Math.max(min.z() + 1L, (long) Math.ceil((square.maxZ() - landscape.originZ) / side));
        long trim = Math.max(0, Math.max(endX - min.x(), endZ - min.z()) / 2 - MOST_TILES - 1);
        for (long x = min.x() + trim; x < endX - trim; x++) {
            for (long z = min.z() + trim; z < endZ - trim; z++) {
                CellKey key = new CellKey((int) x, (int) z);
                if (landscape.has(key, landscape.tileSquares) && !test.test(key)) {
                    return false;
                }
            }
        }
        return true;
    }

    private Piece<Solid> make(CellKey key) {
        Piece<Solid> tile = new Piece<>(key, 0, landscape.tileSide);
        tiles.put(key, tile);
        workshop.order(tile);
        return tile;
    }

    private void review(Piece<Solid> tile) {
        if (tile.wanted || tile.pins > 0) {
            unwanted.remove(tile);
        } else {
            unwanted.add(tile);
        }
    }

    private void drop(Piece<Solid> tile) {
        workshop.cancel(tile);
        unwanted.remove(tile);
        tiles.remove(tile.key);
        if (tile.built != null) {
            tile.built.remove();
            solid--;
        }
    }
}
