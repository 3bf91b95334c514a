package dev.vicinity.internal.match;

import static dev.vicinity.internal.match.Fingerprint.mix;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;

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

    private final LongRows rows = new LongRows(COLUMNS);
    private final Torus oldWrap;
    private final Torus newWrap;

    /** The last table of components that was met, which the next entity often shares. */
    private Table components = Table.EMPTY;

    private long ofComponents = Fingerprint.of(Table.EMPTY);
    private long ofModel;

    /** A root's position is stored wrapped, so places are compared as the wraps of both worlds leave them. */
    public Census(Torus oldWrap, Torus newWrap) {
        this.oldWrap = oldWrap;
        this.newWrap = newWrap;
    }

    public void add(EntityRecord group, long[] ids, String layer) {
        add(group, NONE, ids, size(), Fingerprint.of(layer) & ~FLAGS);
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

    private long add(EntityRecord record, int parent, long[] ids, int root, long layer) {
        int row = rows.add();
        meet(record.components());
        String key = record.key();
        long name = record.name().isEmpty() ? mix(ofModel, 0) : Fingerprint.of(record.name());
        rows.set(row, ID, ids[row - root]);
        rows.set(row, KEY, key == null ? 0 : Fingerprint.of(key));
        rows.set(row, NAME, name);
        rows.set(row, PLACE, placeOf(record.transform(), parent == NONE));
        rows.set(row, PARENT_AND_SIZE, pack(parent, record.size()));
        rows.set(row, PARTNER_AND_NEXT, pack(NONE, NONE));
        boolean refers = components.refersToEntities() || record.attributes().refersToEntities();
        rows.set(row, LAYER_AND_FLAGS, layer | (record.name().isEmpty() ? 0 : NAMED) | (refers ? REFERS : 0));
        long content = mix(mix(name, Fingerprint.of(record.transform())), ofComponents);
        content = mix(content, Fingerprint.of(record.attributes()));
        for (int i = 0; i < record.children().size(); i++) {
            content = mix(content, add(record.children().get(i), row, ids, root, layer));
        }
        rows.set(row, CONTENT, content);
        return content;
    }

    @SuppressWarnings(
            "ReferenceEquality") // A reader shares equal tables, and comparing them would cost as much as hashing.
    private void meet(Table next) {
        if (next != components) {
            components = next;
            ofComponents = Fingerprint.of(next);
            ofModel = next.get(Builtin.MODEL) instanceof Table fields && fields.get("model") instanceof String model
                    ? Fingerprint.of(model)
                    : 0;
        }
    }

    private long placeOf(Transform at, boolean isRoot) {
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
