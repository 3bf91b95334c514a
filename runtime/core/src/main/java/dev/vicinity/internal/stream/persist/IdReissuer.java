package dev.vicinity.internal.stream.persist;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.TreeEncoder;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** Gives loose entities new ids when a world or a generator is about to bring back the originals. */
public final class IdReissuer {
    /** Where an entity is to hang once a tree has been rebuilt. */
    private record Link(LiveEntity child, long parentId, Transform local) {}

    private final World world;
    private final ScenePort scene;
    private final TreeEncoder encoder;

    public IdReissuer(World world, ScenePort scene, TreeEncoder encoder) {
        this.world = world;
        this.scene = scene;
        this.encoder = encoder;
    }

    /** Changes the handles in the attributes and fields of all that stands. */
    public static void mapStoredHandles(World world, LongUnaryOperator newId) {
        for (LiveEntity entity : world.all()) {
            if (entity.attributes().refersToEntities()) {
                Table mapped = References.map(entity.attributes(), newId);
                mapped.names().forEach(key -> world.setAttribute(entity, key, mapped.get(key)));
            }
            if (entity.components().refersToEntities()) {
                Table mapped = References.map(entity.components(), newId);
                mapped.names().forEach(type -> world.components.put(entity, type, (Table) mapped.get(type)));
            }
        }
    }

    /** Rebuilds and restarts the loose entities whose ids are due, and no others, and updates stored handles. No group may stand. */
    void reissueLoose(LongPredicate isDue) {
        Long2LongMap fresh = new Long2LongOpenHashMap();
        List<Running> stopped = new ArrayList<>();
        dueRoots(isDue)
                .forEach(root ->
                        stopped.addAll(world.hooks.stop(root, entity -> isDue.test(entity.id), StopReason.RELEASED)));
        scene.pullMoves();
        List<LiveEntity> again = dueRoots(isDue).stream()
                .map(root -> rebuild(root, isDue, fresh))
                .toList();
        if (!again.isEmpty()) {
            world.all().forEach(world::collect);
            mapStoredHandles(world, id -> fresh.getOrDefault(id, id));
        }
        again.forEach(world.hooks::start);
        world.hooks.start(stopped);
    }

    private List<LiveEntity> dueRoots(LongPredicate isDue) {
        return world.all().stream()
                .filter(root -> root.owner == null && isDue.test(root.id))
                .filter(root -> root.parent() == null || !isDue.test(root.parent().id))
                .toList();
    }

    private LiveEntity rebuild(LiveEntity root, LongPredicate isDue, Long2LongMap fresh) {
        encoder.collect(root);
        LogEntry entry = encoder.encode(root, Torus.NONE, child -> isDue.test(child.id));
        List<LiveEntity> before =
                Arrays.stream(entry.ids()).mapToObj(world::require).toList();
        Arrays.stream(entry.ids()).forEach(id -> fresh.put(id, world.ids.take(1)));
        long[] ids = Arrays.stream(entry.ids()).map(fresh::get).toArray();
        LiveEntity again = Group.build(entry.renumbered(ids, id -> id), new RecordReader());
        List<Link> links = new ArrayList<>();
        if (root.parent() != null) {
            links.add(new Link(again, root.parent().id, root.transform()));
        }
        for (LiveEntity member : before) {
            for (LiveEntity child : List.copyOf(member.children())) {
                if (!isDue.test(child.id)) {
                    links.add(new Link(child, fresh.get(member.id), child.transform()));
                    world.relink(child, null);
                }
            }
        }
        world.withdraw(root);
        world.stand(again, false);
        for (int i = 0; i < ids.length; i++) {
            LiveEntity entity = world.require(ids[i]);
            entity.setFromStore(before.get(i).isFromStore());
            world.setReplicated(entity, before.get(i).isReplicated());
            if (before.get(i).wasAttached()) {
                entity.markAttached();
            }
        }
        for (Link link : links) {
            world.setParent(link.child, world.require(link.parentId));
            world.setTransform(link.child, link.local);
        }
        return again;
    }
}
