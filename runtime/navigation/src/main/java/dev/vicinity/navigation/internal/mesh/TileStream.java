package dev.vicinity.navigation.internal.mesh;

import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.navigation.internal.make.TileMaker;
import dev.vicinity.navigation.internal.search.LinkedTiles;
import dev.vicinity.navigation.internal.tile.TileGrid;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The tiles of one grid: which the sources want, and which a change has put in doubt. */
final class TileStream {
    /** No source or region wants tiles further than this many from its middle. */
    private static final int MOST_TILES = 64;

    private static final int MOST_CHECKED_FOR_AN_OPENING = 16;

    private static final int LEAST_DROPPED = 2;

    final TileGrid grid;
    final LinkedTiles tiles;
    final TileQueue queue;

    private final Tally tally;
    private final Long2ObjectMap<Slot> slots = new Long2ObjectLinkedOpenHashMap<>();
    private final Deque<Slot> unwanted = new ArrayDeque<>();
    private int pass;

    TileStream(TileGrid grid, Inputs inputs, TileMaker maker, Worker worker, Tally tally, DoubleSupplier time) {
        this.grid = grid;
        this.tally = tally;
        this.tiles = new LinkedTiles(grid);
        this.queue = new TileQueue(tiles, inputs, maker, worker, tally, time);
    }

    /** Null if no source wants it. */
    @Nullable
    Slot slotAt(double x, double z) {
        return slots.get(grid.keyAt(x, z));
    }

    Collection<Slot> slots() {
        return slots.values();
    }

    /** Applies the rule. */
    void aim(List<Reach> reaches) {
        pass++;
        reaches.forEach(this::sweep);
        unwanted.clear();
        for (Slot slot : slots.values()) {
            if (slot.wantedInPass != pass) {
                slot.distance = Double.POSITIVE_INFINITY;
                unwanted.add(slot);
            }
        }
    }

    boolean hasUnwanted() {
        return !unwanted.isEmpty();
    }

    /** Drops the slots that are no longer wanted, while there is time, and returns how many. The first few always fit. */
    int dropUnwanted(Budget budget) {
        int dropped = 0;
        while (!unwanted.isEmpty() && (dropped < LEAST_DROPPED || !budget.isHalfGone())) {
            drop(unwanted.remove());
            dropped++;
        }
        return dropped;
    }

    void clear() {
        aim(List.of());
        dropUnwanted(Budget.unlimited());
    }

    /** Puts the tiles under a box in doubt. */
    void changed(Box box) {
        if (grid.countUnder(box) > slots.size()) {
            slots.values().forEach(slot -> doubt(slot, box));
        } else {
            grid.forEachUnder(box, key -> Optional.ofNullable(slots.get(key)).ifPresent(slot -> doubt(slot, box)));
        }
    }

    /** Puts the tiles in doubt that depend on some ground. What a job under way depends on is not known yet. */
    void changed(GroundArea area) {
        for (Slot slot : slots.values()) {
            if (slot.job != null || slot.ground == null || area.isUnder(slot.ground)) {
                doubt(slot, grid.area(slot.key));
            }
        }
    }

    /** The slots with a tile in which something may have changed near a line. */
    Set<Slot> inDoubtAlong(List<Vector3dc> line) {
        Set<Slot> found = new LinkedHashSet<>();
        double margin = grid.border() * grid.cell();
        for (int i = 0; i < line.size() && queue.pending() > 0; i++) {
            Vector3dc from = line.get(Math.max(0, i - 1));
            Vector3dc to = line.get(i);
            double strides = Math.ceil(Vector2d.distance(from.x(), from.z(), to.x(), to.z()) / margin);
            // Only the tiles around a source can be in doubt, so a line is not followed for ever.
            for (int stride = 0; stride <= Math.min(strides, 2 * MOST_TILES * grid.side() / margin); stride++) {
                addInDoubt(from.lerp(to, stride / Math.max(1, strides), new Vector3d()), 2 * margin, found);
            }
        }
        return found;
    }

    /** The few that are nearest to a place, but for those in which something keeps moving. */
    List<Slot> inDoubtNearest(Vector3dc place, double now) {
        Torus map = grid.map();
        return queue.pending() == 0
                ? List.of()
                : slots.values().stream()
                        .filter(slot -> slot.hasTile() && slot.doubt() != null && !slot.isRestless(now))
                        .sorted(Comparator.comparingDouble(slot -> {
                            Vector3d way = grid.area(slot.key).centre().sub(place);
                            return Math.hypot(way.x + map.shiftX(way.x, 0), way.z + map.shiftZ(way.z, 0));
                        }))
                        .limit(MOST_CHECKED_FOR_AN_OPENING)
                        .toList();
    }

    /** Adds those within a distance of a place. */
    void addInDoubt(Vector3dc place, double distance, Set<Slot> found) {
        Box column = new Box().enclose(place.x(), 0, place.z(), distance, Double.MAX_VALUE, distance);
        for (int x = grid.index(column.min().x()); x <= grid.index(column.max().x()); x++) {
            for (int z = grid.index(column.min().z());
                    z <= grid.index(column.max().z());
                    z++) {
                Slot slot = slots.get(grid.key(x, z));
                Box doubt = slot == null || !slot.hasTile() ? null : slot.doubt();
                if (doubt != null && grid.map().meets(doubt, column)) {
                    found.add(slot);
                }
            }
        }
    }

    private void doubt(Slot slot, Box box) {
        if (grid.map().meets(box, grid.area(slot.key))) {
            slot.changes = Box.union(slot.changes, box);
            queue.order(slot);
        }
    }

    private void sweep(Reach reach) {
        double side = grid.side();
        Lattice squares = Lattice.of(side);
        double radius = Math.min(reach.extent(false), MOST_TILES * side) + side / 64;
        for (int x = grid.index(reach.x() - radius); x <= grid.index(reach.x() + radius); x++) {
            for (int z = grid.index(reach.z() - radius); z <= grid.index(reach.z() + radius); z++) {
                double distance = reach.distanceTo(new CellKey(x, z), squares);
                if (distance <= reach.content().outer()) {
                    want(grid.key(x, z), reach.content(), distance);
                }
            }
        }
    }

    private void want(long key, Band band, double distance) {
        Slot slot = slots.get(key);
        if (!band.holds(distance, slot != null && slot.wantedInPass >= pass - 1)) {
            return;
        }
        if (slot == null) {
            slot = new Slot(CellKey.unpack(key));
            slots.put(key, slot);
            queue.order(slot);
        }
        slot.distance = slot.wantedInPass == pass ? Math.min(slot.distance, distance) : distance;
        slot.wantedInPass = pass;
    }

    private void drop(Slot slot) {
        slots.remove(slot.key.packed());
        queue.cancel(slot);
        if (slot.hasTile()) {
            tiles.remove(slot.key);
            tally.noteGone();
        }
    }
}
