package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.TreeEncoder;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The trees outside groups that a save holds: the loose entities and the included ones, without their riders. */
final class SavedTrees {
    private final List<LiveEntity> tops = new ArrayList<>();
    private final World world;
    private final TreeEncoder encoder;
    private final Set<LiveEntity> listed;
    private final Set<LiveEntity> held = new LinkedHashSet<>();

    SavedTrees(World world, TreeEncoder encoder, List<LiveEntity> included) {
        this.world = world;
        this.encoder = encoder;
        this.listed = new LinkedHashSet<>(included);
        listed.removeIf(LiveEntity::isGone);
        world.stream()
                .filter(entity -> entity.parent() == null && (entity.owner == null || entity.firstBuiltChild() != null))
                .sorted(Comparator.comparingLong(entity -> entity.id))
                .forEach(root -> visit(root, false));
    }

    /** The entities of the trees, each parent before its children. */
    Collection<LiveEntity> entities() {
        return held;
    }

    /** The save's blocks that hold the trees. */
    Map<Section, byte[]> encode() {
        held.forEach(world::collect);
        return Map.of(
                Section.INCLUDED,
                encode(tops.stream().filter(listed::contains)),
                Section.LOOSE,
                encode(tops.stream().filter(top -> !listed.contains(top))),
                Section.MEMBERS,
                members());
    }

    SaveNotes notes(SavedRuns runs, List<Group> standing, Map<String, SaveNotes.Seed> seeds) {
        List<EntityRef> own = refs(held.stream().filter(Riders::isOwn));
        Stream<LiveEntity> members = standing.stream().flatMap(Group::members);
        return new SaveNotes(
                own,
                runs.originsFor(own, world.absences::wasDestroyed),
                parents(),
                refs(Stream.concat(members, held.stream().filter(LiveEntity::isFromStore))
                        .filter(LiveEntity::isReplicated)),
                seeds,
                world.editions.currentHash(),
                true);
    }

    private void visit(LiveEntity entity, boolean parentIsHeld) {
        boolean withParent = parentIsHeld && !Riders.isRider(entity);
        boolean isHeld = entity.owner == null && (withParent || entity.isFromStore() || listed.contains(entity));
        if (isHeld) {
            held.add(entity);
            if (!withParent) {
                tops.add(entity);
            }
        }
        for (LiveEntity child = entity.firstBuiltChild(); child != null; child = child.nextSibling()) {
            visit(child, isHeld);
        }
    }

    private byte[] encode(Stream<LiveEntity> roots) {
        return LogEntry.join(roots.map(top -> encoder.encode(top, Torus.NONE, child -> !Riders.isRider(child)))
                .toList());
    }

    /**
     * The names of included entities that are saved inside a group or another tree. Each must still take over its
     * namesake, unless an included ancestor does.
     */
    private byte[] members() {
        Set<LiveEntity> roots = new HashSet<>(tops);
        Table.Builder names = new Table.Builder();
        listed.stream()
                .filter(entity ->
                        !roots.contains(entity) && !entity.anyAbove(above -> above != entity && listed.contains(above)))
                .forEach(entity -> names.put(new EntityRef(entity.id), entity.name()));
        Table table = names.build();
        return table.isEmpty() ? new byte[0] : RecordWriter.table(table);
    }

    private Map<EntityRef, SaveNotes.Parent> parents() {
        Map<EntityRef, SaveNotes.Parent> parents = new HashMap<>();
        for (LiveEntity top : tops) {
            LiveEntity parent = top.parent();
            if (parent == null || parent.owner instanceof LiveProxy) {
                continue;
            }
            boolean isSaved = parent.owner != null || held.contains(parent);
            if (isSaved || !listed.contains(top)) {
                parents.put(
                        new EntityRef(top.id),
                        new SaveNotes.Parent(new EntityRef(parent.id), isSaved ? "" : parent.name(), top.transform()));
            }
        }
        return parents;
    }

    private static List<EntityRef> refs(Stream<LiveEntity> entities) {
        return entities.map(entity -> new EntityRef(entity.id)).toList();
    }
}
