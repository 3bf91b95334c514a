package dev.vicinity.internal.entity;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts records that are measured from the ground onto it. One keeps its mark for as long as there is no ground under it.
 * An instance serves one thread, for one batch of entities.
 */
public final class OnGround {
    private final Relief relief;

    /** Entities that shared their components go on sharing them. */
    private final IdentityHashMap<Table, Table> unmarked = new IdentityHashMap<>(4);

    public OnGround(Relief relief) {
        this.relief = relief;
    }

    public static boolean isMarked(LiveEntity entity) {
        return !entity.isPlain() && entity.fields(Builtin.ON_GROUND) != null;
    }

    public static boolean anyMarked(EntityRecord record) {
        return record.anyHas(Builtin.ON_GROUND);
    }

    /** For a tree that does not stand yet. Returns whether any of it was marked. */
    public boolean settle(LiveEntity top) {
        boolean any = false;
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (isMarked(each)) {
                any = true;
                Transform lifted = lifted(each);
                if (lifted != null) {
                    each.transform = lifted;
                    each.setComponents(unmark(each.components()));
                }
            }
        }
        return any;
    }

    /** For one marked entity that stands. */
    public void settle(LiveEntity entity, World world) {
        Transform lifted = lifted(entity);
        if (lifted != null) {
            world.components.put(entity, Builtin.ON_GROUND, null);
            world.setTransform(entity, lifted);
        }
    }

    /** Where a group's entities will stand. */
    public EntityRecord settled(EntityRecord root) {
        return anyMarked(root) ? settled(root, null) : root;
    }

    /** The y at which a marked root stands; NaN where there is no ground. */
    static double heightOfRoot(Transform stored, Relief relief) {
        double y = relief.heightAt(stored.x(), stored.z()) + stored.y();
        return Math.abs(y) <= Limits.COORDINATE ? y : Double.NaN;
    }

    private EntityRecord settled(EntityRecord record, @Nullable Placement parent) {
        Transform lifted =
                record.components().get(Builtin.ON_GROUND) == null ? null : lifted(record.transform(), parent);
        Transform local = lifted == null ? record.transform() : lifted;
        if (record.children().isEmpty()) {
            return record.placed(local);
        }
        Placement world = parent == null ? Placement.of(local) : parent.child(local);
        return record.placed(local)
                .withChildren(record.children().stream()
                        .map(child -> settled(child, world))
                        .toList());
    }

    private @Nullable Transform lifted(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        return lifted(entity.transform(), parent == null ? null : parent.placement());
    }

    /** A child's own y counts from the ground too, whatever its parent's height, tilt or scale. */
    private @Nullable Transform lifted(Transform local, @Nullable Placement parent) {
        Transform world = parent == null
                ? local
                : parent.child(local.withPosition(local.x(), 0, local.z())).transform();
        double y = relief.heightAt(world.x(), world.z()) + local.y();
        if (!(Math.abs(y) <= Limits.COORDINATE)) {
            return null;
        }
        Transform placed = new Transform(world.x(), y, world.z(), 0, 0, 0, 1, 1, 1, 1);
        Transform under = parent == null ? placed : parent.localOf(placed);
        return new Transform(
                under.x(),
                under.y(),
                under.z(),
                local.qx(),
                local.qy(),
                local.qz(),
                local.qw(),
                local.sx(),
                local.sy(),
                local.sz());
    }

    private Table unmark(Table components) {
        return unmarked.computeIfAbsent(components, marked -> marked.with(Builtin.ON_GROUND, null));
    }
}
