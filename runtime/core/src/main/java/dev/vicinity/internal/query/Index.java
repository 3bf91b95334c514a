package dev.vicinity.internal.query;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowTable;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.Shown;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.BoxIndex;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The standing entities and rows that have one type of component, or all. Their places are only worked out for a search. */
final class Index implements EntityListener, RowTable.Watcher {
    /** The radius of the sphere under which something is listed. */
    interface Reach {
        double of(@Nullable Look look, Placement place);
    }

    /** {@code shift} takes what is found to the repeat of it that passed the test. */
    interface Visitor {
        void entity(LiveEntity entity, Vector3dc shift);

        void row(RowSpheres among, int row, Vector3d position, Vector3dc shift);
    }

    interface RowVisitor {
        void visit(RowSpheres among, int row, Vector3d position);
    }

    private final @Nullable String type;
    private final Reach reach;
    private final Set<LiveEntity> entities = new ObjectLinkedOpenHashSet<>();
    private final Map<Rows, RowSpheres> rows = new HashMap<>();

    /** Of entities and of {@link RowSpheres}. On a map that wraps, each box is moved onto it. */
    private final BoxIndex<Object> places = new BoxIndex<>();

    private final ObjectLinkedOpenHashSet<Object> unplaced = new ObjectLinkedOpenHashSet<>();
    private final Map<RowSpheres, Vector3d> shifts = new HashMap<>();
    private Torus torus = Torus.NONE;

    /** It lists what stands now, and is kept up to date once it {@linkplain #follow follows} the world. */
    Index(World world, @Nullable String type, Reach reach) {
        this.type = type;
        this.reach = reach;
        world.stream().forEach(this::shown);
        world.rows.stream().forEach(this::came);
    }

    Index follow(World world) {
        world.listen(this);
        world.rows.watch(this);
        return this;
    }

    /** In order. */
    LongList ids() {
        LongList ids = new LongArrayList();
        entities.forEach(entity -> ids.add(entity.id));
        for (RowSpheres some : rows.values()) {
            for (int row : some.members) {
                if (some.rows.stands(row)) {
                    ids.add(some.rows.columns.id(row));
                }
            }
        }
        ids.unstableSort(null);
        return ids;
    }

    /** Visits those whose boxes pass a test, which only what meets {@code area} can. One may come once for each repeat of a map. */
    void visit(Torus now, Box area, Predicate<Box> test, Visitor visitor) {
        catchUp(now);
        for (Vector3d shift : torus.shiftsOnto(places.bounds(), area)) {
            places.visit(moved(test, shift), found -> {
                if (found instanceof RowSpheres some) {
                    Vector3d way = requireNonNull(shifts.get(some)).add(shift, new Vector3d());
                    some.visit(moved(test, way), (among, row, at) -> visitor.row(among, row, at, way));
                } else if (found instanceof LiveEntity entity) {
                    visitor.entity(
                            entity, ontoMap(entity.worldTransform().position()).add(shift));
                }
            });
        }
    }

    @Override
    public boolean heedsLoneModels() {
        return type == null || type.equals(Builtin.MODEL);
    }

    @Override
    public void shown(LiveEntity entity) {
        if (!entity.isDormant() && (type == null || entity.fields(type) != null)) {
            entities.add(entity);
            unplaced.add(entity);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (entities.remove(entity)) {
            unplaced.remove(entity);
            places.remove(entity);
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String changed) {
        if (changed.equals(type) && entity.fields(changed) == null) {
            hidden(entity);
        } else if (changed.equals(type)) {
            shown(entity);
        }
    }

    @Override
    public void moved(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top)) {
            if (entities.contains(each)) {
                unplaced.add(each);
            }
        }
    }

    @Override
    public void reparented(LiveEntity top) {
        moved(top);
    }

    @Override
    public void came(Rows landed) {
        Columns columns = landed.columns;
        List<Table> tables = columns.componentTables();
        if (type == null || tables.stream().anyMatch(table -> table.get(type) != null)) {
            int[] members = IntStream.range(0, columns.rows())
                    .filter(row -> type == null
                            || tables.get(columns.componentTable(row)).get(type) != null)
                    .toArray();
            RowSpheres some = new RowSpheres(landed, members, reach);
            rows.put(landed, some);
            unplaced.add(some);
        }
    }

    @Override
    public void went(Rows released) {
        RowSpheres some = rows.remove(released);
        if (some != null) {
            unplaced.remove(some);
            places.remove(some);
            shifts.remove(some);
        }
    }

    private void catchUp(Torus now) {
        if (!torus.equals(now)) {
            torus = now;
            unplaced.addAll(entities);
            unplaced.addAll(rows.values());
        }
        // Clearing the set would cost by the most that it has ever held.
        while (!unplaced.isEmpty()) {
            Object next = unplaced.first();
            if (next instanceof RowSpheres some && some.members.length > 0) {
                Box box = some.measure();
                Vector3d shift = ontoMap(box.centre());
                shifts.put(some, shift);
                places.put(some, box.moved(shift));
            } else if (next instanceof LiveEntity entity) {
                Placement place = entity.placement();
                Vector3d at = place.transform().position();
                places.put(entity, Box.around(ontoMap(at).add(at), reach.of(Shown.lookOf(entity), place)));
            }
            unplaced.removeFirst();
        }
    }

    private Vector3d ontoMap(Vector3dc place) {
        return torus.ontoMap(place.x(), place.z());
    }

    private static Predicate<Box> moved(Predicate<Box> test, Vector3dc way) {
        return way.lengthSquared() == 0 ? test : box -> test.test(box.moved(way));
    }
}
