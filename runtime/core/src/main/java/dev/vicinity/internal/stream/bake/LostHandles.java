package dev.vicinity.internal.stream.bake;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.generate.HandleCells;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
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

/** Sees to the handles in a bake whose entities exist, though the world file will not hold them. */
public final class LostHandles {
    private final World world;
    private final Archive archive;
    private final GroupFinder finder;
    private final GeneratorSeeds seeds;

    public LostHandles(World world, Archive archive, GroupFinder finder, GeneratorSeeds seeds) {
        this.seeds = seeds;
        this.world = world;
        this.archive = archive;
        this.finder = finder;
    }

    /**
     * Returns the cells of those that an endless generator makes, and refuses any other. {@code unstored} are the ids that the content
     * to be baked refers to, and does not contain. {@code given} are the cells that came with the inputs.
     */
    HandleCells resolve(LongSet unstored, HandleCells given, Collection<LayerSnapshot> layers) {
        HandleCells cells = new HandleCells();
        for (long id : unstored) {
            LiveEntity entity = world.get(id);
            if (entity != null && entity.owner == null) {
                String problem = "holds " + describe(entity.name()) + ", which is in no group and so is not baked:"
                        + " capture it, or set the handle when the game runs";
                throw archive.call(shelves -> locate(id, problem, layers, shelves));
            }
            CellKey cell = Ids.isGenerated(id) ? cellOf(id, entity, given) : null;
            if (cell != null) {
                cells.put(id, cell);
            }
        }
        return cells;
    }

    private @Nullable CellKey cellOf(long id, @Nullable LiveEntity standing, HandleCells given) {
        if (standing != null && standing.owner instanceof Group group) {
            return group.cell().key();
        }
        CellKey carried = given.of(id) == null ? seeds.cellOfHandle(id) : given.of(id);
        GroupFinder.Found found = carried == null ? finder.byMember(id) : null;
        return found == null ? carried : found.cell().key();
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
