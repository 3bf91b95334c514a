package dev.vicinity.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.patch.Conflict;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** What the player changed stays as the player left it, and all else is as the patch has it. */
public final class ForestMerge {
    public final List<Tree> trees = new ArrayList<>();
    public final List<Conflict> conflicts = new ArrayList<>();
    public final List<EntityRecord> dropped = new ArrayList<>();

    private final Sides sides;
    private final Lineage lineage;
    private final OnGround ground;
    private final Long2ObjectMap<LongList> children = new Long2ObjectOpenHashMap<>();

    /** {@code indispensable} are saved entities that must not be lost, such as the game's own. */
    public ForestMerge(Sides sides, LongSet indispensable, OnGround ground) {
        this.sides = sides;
        this.ground = ground;
        SettledBodies.putBack(sides);
        Progress.putBack(sides);
        Progress.putBackDeletedTravellers(sides);
        this.lineage = new Lineage(sides, indispensable);
        for (long id : lineage.survivors()) {
            children.computeIfAbsent(lineage.parentOf(id), (long unused) -> new LongArrayList(2))
                    .add(id);
        }
        for (long root : children.getOrDefault(FlatEntity.NO_PARENT, LongList.of())) {
            LongArrayList ids = new LongArrayList(1);
            EntityRecord record = build(root, null, ids, 1);
            trees.add(new Tree(ids.toLongArray(), record, layerOf(root)));
        }
        for (long id : sides.saved().ids()) {
            FlatEntity entity = sides.saved().require(id);
            if (!lineage.survives(id) && (entity.isRoot() || lineage.survives(entity.parent())) && anyLostChange(id)) {
                dropped.add(sides.saved().placementOf(id).asRoot(lost(id)));
            }
        }
    }

    private EntityRecord build(long id, @Nullable Placement parent, LongList ids, int depth) {
        if (depth > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        ids.add(id);
        EntityRecord own = merged(id, parent);
        LongList below = inOrder(id);
        if (below.isEmpty()) {
            return own;
        }
        Placement place =
                parent == null ? Placement.of(ground.settled(own).transform()) : parent.child(own.transform());
        List<EntityRecord> records = new ArrayList<>(below.size());
        below.forEach((long child) -> records.add(build(child, place, ids, depth + 1)));
        return own.withChildren(records);
    }

    private EntityRecord merged(long id, @Nullable Placement parent) {
        FlatEntity saved = sides.saved().get(id);
        if (saved == null) {
            return sides.patched().require(id).own();
        }
        FlatEntity patched = sides.original().has(id) ? sides.patched().get(id) : null;
        EntityRecord own = patched == null ? saved.own() : new EntityMerge(sides, id).merge(conflicts::add);
        long parentId = lineage.parentOf(id);
        boolean hasPatchsParent = patched != null && !sides.playerReparented(id) && parentId == patched.parent();
        if (parentId == saved.parent()) {
            // The patch's transform is no use without its parent.
            boolean patchGaveWay = patched != null && !sides.playerReparented(id) && !hasPatchsParent;
            return patchGaveWay
                    ? Sides.withPositionOf(saved.own(), own.placed(saved.own().transform()))
                    : own;
        }
        Placement left = sides.saved().placementOf(id);
        Transform asLeft = parent == null ? left.transform() : parent.localOf(left);
        EntityRecord there = EntityRecord.named("").placed(asLeft);
        if (!hasPatchsParent) {
            return Sides.withPositionOf(there, own.placed(asLeft));
        }
        // Under another parent, what the player did to its transform is kept as it was in the world.
        Set<Property> changed = sides.playerChanges(id).changes().keySet();
        Transform turned = changed.contains(Property.Basic.ROTATION)
                ? own.transform().withRotation(asLeft.rotation())
                : own.transform();
        EntityRecord result = own.placed(
                changed.contains(Property.Basic.SCALE)
                        ? turned.withScale(asLeft.sx(), asLeft.sy(), asLeft.sz())
                        : turned);
        return sides.playerMoved(id) ? Sides.withPositionOf(there, result) : result;
    }

    /** The patch's order if it has changed the list of children, and otherwise the player's. The others come last. */
    private LongList inOrder(long id) {
        LongList all = children.getOrDefault(id, LongList.of());
        if (all.size() < 2) {
            return all;
        }
        boolean patchOrders =
                !sides.patched().childrenOf(id).equals(sides.original().childrenOf(id));
        LongSet ordered = new LongLinkedOpenHashSet((patchOrders ? sides.patched() : sides.saved()).childrenOf(id));
        ordered.removeIf((long child) -> lineage.parentOf(child) != id);
        ordered.addAll(all);
        return new LongArrayList(ordered);
    }

    private String layerOf(long root) {
        FlatEntity saved = sides.saved().get(root);
        FlatEntity patched = sides.patched().get(root);
        if (saved == null) {
            return requireNonNull(patched).layer();
        }
        boolean isPlayers = sides.playerReparented(root)
                || (saved.isRoot()
                        && !saved.layer().equals(sides.original().require(root).layer()));
        return isPlayers || patched == null || !patched.isRoot() ? saved.layer() : patched.layer();
    }

    /** Whether the player had changed an entity that is gone, or any below it that is gone too. */
    private boolean anyLostChange(long id) {
        return sides.playerMoved(id)
                || !sides.playerChanges(id).changes().isEmpty()
                || !sides.saved().childrenOf(id).equals(sides.original().childrenOf(id))
                || lostChildren(id).anyMatch(this::anyLostChange);
    }

    private EntityRecord lost(long id) {
        return Times.without(sides.saved().require(id).own())
                .withChildren(lostChildren(id).mapToObj(this::lost).toList());
    }

    private LongStream lostChildren(long id) {
        return sides.saved().childrenOf(id).longStream().filter(child -> !lineage.survives(child));
    }
}
