package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The entities of one read of a cell, which stand as rows of its columns until something asks for one. Then the group's root gets
 * a {@link LiveEntity}, and its descendants get theirs, all at once, when something asks for one of them. It is prepared off the frame
 * thread, and changed only by {@link RowTable} afterwards.
 */
public final class Rows {
    /** Streaming, which makes a group of each root that is built. */
    public interface Owner {
        /** The root stands already. */
        void rootBuilt(Rows rows, int group, LiveEntity root);
    }

    public interface RangeVisitor {
        void visit(int firstGroup, int endOfGroups, boolean active);
    }

    public final Columns columns;

    /** The rows that stand and have no entity. */
    final BitSet standing = new BitSet();

    /** The groups whose roots are such rows, by whether they are active. */
    final BitSet activeGroups = new BitSet();

    final BitSet inactiveGroups = new BitSet(0);

    /** Set as the first rows land. */
    @Nullable
    Owner owner;

    /** Made when a search first covers the rows. */
    RowChunk @Nullable [] chunks;

    private final List<RowView> views = new ArrayList<>(1);

    /** The groups that land as entities, since a presenter cannot show one of their rows. */
    private final BitSet builtGroups = new BitSet(0);

    /** For each root that was put on the ground its y, and otherwise NaN. Null if no row is to be put there. */
    private final double @Nullable [] heights;

    private final Table @Nullable [] settledTables;

    /** Puts the roots that ask for it on the ground. */
    public Rows(Columns columns, Relief relief) {
        this.columns = columns;
        List<Table> tables = columns.componentTables();
        boolean anyMarked = false;
        for (int i = 0; i < tables.size(); i++) {
            anyMarked |= tables.get(i).get(Builtin.ON_GROUND) != null;
        }
        heights = anyMarked ? heights(relief) : null;
        settledTables = anyMarked
                ? tables.stream()
                        .map(table -> table.with(Builtin.ON_GROUND, null))
                        .toArray(Table[]::new)
                : null;
    }

    /** Forgets what presenters have made of it, since a preparation may be broken off and begun again. */
    public void beginPreparation() {
        views.clear();
        builtGroups.clear();
    }

    public @Nullable Owner owner() {
        return owner;
    }

    public void setOwner(Owner newOwner) {
        owner = newOwner;
    }

    /** Visits the groups that stand wholly as rows, as many at a time as follow each other. */
    public void forEachRange(RangeVisitor visitor) {
        for (boolean active : new boolean[] {true, false}) {
            BitSet groups = groups(active);
            for (int first = groups.nextSetBit(0), end; first >= 0; first = groups.nextSetBit(end)) {
                end = groups.nextClearBit(first);
                visitor.visit(first, end, active);
            }
        }
    }

    public void addView(RowView view) {
        views.add(view);
    }

    public List<RowView> views() {
        return views;
    }

    /** For a presenter, while it prepares: has the whole group of a row land as entities. */
    public void requireEntities(int row) {
        builtGroups.set(columns.groupOf(row));
    }

    /** Whether a group lands as entities. */
    public boolean requiresEntities(int group) {
        return builtGroups.get(group);
    }

    public boolean anyRequiresEntities() {
        return !builtGroups.isEmpty();
    }

    /** Whether a row stands and has no entity. */
    public boolean stands(int row) {
        return standing.get(row);
    }

    /** The groups that stand wholly as rows and are active, or inactive. Not a copy. */
    public BitSet groups(boolean active) {
        return active ? activeGroups : inactiveGroups;
    }

    public boolean hasGroups() {
        return !activeGroups.isEmpty() || !inactiveGroups.isEmpty();
    }

    /** Whether any row was stored with its y measured from the ground. */
    public boolean anyGrounded() {
        return heights != null;
    }

    public boolean isGrounded(int row) {
        return heights != null && storedComponents(row).get(Builtin.ON_GROUND) != null;
    }

    public boolean anyGroundedIn(int group) {
        return heights != null
                && IntStream.range(columns.firstRow(group), columns.firstRow(group + 1))
                        .anyMatch(this::isGrounded);
    }

    /** Local to the row's parent. */
    public Transform transform(int row) {
        return columns.transform(row, heights == null ? Double.NaN : heights[row]);
    }

    public Table components(int row) {
        return heights == null || Double.isNaN(heights[row])
                ? storedComponents(row)
                : requireNonNull(settledTables)[columns.componentTable(row)];
    }

    /** The entity of one row, with no parent or child. It does not stand. */
    public LiveEntity build(int row, RecordReader reader) {
        LiveEntity entity = new LiveEntity(
                columns.id(row),
                columns.name(row),
                transform(row),
                columns.withKey(components(row), row),
                columns.attributes(row, reader));
        entity.setFromStore(true);
        return entity;
    }

    /** The tree of entities of a whole group. It does not stand. */
    public LiveEntity buildGroup(int group, RecordReader reader) {
        int first = columns.firstRow(group);
        LiveEntity root = build(first, reader);
        buildChildren(first + 1, columns.firstRow(group + 1), reader).forEach(child -> child.link(root));
        return root;
    }

    /** Gives the views a tree that was built from the rows from {@code first} on. Returns the row after them. */
    public int handOver(int first, LiveEntity top) {
        int row = first;
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top), row++) {
            for (int i = 0; i < views.size(); i++) {
                views.get(i).handOver(row, each);
            }
        }
        return row;
    }

    /** The trees of a root's children, from all the rows of its descendants. */
    List<LiveEntity> buildChildren(int first, int end, RecordReader reader) {
        List<LiveEntity> children = new ArrayList<>();
        LiveEntity[] parents = new LiveEntity[Math.min(end - first + 1, Limits.NESTING)];
        for (int row = first; row < end; row++) {
            int depth = columns.depth(row);
            parents[depth] = build(row, reader);
            if (depth == 1) {
                children.add(parents[depth]);
            } else {
                parents[depth].link(parents[depth - 1]);
            }
        }
        return children;
    }

    void show(int first, int end, boolean active) {
        for (int i = 0; i < views.size() && first < end; i++) {
            views.get(i).show(first, end, active);
        }
    }

    void hide(int first, int end) {
        for (int i = 0; i < views.size() && first < end; i++) {
            views.get(i).hide(first, end);
        }
    }

    private Table storedComponents(int row) {
        return columns.componentTables().get(columns.componentTable(row));
    }

    private double[] heights(Relief relief) {
        double[] found = new double[columns.rows()];
        for (int row = 0; row < found.length; row++) {
            boolean isDue = columns.depth(row) == 0 && storedComponents(row).get(Builtin.ON_GROUND) != null;
            found[row] = isDue ? OnGround.heightOfRoot(columns.transform(row, Double.NaN), relief) : Double.NaN;
        }
        return found;
    }
}
