package dev.vicinity.internal.stream.bake;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses a bake in which a handle would lose an entity that exists, since the world file will not hold that. */
public final class LostHandles {
    private final World world;
    private final Archive archive;
    private final GroupFinder finder;

    public LostHandles(World world, Archive archive, GroupFinder finder) {
        this.world = world;
        this.archive = archive;
        this.finder = finder;
    }

    /** {@code unstored} are the ids that the content to be baked refers to, and does not contain. */
    void refuse(LongSet unstored, Collection<LayerSnapshot> layers) {
        for (long id : unstored) {
            String problem = problemWith(id);
            if (problem != null) {
                throw archive.call(shelves -> locate(id, problem, layers, shelves));
            }
        }
    }

    private @Nullable String problemWith(long id) {
        LiveEntity entity = world.get(id);
        if (entity != null && entity.owner == null) {
            return "holds " + describe(entity.name()) + ", which is in no group and so is not baked:"
                    + " capture it, or set the handle when the game runs";
        }
        return Ids.isGenerated(id) && (entity != null || finder.byMember(id) != null)
                ? "holds an entity of an endless generator, which is not baked: give the generator an area"
                : null;
    }

    private static InputException locate(long id, String problem, Collection<LayerSnapshot> layers, Shelves shelves) {
        EntityRef target = new EntityRef(id);
        RecordReader reader = new RecordReader();
        for (LayerSnapshot cells : layers) {
            for (CellSnapshot cell : cells) {
                List<EntityRecord> roots = new ArrayList<>(reader.records(cell.authoredProxy(shelves)));
                cell.groups(shelves).stream()
                        .filter(LogEntry::refersToEntities)
                        .forEach(entry -> roots.add(reader.group(entry)));
                for (EntityRecord root : roots) {
                    InputException found = find(root, target, problem);
                    if (found != null) {
                        Transform at = root.transform();
                        return new InputException(describe(root.name()) + " at x = " + Values.describe(at.x())
                                + ", z = " + Values.describe(at.z()) + ": " + found.getMessage());
                    }
                }
            }
        }
        return new InputException("a handle " + problem);
    }

    private static @Nullable InputException find(EntityRecord record, EntityRef target, String problem) {
        InputException found = find(
                Table.EMPTY.with("attributes", record.attributes()).with("components", record.components()),
                target,
                problem);
        for (int i = 0; found == null && i < record.children().size(); i++) {
            EntityRecord child = record.children().get(i);
            found = find(child, target, problem);
            if (found != null) {
                return found.in(child.name().isEmpty() ? (Object) (i + 1.0) : child.name())
                        .in("children");
            }
        }
        return found;
    }

    private static @Nullable InputException find(Table table, EntityRef target, String problem) {
        for (int i = 0; table.refersToEntities() && i < table.size(); i++) {
            if (table.keyAt(i).equals(target)) {
                return new InputException("a key " + problem);
            }
            InputException found = table.valueAt(i) instanceof Table inner
                    ? find(inner, target, problem)
                    : table.valueAt(i).equals(target) ? new InputException(problem) : null;
            if (found != null) {
                return found.in(table.keyAt(i));
            }
        }
        return null;
    }

    private static String describe(String name) {
        return name.isEmpty() ? "an entity with no name" : Values.describe(name);
    }
}
