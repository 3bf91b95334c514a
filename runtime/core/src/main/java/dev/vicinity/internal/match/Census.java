package dev.vicinity.internal.match;

import static dev.vicinity.internal.match.Fingerprint.mix;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntIntBiConsumer;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.IdentityHashMap;

/**
 * A row for each entity of one world, each parent before its children: what it can be known by, and the row of the other
 * world that it is paired with.
 */
public final class Census implements AutoCloseable {
    public static final int NONE = -1;

    /** Positions that round to the same millimetre are one place. */
    private static final double STEPS_IN_A_METRE = 1000;

    private static final int ID = 0;
    private static final int KEY = 1;
    private static final int NAME = 2;
    private static final int PLACE = 3;
    private static final int CONTENT = 4;
    private static final int PARENT_AND_SIZE = 5;
    private static final int PARTNER_AND_NEXT = 6;
    private static final int LAYER_AND_FLAGS = 7;
    private static final int COLUMNS = 8;

    private static final long NAMED = 1;
    private static final long REFERS = 2;
    private static final long DOUBTFUL = 4;
    private static final long FLAGS = 7;

    private static final int MOST_LOOKS = 4096;

    private record Look(long components, long model) {}

    private final LongRows rows = new LongRows(COLUMNS);
    private final Torus oldWrap;
    private final Torus newWrap;

    /** Fingerprints of the tables of components that were met lately, which a reader shares among entities. */
    private final IdentityHashMap<Table, Look> looks = new IdentityHashMap<>();

    /** The number of each cell, by a fingerprint of its layer and its key. */
    private final Long2IntMap cells = new Long2IntOpenHashMap();

    private final IntArrayList firstRows = new IntArrayList();
    private long layer;

    /** A root's position is stored wrapped, so places are compared as the wraps of both worlds leave them. */
    public Census(Torus oldWrap, Torus newWrap) {
        this.oldWrap = oldWrap;
        this.newWrap = newWrap;
    }

    /** The groups that are added next are of this cell, which must have one. */
    public void beginCell(String layerName, int storey, CellKey key) {
        layer = Fingerprint.of(layerName) & ~FLAGS;
        cells.put(mix(mix(layer, storey), key.packed()), firstRows.size());
        firstRows.add(size());
    }

    public void add(EntityRecord group, long[] ids) {
        add(group, NONE, ids, size());
    }

    /** The number of the cell that a row is in, counted as they were begun. */
    public int cellOf(int row) {
        int found = Arrays.binarySearch(firstRows.elements(), 0, firstRows.size(), row);
        return found < 0 ? -found - 2 : found;
    }

    public int firstRow(int cell) {
        return cell < firstRows.size() ? firstRows.getInt(cell) : size();
    }

    public int size() {
        return rows.size();
    }

    public long id(int row) {
        return rows.get(row, ID);
    }

    public int parent(int row) {
        return high(row, PARENT_AND_SIZE);
    }

    public int partner(int row) {
        return high(row, PARTNER_AND_NEXT);
    }

    public boolean isPaired(int row) {
        return partner(row) != NONE;
    }

    /** Whether it has no partner, but may well be one of the other world's that have none either. */
    public boolean isDoubtful(int row) {
        return has(row, DOUBTFUL);
    }

    /** All that it and its descendants hold, but for where their handles lead. */
    public long content(int row) {
        return rows.get(row, CONTENT);
    }

    public long layer(int row) {
        return rows.get(row, LAYER_AND_FLAGS) & ~FLAGS;
    }

    public boolean holdsHandles(int row) {
        return has(row, REFERS);
    }

    @Override
    public void close() {
        rows.close();
    }

    /** Gives the numbers of each two cells that have the same layer and key, here and in the other world. */
    void forEachCellIn(Census other, IntIntBiConsumer visitor) {
        for (Long2IntMap.Entry cell : cells.long2IntEntrySet()) {
            if (other.cells.containsKey(cell.getLongKey())) {
                visitor.accept(cell.getIntValue(), other.cells.get(cell.getLongKey()));
            }
        }
    }

    /** 0 if it has none. */
    long key(int row) {
        return rows.get(row, KEY);
    }

    /** Its model stands in for a name that is empty. */
    long name(int row) {
        return rows.get(row, NAME);
    }

    boolean isNamed(int row) {
        return has(row, NAMED);
    }

    /** Its model and its position. */
    long place(int row) {
        return rows.get(row, PLACE);
    }

    /** Its place, or 0 for a child that has no model and lies at its parent's origin, as any number of unrelated ones do. */
    long tellingPlace(int row) {
        return parent(row) != NONE && place(row) == placeOf(0, Transform.IDENTITY, false) ? 0 : place(row);
    }

    /** The row after its last descendant. */
    int end(int row) {
        return row + (int) rows.get(row, PARENT_AND_SIZE);
    }

    /** The next row in a list that a {@link Join} has made. */
    int next(int row) {
        return (int) rows.get(row, PARTNER_AND_NEXT);
    }

    void setNext(int row, int next) {
        rows.set(row, PARTNER_AND_NEXT, pack(partner(row), next));
    }

    void setPartner(int row, int partner) {
        rows.set(row, PARTNER_AND_NEXT, pack(partner, next(row)));
    }

    void doubt(int row) {
        rows.set(row, LAYER_AND_FLAGS, rows.get(row, LAYER_AND_FLAGS) | DOUBTFUL);
    }

    private long add(EntityRecord record, int parent, long[] ids, int root) {
        int row = rows.add();
        Look look = lookOf(record.components());
        String key = record.key();
        long name = record.name().isEmpty() ? mix(look.model, 0) : Fingerprint.of(record.name());
        rows.set(row, ID, ids[row - root]);
        rows.set(row, KEY, key == null ? 0 : Fingerprint.of(key));
        rows.set(row, NAME, name);
        rows.set(row, PLACE, placeOf(look.model, record.transform(), parent == NONE));
        rows.set(row, PARENT_AND_SIZE, pack(parent, record.size()));
        rows.set(row, PARTNER_AND_NEXT, pack(NONE, NONE));
        boolean refers =
                record.components().refersToEntities() || record.attributes().refersToEntities();
        rows.set(row, LAYER_AND_FLAGS, layer | (record.name().isEmpty() ? 0 : NAMED) | (refers ? REFERS : 0));
        long content = mix(mix(name, Fingerprint.of(record.transform())), look.components);
        content = mix(content, Fingerprint.of(record.attributes()));
        for (int i = 0; i < record.children().size(); i++) {
            content = mix(content, add(record.children().get(i), row, ids, root));
        }
        rows.set(row, CONTENT, content);
        return content;
    }

    private Look lookOf(Table components) {
        if (looks.size() == MOST_LOOKS) {
            looks.clear();
        }
        return looks.computeIfAbsent(
                components,
                all -> new Look(
                        // The mark of a prefab's copy is not baked, so the older world has none.
                        Fingerprint.of(all.with(Builtin.PREFAB, null)),
                        all.get(Builtin.MODEL) instanceof Table fields && fields.get("model") instanceof String model
                                ? Fingerprint.of(model)
                                : 0));
    }

    private long placeOf(long ofModel, Transform at, boolean isRoot) {
        double x = isRoot ? newWrap.wrapX(oldWrap.wrapX(at.x())) : at.x();
        double z = isRoot ? newWrap.wrapZ(oldWrap.wrapZ(at.z())) : at.z();
        return mix(mix(mix(ofModel, steps(x)), steps(at.y())), steps(z));
    }

    private boolean has(int row, long flag) {
        return (rows.get(row, LAYER_AND_FLAGS) & flag) != 0;
    }

    private int high(int row, int column) {
        return (int) (rows.get(row, column) >> Integer.SIZE);
    }

    private static long steps(double metres) {
        return Math.round(metres * STEPS_IN_A_METRE);
    }

    private static long pack(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }
}
