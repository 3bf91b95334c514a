package dev.vicinity.internal.cull;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The standing entities that have a {@code Cullable}, with their boxes kept up to date in a tree. */
final class Cullables implements EntityListener {
    static final String TYPE = "Cullable";

    private static final Schema FIELDS =
            Schema.typed(Table.of("margin", 0), Map.of("margin", Checks.between(0, Limits.COORDINATE)), fields -> {});

    private static final int CROSSINGS_KEPT_ROOM_FOR = 128;

    final BoxTree<LiveEntity> tree = new BoxTree<>();

    private final World world;
    private final Bounds bounds;
    private final Consumer<LiveEntity> onDoubt;

    /** An entity that has yet to be measured has {@link BoxTree#NONE} for its leaf. */
    private final Object2IntMap<LiveEntity> leaves = new Object2IntOpenHashMap<>();

    /** By id, the leaves that have lately crossed the view's edge. These are asked about next, and {@link #leaves} is large. */
    private final Long2IntOpenHashMap crossed = new Long2IntOpenHashMap();

    /** By leaf. */
    private final BitSet marked = new BitSet();

    /** Replaced and never cleared, since clearing takes as long as a set has ever been large. */
    private Set<LiveEntity> unmeasured = new LinkedHashSet<>();

    /** Tells of the top of each tree of entities whose visibility may have changed. */
    Cullables(World world, Assets assets, Consumer<LiveEntity> onDoubt) {
        this.world = world;
        this.bounds = new Bounds(assets);
        this.onDoubt = onDoubt;
        leaves.defaultReturnValue(BoxTree.NONE);
        world.types.offer(TYPE, FIELDS);
        world.listen(this);
    }

    boolean isEmpty() {
        return leaves.isEmpty();
    }

    boolean has(LiveEntity entity) {
        return !entity.isPlain() && !leaves.isEmpty() && (crossed.containsKey(entity.id) || leaves.containsKey(entity));
    }

    /** Whether it has a box of its own, which was out of view at the last look. */
    boolean isOutside(LiveEntity entity) {
        int leaf = leafOf(entity);
        return leaf != BoxTree.NONE && tree.isOutside(leaf);
    }

    /**
     * Returns false if the entity has been marked since {@link #clearMarks}. It may say true again once the entity has been without
     * its {@code Cullable}.
     */
    boolean mark(LiveEntity entity) {
        int leaf = leafOf(entity);
        if (leaf == BoxTree.NONE) {
            return true;
        }
        boolean isFirst = !marked.get(leaf);
        marked.set(leaf);
        return isFirst;
    }

    void clearMarks() {
        marked.clear();
    }

    /** Call it once the doubts so far are settled. */
    void forgetCrossings() {
        crossed.clear();
        crossed.trim(CROSSINGS_KEPT_ROOM_FOR);
    }

    void look(Lens lens, boolean isNew) {
        if (!unmeasured.isEmpty()) {
            for (LiveEntity entity : unmeasured) {
                Box box = bounds.of(entity, margin(entity));
                int leaf = leaves.getInt(entity);
                if (leaf == BoxTree.NONE) {
                    leaves.put(entity, tree.add(entity, box));
                } else {
                    tree.move(leaf, box);
                }
            }
            unmeasured = new LinkedHashSet<>();
        }
        IntList changed = tree.look(lens, isNew);
        // The entities lie all over the heap. In a short loop of its own, the waits for them overlap.
        for (int i = 0; i < changed.size(); i++) {
            crossed.put(tree.item(changed.getInt(i)).id, changed.getInt(i));
        }
        for (int i = 0; i < changed.size(); i++) {
            onDoubt.accept(tree.item(changed.getInt(i)));
        }
    }

    @Override
    public void shown(LiveEntity entity) {
        if (!entity.isPlain()) {
            enrol(entity);
        }
        LiveEntity parent = entity.parent();
        if (parent != null && (parent.isCulled() || parent.isDormant())) {
            onDoubt.accept(entity);
        }
        remeasureFrom(entity);
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (has(entity)) {
            drop(entity);
        }
        remeasureFrom(entity.parent());
    }

    @Override
    public void reparenting(LiveEntity entity) {
        remeasureFrom(entity.parent());
    }

    @Override
    public void reparented(LiveEntity entity) {
        moved(entity);
        onDoubt.accept(entity);
    }

    @Override
    public void moved(LiveEntity entity) {
        remeasureFrom(entity.parent());
        for (LiveEntity each = entity; each != null && !leaves.isEmpty(); each = each.next(entity)) {
            if (has(each)) {
                unmeasured.add(each);
            }
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (type.equals(TYPE) && !entity.isDormant()) {
            enrol(entity);
        }
        if (type.equals(TYPE) || type.equals(Builtin.MODEL) || type.equals(Builtin.SPATIAL)) {
            remeasureFrom(entity);
        }
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        componentChanged(entity, type);
    }

    private void enrol(LiveEntity entity) {
        if (entity.fields(TYPE) != null && world.types.isOffered(TYPE)) {
            if (!leaves.containsKey(entity)) {
                leaves.put(entity, BoxTree.NONE);
            }
        } else if (!leaves.isEmpty() && leaves.containsKey(entity)) {
            onDoubt.accept(entity);
            drop(entity);
        }
    }

    private void drop(LiveEntity entity) {
        int leaf = leaves.removeInt(entity);
        if (leaf != BoxTree.NONE) {
            tree.remove(leaf);
            marked.clear(leaf);
        }
        crossed.remove(entity.id);
        unmeasured.remove(entity);
    }

    private void remeasureFrom(@Nullable LiveEntity lowest) {
        for (LiveEntity each = lowest; each != null && !leaves.isEmpty(); each = each.parent()) {
            if (has(each)) {
                unmeasured.add(each);
            }
        }
    }

    private int leafOf(LiveEntity entity) {
        if (entity.isPlain() || leaves.isEmpty()) {
            return BoxTree.NONE;
        }
        return crossed.containsKey(entity.id) ? crossed.get(entity.id) : leaves.getInt(entity);
    }

    /** A file may hold anything here, for a game that has yet to define a type of this name. */
    private static double margin(LiveEntity entity) {
        return requireNonNull(entity.fields(TYPE)).get("margin") instanceof Double margin && margin > 0
                ? Math.min(margin, Limits.COORDINATE)
                : 0;
    }
}
