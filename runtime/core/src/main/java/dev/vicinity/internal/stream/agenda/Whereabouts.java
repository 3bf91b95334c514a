package dev.vicinity.internal.stream.agenda;

import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.LongIterators;
import java.util.List;
import java.util.concurrent.Future;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Finds where entities are without waiting for the store, and keeps the cells of walking roots true. */
public final class Whereabouts {
    /** The answer to one question. It is as of the moment of asking, unless the entity stands. */
    public final class Sighting {
        private final long id;
        private final @Nullable Future<List<StoredGroup>> lookUp;
        private final @Nullable Vector3d stoodAt;

        private Sighting(long id) {
            this.id = id;
            this.stoodAt = placeOfStanding(id);
            int[] shelves =
                    manifest.layers.stream().mapToInt(Layer::contentShelf).toArray();
            archive.noteLookUp();
            this.lookUp = stoodAt != null ? null : archive.submit(all -> all.holding(shelves, id));
        }

        public boolean isReady() {
            return lookUp == null || lookUp.isDone();
        }

        /** Null if there is no such entity. It waits unless the answer is ready, and throws a {@link StoreException} if the store fails. */
        public @Nullable Vector3d place() {
            Vector3d standing = placeOfStanding(id);
            if (standing != null || lookUp == null) {
                return standing != null ? standing : stoodAt;
            }
            List<StoredGroup> groups = Archive.await(lookUp);
            if (!groups.isEmpty()) {
                return placeIn(groups.get(0).entry(), id);
            }
            // A generated cell that has been forgotten is in no store.
            GroupFinder.Found made = Ids.isGenerated(id) ? finder.byMember(id) : null;
            return made == null ? null : placeIn(made.group().entry(), id);
        }

        /** Whether the entity is away, in a group that is going to some entity in its turn. Only once {@link #place} has answered. */
        boolean isFollowing() {
            return lookUp != null
                    && !world.has(id)
                    && Archive.await(lookUp).stream()
                            .anyMatch(group -> journeys.targetOf(new RecordReader()
                                            .group(group.entry())
                                            .components())
                                    != null);
        }
    }

    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final GroupFinder finder;
    private final Journeys journeys;

    public Whereabouts(
            World world, Archive archive, Manifest manifest, Ledger ledger, GroupFinder finder, Journeys journeys) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.finder = finder;
        this.journeys = journeys;
    }

    /** Asks where an entity is in the world, whether it stands, is stored or is on a journey. */
    public Sighting lookFor(long id) {
        return new Sighting(id);
    }

    /** Files a standing group in the cell that its root has walked into. If that is not wanted, the next steps release it. */
    public void follow(LiveEntity root) {
        Group group = Group.rootedAt(root);
        if (group != null && !group.isDormant() && group.hasMoved()) {
            ledger.refile(group);
        }
    }

    private @Nullable Vector3d placeOfStanding(long id) {
        LiveEntity entity = world.get(id);
        return entity == null ? null : entity.worldTransform().position();
    }

    private @Nullable Vector3d placeIn(LogEntry entry, long id) {
        EntityRecord root = new OnGround(world.relief).settled(new RecordReader().group(entry));
        return LiveEntity.build(
                        root.placed(journeys.placeNow(root.transform(), root.components())),
                        LongIterators.wrap(entry.ids())::nextLong)
                .builtTree()
                .filter(each -> each.id == id)
                .map(each -> each.worldTransform().position())
                .findFirst()
                .orElse(null);
    }
}
