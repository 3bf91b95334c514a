package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The part of the {@link Ledger} for groups that stand wholly as rows. They are counted by the range, and are never dirty. */
public final class RowLedger {
    /** Groups that follow each other in some rows, from {@code first} to before {@code end}. */
    public record Range(Rows rows, int first, int end) {
        /** As many of the groups as have at most so many entities, and at least one. */
        public Range head(int entities) {
            Columns columns = rows.columns;
            int endOfRows = (int) Math.min(columns.rows(), (long) columns.firstRow(first) + Math.max(entities, 0));
            return new Range(rows, first, Math.max(first + 1, Math.min(end, columns.groupOf(endOfRows))));
        }

        public int entities() {
            return rows.columns.firstRow(end) - rows.columns.firstRow(first);
        }

        long bytes() {
            return rows.columns.entryBytes(first, end);
        }
    }

    /** Where some rows were read from, which makes a group of each of their roots that is built. */
    public final class Provenance implements Rows.Owner {
        private final Cell cell;
        private final IntFunction<Store> storeOfGroup;

        /** How far each of the wide groups reaches. */
        private final Int2DoubleMap wide;

        private Provenance(Cell cell, IntFunction<Store> storeOfGroup, Int2DoubleMap wide) {
            this.cell = cell;
            this.storeOfGroup = storeOfGroup;
            this.wide = wide;
        }

        public Cell cell() {
            return cell;
        }

        /** On any thread: the group of a root, which is yet to be counted. */
        public Group groupOf(Rows rows, int number, LiveEntity root) {
            Group group = Group.ofRows(rows, number, root, storeOfGroup.apply(number), cell);
            group.measureReach(scene);
            group.reach = Math.max(group.reach, (float) wide.get(number));
            return group;
        }

        @Override
        public void rootBuilt(Rows rows, int number, LiveEntity root) {
            Group group = groupOf(rows, number, root);
            ledger.addExisting(group);
            count(cell, new Range(rows, number, number + 1), -1, group.active);
        }
    }

    private final Ledger ledger;
    private final World world;
    private final ScenePort scene;

    RowLedger(Ledger ledger, World world, ScenePort scene) {
        this.ledger = ledger;
        this.world = world;
        this.scene = scene;
    }

    /** On any thread. */
    public Provenance provenance(Cell cell, IntFunction<Store> storeOfGroup, Int2DoubleMap wide) {
        return new Provenance(cell, storeOfGroup, wide);
    }

    /** Makes groups that a step has read stand. If memory runs out, none of them does. */
    public void land(Provenance from, Range range, boolean active) {
        Cell cell = from.cell;
        if (!from.wide.isEmpty()) {
            noteWide(from, range);
        }
        range.rows.setOwner(from);
        world.rows.land(range.rows, range.first, range.end, active);
        count(cell, range, 1, active);
        ledger.spawned += range.entities();
        cell.review();
    }

    /** The first groups of a cell that stand wholly as rows and are active, or inactive; null if there are none. */
    public static @Nullable Range next(Cell cell, boolean active) {
        List<Rows> all = cell.standing().rows();
        for (int i = 0; i < all.size(); i++) {
            BitSet groups = all.get(i).groups(active);
            int first = groups.nextSetBit(0);
            if (first >= 0) {
                return new Range(all.get(i), first, groups.nextClearBit(first));
            }
        }
        return null;
    }

    /** The same, whether they are active or not. */
    public static @Nullable Range next(Cell cell) {
        Range active = next(cell, true);
        return active != null ? active : next(cell, false);
    }

    /** Takes groups away that are all active, or all inactive. Their stored copies stay. */
    public void release(Cell cell, Range range) {
        ledger.released += range.entities();
        boolean active = range.rows.groups(true).get(range.first);
        world.rows.release(range.rows, range.first, range.end);
        count(cell, range, -1, active);
        cell.review();
    }

    public void releaseAll(Cell cell) {
        for (Range range = next(cell); range != null; range = next(cell)) {
            release(cell, range);
        }
    }

    /** For groups that are all the other way. */
    public void setActive(Cell cell, Range range, boolean active) {
        world.rows.setActive(range.rows, range.first, range.end, active);
        int change = active ? -1 : 1;
        cell.standing().countRows(range.rows, 0, change * (range.end - range.first));
        ledger.inactive += (long) change * range.entities();
        cell.review();
    }

    public void setAllActive(Cell cell, boolean active) {
        for (Range range = next(cell, !active); range != null; range = next(cell, !active)) {
            setActive(cell, range, active);
        }
    }

    /** Builds the roots of those of a cell's groups that pass a test. */
    public void buildRoots(Cell cell, BiPredicate<Rows, Integer> test) {
        for (Rows rows : List.copyOf(cell.standing().rows())) {
            for (int group : groupsOf(rows).toArray()) {
                if (test.test(rows, group)) {
                    world.rows.buildRoot(rows, group);
                }
            }
        }
    }

    /** Builds every entity of a layer that stands as a row. */
    public void buildAll(Layer layer) {
        for (Cell cell : layer.grid.unpacked()) {
            buildRoots(cell, (rows, group) -> true);
            for (Group group : cell.standing().built()) {
                group.root.buildDescendants();
                // The reach of rows is only kept if it is wide for the cells that they were read from.
                group.measureReach(scene);
            }
        }
    }

    /**
     * Stops counting the rows of a layer that is about to be reset, and returns them. They stand on until the caller {@linkplain
     * RowTable#releaseAll releases} them, and a root that is built meanwhile is in no group.
     */
    public List<Rows> takeAll(Layer layer, Consumer<LiveEntity> onRootBuilt) {
        List<Rows> taken = new ArrayList<>();
        for (Cell cell : layer.grid.unpacked()) {
            for (Rows rows : List.copyOf(cell.standing().rows())) {
                rows.forEachRange((first, end, active) -> count(cell, new Range(rows, first, end), -1, active));
                rows.setOwner((unused, group, root) -> onRootBuilt.accept(root));
                taken.add(rows);
            }
        }
        return taken;
    }

    /** Those that stand wholly as rows. */
    public static IntStream groupsOf(Rows rows) {
        return IntStream.concat(rows.groups(true).stream(), rows.groups(false).stream());
    }

    private void count(Cell cell, Range range, int sign, boolean active) {
        int groups = sign * (range.end - range.first);
        cell.standingToChange().countRows(range.rows, groups, active ? 0 : groups);
        ledger.countStanding(cell, groups, (long) sign * range.entities(), sign * range.bytes());
        ledger.inactive += active ? 0 : (long) sign * range.entities();
    }

    private static void noteWide(Provenance from, Range range) {
        Columns columns = range.rows.columns;
        for (int group = range.first; group < range.end; group++) {
            if (from.wide.containsKey(group)) {
                int row = columns.firstRow(group);
                from.cell.layer().wide.note(columns.id(row), columns.name(row), from.cell, from.wide.get(group));
            }
        }
    }
}
