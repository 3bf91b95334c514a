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
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Brings standing trees into line with the server's entries, a batch at a time. An entity may go from one tree to another within a batch. */
final class TreeUpdate {
    private static final byte[] ON_GROUND = Builtin.ON_GROUND.getBytes(StandardCharsets.ISO_8859_1);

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
        TreeNotes notes = TreeNotes.in(full.components());
        EntityRecord record = local(full, cell, isAvatar);
        Long2ObjectMap<EntityRecord> earlier = new Long2ObjectOpenHashMap<>();
        if (before != null) {
            list(local(reader.group(before), cell, isAvatar), LongIterators.wrap(before.ids()), earlier);
        }
        LongIterator ids = LongIterators.wrap(after.ids());
        boolean isNew = root == null;
        if (root == null) {
            origins.arriving(notes.origin(), after.rootId());
            root = enterRoot(record, ids.nextLong(), isAvatar);
        } else {
            EntityRecord was = earlier.get(ids.nextLong());
            if (root.parent() != null && root.parent().id != notes.parent()) {
                content.mover().free(root);
            }
            noteLeftovers(root, before, after);
            properties.apply(root, was == null && isAvatar ? EntityRecord.named("") : was, record, unstarted);
        }
        applyChildren(root, record, ids, earlier);
        if (root.isGone()) {
            return;
        }
        file(root, cell);
        if (cell == null) {
            notes.mark(root, world, LongOpenHashSet.of(after.ids()));
        }
        place(root, record.transform(), notes, isNew || isPlaced);
    }

    /** Removes the members that the server has taken out of their trees, unless they pass a test, and starts what is new. */
    void finish(Predicate<LiveEntity> stays) {
        for (Leftover leftover : List.copyOf(leftovers)) {
            LiveEntity entity = world.built(leftover.id);
            if (entity != null && entity.anyAbove(above -> above == leftover.root) && !stays.test(entity)) {
                content.mover().remove(entity, StopReason.DESTROYED, stays);
            }
        }
        leftovers.clear();
        origins.updateStoredHandles();
        List<LiveEntity> tops = List.copyOf(entered);
        List<Running> components = List.copyOf(unstarted);
        entered.clear();
        unstarted.clear();
        tops.stream().filter(top -> !top.isGone()).forEach(world.hooks::start);
        world.hooks.start(components);
    }

    /** Puts the riders under their vehicles that have come to stand. */
    void seatRiders() {
        riders.keySet().removeIf(LiveEntity::isGone);
        riders.forEach(this::seat);
    }

    /** Whether the server has the avatar under an entity that it is not under here, so that it cannot be moved. */
    boolean isAvatarAdrift() {
        LiveEntity own = avatar.entity();
        TreeNotes notes = own == null ? null : riders.get(own);
        return own != null && notes != null && (own.parent() == null || own.parent().id != notes.parent());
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
        return without(settled, dropped);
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
                    riders.remove(child);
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
            riders.remove(root);
        } else {
            riders.put(root, notes);
            seat(root, notes);
        }
        Transform place = root.parent() == null ? inWorld : notes.local();
        if (atOnce) {
            glides.jump(root, place);
        } else if (root.id != avatar.id() || isAvatarAdrift()) {
            glides.begin(root, place);
        } else {
            world.setTransform(root, root.transform().withScale(place.sx(), place.sy(), place.sz()));
        }
    }

    /** Under a group, a tree with no source would become a part of that. So it stays a root, and moves along. */
    private void seat(LiveEntity rider, TreeNotes notes) {
        LiveEntity vehicle = rider.parent() == null ? world.get(notes.parent()) : null;
        if (vehicle != null
                && (vehicle.owner == null
                        || (vehicle.isFromStore() && Riders.isOwn(rider) && Riders.hasOwnMainstay(rider)))
                && !vehicle.anyAbove(above -> above == rider)) {
            world.relink(rider, vehicle);
            glides.jump(rider, notes.local());
        }
    }
}
