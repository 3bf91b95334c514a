package dev.vicinity.internal.stream.edit;

import dev.vicinity.info.Location;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.keys.Keys;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.procgen.Generators;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds groups by id, whether they stand or not. Finding one that does not stand waits for the store. */
public final class GroupFinder {
    /** A group that does not stand, and its cell. */
    public record Found(Cell cell, StoredGroup group) {}

    private final World world;
    private final ScenePort scene;
    private final Archive archive;
    private final Manifest manifest;
    private final Generators generators;
    private final Journeys journeys;

    public GroupFinder(
            World world,
            ScenePort scene,
            Archive archive,
            Manifest manifest,
            Generators generators,
            Journeys journeys) {
        this.journeys = journeys;
        this.world = world;
        this.scene = scene;
        this.archive = archive;
        this.manifest = manifest;
        this.generators = generators;
    }

    public @Nullable Location locate(long rootId) {
        LiveEntity entity = world.get(rootId);
        if (entity != null) {
            scene.pullMoves(entity);
            Group group = Group.rootedAt(entity);
            return group == null ? null : location(group.cell(), entity.transform(), !group.isDormant());
        }
        Found found = byRoot(rootId);
        if (found == null) {
            return null;
        }
        Transform place = placeOf(found.group().entry());
        Lattice lattice = found.cell().lattice();
        // A traveller has left the cell that it is filed in.
        return new Location(
                lattice.text(lattice.square(place.x(), place.z()), lattice.storey(place.y())),
                found.cell().layer().name,
                lattice.torus().wrap(place).position(),
                false);
    }

    public @Nullable Found byRoot(long rootId) {
        Found found = byMember(rootId);
        return found != null && found.group().entry().rootId() == rootId ? found : null;
    }

    public @Nullable Found byMember(long id) {
        Headroom.check(0);
        manifest.packer.packIfDue();
        Found found = stored(id);
        return found == null && generators.regenerate(id, Budget.unlimited()) == Generators.Remade.DONE
                ? stored(id)
                : found;
    }

    /** For {@link Keys}. A baked entity's page of the manifest is not read: no cell with one in its log is ever forgotten. */
    public Keys.@Nullable Stored holding(long id, boolean generate) {
        if (Ids.isBaked(id)) {
            return search(
                    id,
                    true,
                    (layer, group) -> new Keys.Stored(layer, group.address().key(), group.entry()));
        }
        Found found = generate ? byMember(id) : stored(id);
        return found == null
                ? null
                : new Keys.Stored(
                        found.cell().layer(), found.cell().key(), found.group().entry());
    }

    /** Where the root of a stored group is by now. */
    public Transform placeOf(LogEntry entry) {
        if (world.relief == Relief.NONE && !journeys.mayBeAny()) {
            return entry.rootTransform();
        }
        EntityRecord root = new OnGround(world.relief).settled(new RecordReader().group(entry));
        return journeys.placeNow(root.transform(), root.components());
    }

    /** The world file may still list, in a cell of another server's, an entity that has come here since. */
    private @Nullable Found stored(long id) {
        List<Found> elsewhere = new ArrayList<>(0);
        Found found = search(id, false, (layer, group) -> {
            Cell cell = manifest.find(layer, group.address().key());
            if (cell != null && !manifest.isOpen(cell)) {
                elsewhere.add(new Found(cell, group));
                return null;
            }
            return cell == null ? null : new Found(cell, group);
        });
        return found != null || elsewhere.isEmpty() ? found : elsewhere.get(0);
    }

    /** The first answer that is not null for a stored group with an entity. */
    private <T> @Nullable T search(long id, boolean glances, BiFunction<Layer, StoredGroup, @Nullable T> answer) {
        List<Layer> layers = manifest.layers;
        int[] shelves = layers.stream().mapToInt(Layer::contentShelf).toArray();
        int next = 0;
        while (next < shelves.length) {
            Archive.Holders holders = archive.firstHolding(shelves, next, id, glances);
            next = holders.place() + 1;
            for (StoredGroup group : holders.groups()) {
                // The copy of a standing group may still list an entity that has left it.
                T found = world.has(group.entry().rootId()) ? null : answer.apply(layers.get(holders.place()), group);
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private static Location location(Cell cell, Transform root, boolean standing) {
        return new Location(
                cell.keyText(),
                cell.layer().name,
                cell.lattice().torus().wrap(root).position(),
                standing);
    }
}
