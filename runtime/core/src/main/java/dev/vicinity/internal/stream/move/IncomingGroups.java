package dev.vicinity.internal.stream.move;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.store.StoredColumns;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.RowLedger;
import dev.vicinity.internal.stream.cell.WideGroups;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.Store;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMaps;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one read of a cell, in the order in which they land. Most land as rows. A group has its root built beforehand if
 * that has a script, and all its entities if any other has something that no presenter shows.
 */
final class IncomingGroups {
    /** What is built of the entities that have one table of components. */
    private enum Need {
        NOTHING,
        ITSELF,
        ITS_GROUP
    }

    /**
     * What a read is told on the frame thread.
     *
     * @param standing the roots of the groups that stand already
     * @param allBuilt whether nothing is to land as rows
     * @param typesBuilt the types that are not to land as rows
     */
    record Terms(
            Cell cell,
            LongSet standing,
            Relief relief,
            List<RowPresenter> presenters,
            boolean allBuilt,
            List<String> typesBuilt) {}

    final Rows rows;
    private final Terms terms;
    private final IntFunction<Store> storeOfGroup;

    /** The groups that do not land as rows: they are in {@link #built}, or else stand already. */
    private final BitSet others = new BitSet(0);

    private final Int2ObjectMap<Group> built = new Int2ObjectOpenHashMap<>(0);
    private RowLedger.@Nullable Provenance provenance;
    private int next;
    private boolean mayNeed;

    /** Runs on the store's worker, which must read none of the cell's state. */
    IncomingGroups(StoredColumns stored, Terms terms) {
        this.rows = new Rows(stored.columns(), terms.relief);
        this.storeOfGroup = stored.storeOfGroup();
        this.terms = terms;
    }

    /** Off the frame thread: loads the art, and builds what cannot land as rows. It may be broken off and run again. */
    void prepare(Types types, ScenePort scene, RowLedger ledger, Lease lease, RecordReader reader) {
        rows.beginPreparation();
        others.clear();
        built.clear();
        BitSet scripted = sortByTypes(types);
        mayNeed = anyHas(Builtin.NEEDS);
        Int2DoubleMap wide = new Int2DoubleOpenHashMap(0);
        double leastWide = WideGroups.leastReach(terms.cell);
        scene.prepare(rows, lease, (rootRow, metres) -> {
            if (metres > leastWide) {
                wide.mergeDouble(rows.columns.groupOf(rootRow), metres, Math::max);
            }
        });
        for (RowPresenter presenter : terms.presenters) {
            if (!types.isTheGames(presenter.type()) && anyHas(presenter.type())) {
                presenter.prepare(rows, lease);
            }
        }
        provenance = ledger.provenance(terms.cell, storeOfGroup, wide.isEmpty() ? Int2DoubleMaps.EMPTY_MAP : wide);
        if (rows.anyRequiresEntities() || !scripted.isEmpty() || !terms.standing.isEmpty()) {
            buildOthers(scripted, scene.preparer(lease), reader);
        }
    }

    RowLedger.Provenance provenance() {
        return requireNonNull(provenance);
    }

    /** Whether any entity has a {@code Needs}. */
    boolean mayNeed() {
        return mayNeed;
    }

    boolean isExhausted() {
        return next == rows.columns.groups();
    }

    /** The number of the next group. */
    int next() {
        return next;
    }

    int entitiesOfNext() {
        return rows.columns.firstRow(next + 1) - rows.columns.firstRow(next);
    }

    long rootId(int group) {
        return rows.columns.id(rows.columns.firstRow(group));
    }

    /** The next group, if its root is built. */
    @Nullable
    Group nextBuilt() {
        return others.get(next) ? built.get(next) : null;
    }

    /** The built groups that have yet to land. */
    Collection<Group> builtOnes() {
        return built.values();
    }

    boolean nextStandsAlready() {
        return others.get(next) && !built.containsKey(next);
    }

    /** The next groups, as far as they land as rows. */
    RowLedger.Range nextRows() {
        int end = others.nextSetBit(next);
        return new RowLedger.Range(rows, next, end < 0 ? rows.columns.groups() : end);
    }

    void pass(int groups) {
        built.remove(next);
        next += groups;
    }

    /** Marks the groups that land as entities. Returns the other groups whose roots have scripts. */
    private BitSet sortByTypes(Types types) {
        Columns columns = rows.columns;
        List<Table> tables = columns.componentTables();
        Need[] needs = new Need[tables.size()];
        boolean any = false;
        for (int i = 0; i < needs.length; i++) {
            needs[i] = terms.allBuilt ? Need.ITS_GROUP : needOf(tables.get(i), types);
            any |= needs[i] != Need.NOTHING;
        }
        BitSet scripted = new BitSet(0);
        for (int row = 0, group = -1; (any || rows.anyGrounded()) && row < columns.rows(); row++) {
            boolean isRoot = columns.depth(row) == 0;
            group += isRoot ? 1 : 0;
            Need need = needs[columns.componentTable(row)];
            if (need == Need.ITSELF && isRoot) {
                scripted.set(group);
            } else if (need != Need.NOTHING || (!isRoot && rows.isGrounded(row))) {
                rows.requireEntities(row);
            }
        }
        return scripted;
    }

    private Need needOf(Table components, Types types) {
        Need need = Need.NOTHING;
        for (int i = 0; i < components.size(); i++) {
            String type = (String) components.keyAt(i);
            if (type.equals(Builtin.MODEL)
                    || type.equals(Builtin.ON_GROUND)
                    || type.equals(Builtin.LAYER)
                    || type.equals(Builtin.PREFAB)
                    || type.equals(Builtin.AWAY)) {
                continue;
            }
            if (terms.typesBuilt.contains(type) || !(types.isTheGames(type) || isPresented(type))) {
                return Need.ITS_GROUP;
            }
            need = types.isTheGames(type) ? Need.ITSELF : need;
        }
        return need;
    }

    private boolean isPresented(String type) {
        return terms.presenters.stream().anyMatch(presenter -> presenter.type().equals(type));
    }

    private boolean anyHas(String type) {
        for (Table components : rows.columns.componentTables()) {
            if (components.get(type) != null) {
                return true;
            }
        }
        return false;
    }

    private void buildOthers(BitSet scripted, Consumer<LiveEntity> preparer, RecordReader reader) {
        for (int group = 0; group < rows.columns.groups(); group++) {
            if (terms.standing.contains(rootId(group))) {
                others.set(group);
            } else if (scripted.get(group) || rows.requiresEntities(group)) {
                others.set(group);
                built.put(group, build(group, preparer, reader));
            }
        }
    }

    private Group build(int group, Consumer<LiveEntity> preparer, RecordReader reader) {
        int first = rows.columns.firstRow(group);
        LiveEntity root = rows.requiresEntities(group) ? rows.buildGroup(group, reader) : rows.build(first, reader);
        // A child that is put on the ground leaves the place of its row.
        boolean leavesRows = rows.anyGrounded() && new OnGround(terms.relief).settle(root);
        if (!terms.allBuilt && !(leavesRows && rows.requiresEntities(group))) {
            rows.handOver(first, root);
        }
        for (LiveEntity each = root; each != null; each = each.nextBuilt(root)) {
            preparer.accept(each);
        }
        return provenance().groupOf(rows, group, root);
    }
}
