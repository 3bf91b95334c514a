package dev.vicinity.internal.cull;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.cull.BoxTree.Leaf;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.HashMap;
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

    final BoxTree<LiveEntity> tree;

    private final World world;
    private final Bounds bounds;
    private final Consumer<LiveEntity> onDoubt;
    private final Map<LiveEntity, Leaf<LiveEntity>> leaves = new HashMap<>();

    /** Replaced and never cleared, since clearing takes as long as a set has ever been large. */
    private Set<LiveEntity> unmeasured = new LinkedHashSet<>();

    /** Tells of the top of each tree of entities whose visibility may have changed. */
    Cullables(World world, Assets assets, Consumer<LiveEntity> onDoubt) {
        this.world = world;
        this.bounds = new Bounds(assets);
        this.onDoubt = onDoubt;
        this.tree = new BoxTree<>(onDoubt);
        world.types.offer(TYPE, FIELDS);
        world.listen(this);
    }

    boolean isEmpty() {
        return leaves.isEmpty();
    }

    boolean has(LiveEntity entity) {
        return leafOf(entity) != null;
    }

    /** Whether it has a box of its own, which was out of view at the last look. */
    boolean isOutside(LiveEntity entity) {
        Leaf<LiveEntity> leaf = leafOf(entity);
        return leaf != null && leaf.isOutside();
    }

    void look(Lens lens, boolean isNew) {
        if (!unmeasured.isEmpty()) {
            for (LiveEntity entity : unmeasured) {
                tree.put(requireNonNull(leaves.get(entity)), bounds.of(entity, margin(entity)));
            }
            unmeasured = new LinkedHashSet<>();
        }
        tree.look(lens, isNew);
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
            leaves.computeIfAbsent(entity, unused -> new Leaf<>(entity, entity.id));
        } else if (!leaves.isEmpty() && leaves.containsKey(entity)) {
            onDoubt.accept(entity);
            drop(entity);
        }
    }

    private void drop(LiveEntity entity) {
        tree.remove(requireNonNull(leaves.remove(entity)));
        unmeasured.remove(entity);
    }

    private void remeasureFrom(@Nullable LiveEntity lowest) {
        for (LiveEntity each = lowest; each != null && !leaves.isEmpty(); each = each.parent()) {
            if (has(each)) {
                unmeasured.add(each);
            }
        }
    }

    private @Nullable Leaf<LiveEntity> leafOf(LiveEntity entity) {
        return entity.isPlain() || leaves.isEmpty() ? null : leaves.get(entity);
    }

    /** A file may hold anything here, for a game that has yet to define a type of this name. */
    private static double margin(LiveEntity entity) {
        return requireNonNull(entity.fields(TYPE)).get("margin") instanceof Double margin && margin > 0
                ? Math.min(margin, Limits.COORDINATE)
                : 0;
    }
}
