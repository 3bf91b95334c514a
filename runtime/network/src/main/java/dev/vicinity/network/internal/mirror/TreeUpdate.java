package dev.vicinity.network.internal.mirror;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.network.internal.tree.Origins;
import dev.vicinity.network.internal.tree.TreeNotes;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongIterators;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Brings standing trees into line with the server's entries, a batch at a time. An entity may go from one tree to another within a batch. */
final class TreeUpdate {
    private static final byte[] ON_GROUND = Builtin.ON_GROUND.getBytes(StandardCharsets.ISO_8859_1);

    private static final List<String> SPATIALS = List.of(Builtin.SPATIAL, Builtin.ADDED);

    private record Leftover(long id, LiveEntity root) {}

    private final SharedContent content;
    private final World world;
    private final Origins origins;
    private final OwnAvatar avatar;
    private final Glides glides;
    private final Properties properties;
    private final RecordReader reader = new RecordReader();

    private final List<Leftover> leftovers = new ArrayList<>();
    private final Set<LiveEntity> entered = new ObjectLinkedOpenHashSet<>();
    private final List<Running> unstarted = new ArrayList<>();

    /** The notes of the trees that the server has under another entity. */
    private final Map<LiveEntity, TreeNotes> riders = new LinkedHashMap<>();

    TreeUpdate(SharedContent content, Origins origins, OwnAvatar avatar, Glides glides) {
        this.content = content;
        this.world = content.world();
        this.origins = origins;
        this.avatar = avatar;
        this.glides = glides;
        this.properties = new Properties(world, content.timers());
    }

    /** {@code cell} is null for a tree that is in no group. {@code before} is the entry that the root was last brought to, if that is known. */
    void apply(@Nullable LogEntry before, LogEntry after, @Nullable CellAddress cell) {
        LiveEntity root = world.get(after.rootId());
        boolean isAvatar = after.rootId() == avatar.id();
        boolean isPlaced = isAvatar && avatar.takePlacement();
        if (root != null
                && before != null
                && !isAvatar
                && root.parent() == null
                && after.isSameButForPlace(before)
                && !after.mentions(ON_GROUND)) {
            file(root, cell);
            glides.begin(root, after.rootTransform());
            return;
        }
        EntityRecord full = reader.group(after);
        TreeNotes notes = TreeNotes.in(full.components(), after.rootId());
        EntityRecord record = local(full, cell, isAvatar);
        Long2ObjectMap<EntityRecord> earlier = new Long2ObjectOpenHashMap<>();
        if (before != null) {
            list(local(reader.group(before), cell, isAvatar), LongIterators.wrap(before.ids()), earlier);
        }
        LongIterator ids = LongIterators.wrap(after.ids());
        if (root != null && !isAvatar && hasAnotherSpatial(record, LongIterators.wrap(after.ids()), earlier)) {
            // An entity keeps its spatial for as long as it stands.
            LongSet members = LongOpenHashSet.of(after.ids());
            content.mover()
                    .remove(
                            root,
                            StopReason.RELEASED,
                            below -> below.id >= Protocol.FIRST_SERVER_ID && !members.contains(below.id));
            root = null;
        }
        boolean isNew = root == null;
        if (root == null) {
            origins.arriving(notes.origin(), after.rootId());
            root = enterRoot(record, ids.nextLong(), isAvatar);
        } else {
            EntityRecord was = earlier.get(ids.nextLong());
            boolean keepsOwnParent = isAvatar && !isPlaced && notes.parent() == 0 && !riders.containsKey(root);
            if (root.parent() != null && root.parent().id != notes.parent() && !keepsOwnParent) {
                content.mover().free(root);
            }
            properties.apply(root, was == null && isAvatar ? EntityRecord.named("") : was, record, unstarted);
        }
        applyChildren(root, record, ids, earlier);
        if (root.isGone()) {
            return;
        }
        // A member that has come from another tree may have brought descendants that it no longer has.
        noteLeftovers(root, before, after);
        file(root, cell);
        notes.mark(root, world, LongOpenHashSet.of(after.ids()));
        place(root, record.transform(), notes, isNew || isPlaced);
    }

    /** The entities of a tree that is in no group, which do not stand yet. */
    LiveEntity build(LogEntry tree) {
        return LiveEntity.build(local(reader.group(tree), null, false), LongIterators.wrap(tree.ids())::nextLong);
    }

    /** Makes those stand, and returns their entry. */
    LogEntry enter(LiveEntity top, LogEntry tree) {
        TreeNotes notes = TreeNotes.of(tree);
        origins.arriving(notes.origin(), top.id);
        Arrays.stream(tree.ids()).forEach(world.absences::revived);
        entered.add(world.enter(top, null));
        notes.mark(top, world, LongOpenHashSet.of(tree.ids()));
        place(top, top.transform(), notes, true);
        return tree;
    }

    /** Removes the members that the server has taken out of their trees, unless they pass a test. Seats riders, and starts what is new. */
    void finish(Predicate<LiveEntity> stays) {
        for (Leftover leftover : List.copyOf(leftovers)) {
            LiveEntity entity = world.built(leftover.id);
            if (entity != null && entity.anyAbove(above -> above == leftover.root) && !stays.test(entity)) {
                content.mover().remove(entity, StopReason.DESTROYED, stays);
            }
        }
        leftovers.clear();
        origins.updateStoredHandles();
        riders.keySet().removeIf(LiveEntity::isGone);
        riders.forEach(this::seat);
        List<LiveEntity> tops = List.copyOf(entered);
        List<Running> components = List.copyOf(unstarted);
        entered.clear();
        unstarted.clear();
        tops.stream().filter(top -> !top.isGone()).forEach(world.hooks::start);
        world.hooks.start(components);
    }

    @Nullable
    Transform placeOfAvatar() {
        LiveEntity own = avatar.entity();
        return own == null || isAdrift(own) ? null : riders.containsKey(own) ? own.transform() : own.worldTransform();
    }

    /** Whether the server has a tree under an entity that it is not under here. */
    private boolean isAdrift(LiveEntity root) {
        TreeNotes notes = riders.get(root);
        return notes != null && (root.parent() == null || root.parent().id != notes.parent());
    }

    private static boolean hasAnotherSpatial(
            EntityRecord record, LongIterator ids, Long2ObjectMap<EntityRecord> earlier) {
        EntityRecord was = earlier.get(ids.nextLong());
        return (was != null
                        && SPATIALS.stream()
                                .anyMatch(type -> !Objects.equals(
                                        was.components().get(type),
                                        record.components().get(type))))
                || record.children().stream().anyMatch(child -> hasAnotherSpatial(child, ids, earlier));
    }

    /** Another player's source and camera are not this client's. */
    private EntityRecord local(EntityRecord record, @Nullable CellAddress cell, boolean isAvatar) {
        EntityRecord settled = new OnGround(world.relief).settled(record);
        Set<String> dropped = new HashSet<>(List.of(TreeNotes.TYPE));
        if (world.relief != Relief.NONE) {
            dropped.add(Builtin.ON_GROUND);
        }
        if (cell == null && !(isAvatar && avatar.usesServersSource())) {
            dropped.add(Builtin.SOURCE);
        }
        if (cell == null && !isAvatar) {
            dropped.add(Builtin.CAMERA);
        }
        if (cell == null) {
            // A tree is never away, so it has nothing to catch up on.
            dropped.add(Builtin.AWAY);
        }
        EntityRecord own = without(settled, dropped);
        TreeNotes.Seat seat = isAvatar ? TreeNotes.seatIn(record.components()) : null;
        // The radii of a source that is lent are this client's own of a moment ago.
        return seat != null && seat.hasLentSource() && own.components().get(Builtin.SOURCE) != null
                ? own.withComponent(Builtin.SOURCE, Table.EMPTY)
                : own;
    }

    private static EntityRecord without(EntityRecord record, Set<String> types) {
        Table components = record.components();
        for (String type : types) {
            components = components.get(type) == null ? components : components.with(type, null);
        }
        return new EntityRecord(
                record.name(),
                record.transform(),
                components,
                record.attributes(),
                record.children().stream().map(child -> without(child, types)).toList());
    }

    private static void list(EntityRecord record, LongIterator ids, Long2ObjectMap<EntityRecord> byId) {
        byId.put(ids.nextLong(), record);
        record.children().forEach(child -> list(child, ids, byId));
    }

    private void noteLeftovers(LiveEntity root, @Nullable LogEntry before, LogEntry after) {
        if (before == null || !Arrays.equals(before.ids(), after.ids())) {
            LongSet members = LongOpenHashSet.of(after.ids());
            for (LiveEntity each = root; each != null; each = each.next(root)) {
                if (each.id >= Protocol.FIRST_SERVER_ID && !members.contains(each.id)) {
                    leftovers.add(new Leftover(each.id, root));
                }
            }
        }
    }

    private LiveEntity enterRoot(EntityRecord record, long id, boolean isAvatar) {
        Map<LiveEntity, Transform> children = new LinkedHashMap<>();
        LiveEntity root = enter(isAvatar ? avatar.takeOver(record, children) : record, id, null);
        children.forEach((child, place) -> {
            if (!child.isGone()) {
                world.relink(child, root);
                world.setTransform(child, place);
            }
        });
        return root;
    }

    private LiveEntity enter(EntityRecord record, long id, @Nullable LiveEntity parent) {
        world.absences.revived(id);
        LiveEntity entity = world.enter(LiveEntity.build(record.withChildren(List.of()), () -> id), parent);
        if (parent == null || !entered.contains(parent)) {
            entered.add(entity);
        }
        return entity;
    }

    private void applyChildren(
            LiveEntity parent, EntityRecord record, LongIterator ids, Long2ObjectMap<EntityRecord> earlier) {
        for (EntityRecord part : record.children()) {
            long id = ids.nextLong();
            LiveEntity child = world.get(id);
            EntityRecord was = earlier.get(id);
            if (parent.isGone()) {
                ids.skip(part.size() - 1);
                continue;
            } else if (child == null) {
                child = enter(part, id, parent);
            } else {
                if (child.parent() != parent) {
                    unseat(child);
                    world.relink(child, parent);
                    glides.jump(child, part.transform());
                    was = null;
                } else if (was == null || !was.transform().equals(part.transform())) {
                    glides.begin(child, part.transform());
                }
                properties.apply(child, was, part, unstarted);
            }
            applyChildren(child, part, ids, earlier);
        }
    }

    private void file(LiveEntity root, @Nullable CellAddress cell) {
        if (cell != null) {
            content.mover().file(root, cell);
        } else if (Group.rootedAt(root) != null) {
            content.mover().free(root);
        }
    }

    private void place(LiveEntity root, Transform inWorld, TreeNotes notes, boolean atOnce) {
        if (notes.parent() == 0) {
            unseat(root);
        } else {
            riders.put(root, notes);
            seat(root, notes);
        }
        Transform place = root.parent() == null ? inWorld : notes.local();
        if (atOnce) {
            glides.jump(root, place);
        } else if (root.id != avatar.id() || isAdrift(root)) {
            glides.begin(root, place);
        }
    }

    /** Under a group, a tree with no source here would become a part of that, unless it is marked. */
    private void seat(LiveEntity rider, TreeNotes notes) {
        LiveEntity vehicle = rider.parent() == null ? world.get(notes.parent()) : null;
        if (vehicle != null
                && (vehicle.owner == null || (vehicle.isFromStore() && Riders.isOwn(rider)))
                && !vehicle.anyAbove(above -> above == rider)) {
            world.components.putDerived(rider, Builtin.RIDER, Table.EMPTY);
            world.relink(rider, vehicle);
            glides.jump(rider, notes.local());
        }
    }

    private void unseat(LiveEntity rider) {
        if (riders.remove(rider) != null) {
            world.components.putDerived(rider, Builtin.RIDER, null);
        }
    }
}
