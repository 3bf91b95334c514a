package dev.vicinity.internal.stream.needs;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.CellLoad;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.memory.NeededReads;
import dev.vicinity.internal.stream.move.Activator;
import dev.vicinity.internal.stream.move.Dependencies;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.move.Loader;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.internal.stream.procgen.Generators;
import dev.vicinity.internal.stream.work.FaultReporter;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Has the groups that are needed stand. Until an entity with a {@code Needs} stands or is read, it follows nothing. */
public final class Needs implements Dependencies, Phase<Step> {
    public final NeedFacts facts;

    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Generators generators;
    private final Journeys journeys;
    private final Activator activator;
    private final CellRules rules;
    private final NeedGraph graph;
    private final Fetcher fetcher;
    private final LandingOrder landing;
    private final LeavingOrder leaving = new LeavingOrder();
    private final Follower follower = new Follower();
    private boolean isInUse;
    private @Nullable Step step;

    /** It grows whenever the store may have come to hold an entity that was missing. */
    private long storeRevision;

    public Needs(
            World world,
            ScenePort scene,
            Archive archive,
            StoreReader reader,
            Manifest manifest,
            Ledger ledger,
            FaultReporter faults,
            GroundLink ground,
            Loader loader,
            Activator activator,
            Generators generators,
            Journeys journeys,
            Callbacks callbacks,
            NeededReads room,
            DoubleSupplier time) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.generators = generators;
        this.journeys = journeys;
        this.activator = activator;
        rules = new CellRules(manifest);
        graph = new NeedGraph(world, rules, room::holdersChanged);
        fetcher = new Fetcher(
                new Fetch.Parts(world, scene, reader, manifest, ground, generators, callbacks, rules, room),
                graph,
                time);
        landing = new LandingOrder(graph, fetcher, loader, faults);
        facts = new NeedFacts(world, graph, rules, fetcher);
        world.types.offer(Builtin.NEEDS, NeedsType.FIELDS);
        world.listen(follower);
    }

    /** Whether generated cells must not be forgotten in this step, since one may hold a target that is being looked for. */
    public boolean mayNeedAGeneratedCell() {
        return isInUse && fetcher.mayNeedAGeneratedCell();
    }

    @Override
    public void run(Step current) {
        step = current;
        if (!isInUse) {
            return;
        }
        if (storeRevision != storeRevision()) {
            storeRevision = storeRevision();
            fetcher.cancelAll();
            graph.lookAgainForMissing();
        }
        if (rules.haveCeilingsChanged()) {
            graph.reviewCeilings();
        }
        graph.catchUp();
        fetcher.begin();
        leaving.clear();
    }

    @Override
    public boolean hasWork() {
        return isInUse
                && (graph.hasChanges()
                        || storeRevision != storeRevision()
                        || (manifest.queues.isLoading() && isBringingAny()));
    }

    @Override
    public long pending() {
        return isInUse && isBringingAny() ? 1 : 0;
    }

    @Override
    public long failed() {
        return isInUse ? facts.failedCount() : 0;
    }

    @Override
    public boolean mustWait(Group group) {
        return group.members()
                        .flatMapToLong(entity ->
                                NeedsType.targetsOf(entity, world.types).longStream())
                        .anyMatch(id -> !world.has(id) && group.members().noneMatch(member -> member.id == id))
                && !hasTravelledOutOfRange(group);
    }

    @Override
    public void takeOver(List<Group> waiting, CellLoad read) {
        use();
        for (Group group : waiting) {
            Deferred deferred = new Deferred(world, group, read);
            if (deferred.isCurrent()) {
                graph.add(deferred);
            }
        }
    }

    @Override
    public boolean isLanding(Cell cell) {
        return isInUse && graph.deferredIn(cell) > 0;
    }

    @Override
    public void catchUp() {
        if (isInUse) {
            graph.catchUp();
        }
    }

    @Override
    public boolean advance(Budget budget) {
        if (!isInUse || !manifest.queues.isLoading()) {
            return false;
        }
        graph.catchUp();
        fetcher.advance(requireNonNull(step));
        if (graph.toActivate.isEmpty()) {
            return landing.advance(budget);
        }
        return activator.activateAlone(
                requireNonNull(graph.toActivate.iterator().next().group), budget);
    }

    @Override
    public Group firstToLeave(Group group) {
        Node node = graph.nodeOf(group);
        return node == null ? group : leaving.firstToLeave(node);
    }

    @Override
    public @Nullable Cell awaitedToLeave() {
        return leaving.awaited();
    }

    private boolean isBringingAny() {
        return fetcher.hasWork() || landing.hasWork() || !graph.toActivate.isEmpty();
    }

    /** A traveller lands where it set out only to be sent on, and then needs nothing. */
    private boolean hasTravelledOutOfRange(Group group) {
        if (world.types.travellerIn(group.root.components()) == null || graph.targets.containsKey(group.root.id)) {
            return false;
        }
        Transform place = journeys.placeNow(group.root.transform(), group.root.components());
        String name = group.cell().layer().name;
        Cell reached = manifest.existingCellAt(name, place);
        if (reached != null) {
            return !reached.isWanted();
        }
        Lattice lattice = group.cell().lattice();
        Layer storey = manifest.layer(name, lattice.storey(place.y()));
        return manifest.outlooks.aim(name, storey.place(lattice.square(place.x(), place.z()))) == Aim.RELEASED;
    }

    private long storeRevision() {
        return (long) archive.shelvesMade() + generators.added();
    }

    private void use() {
        if (!isInUse) {
            isInUse = true;
            storeRevision = storeRevision();
            ledger.watch(follower);
            manifest.listen(follower);
            world.listen(new LoneModels());
        }
    }

    /** A target may be a mere model in no group, whose coming and going the follower is not told of. */
    private final class LoneModels implements EntityListener {
        @Override
        public boolean heedsLoneModels() {
            return true;
        }

        @Override
        public void shown(LiveEntity entity) {
            graph.touch(entity);
        }

        @Override
        public void hidden(LiveEntity entity) {
            graph.touch(entity);
        }
    }

    /** Tells the graph of all that may bear on it. */
    private final class Follower implements EntityListener, CellListener, Ledger.Watcher {
        @Override
        public void shown(LiveEntity entity) {
            if (!isInUse && world.components.hasOffered(entity, Builtin.NEEDS)) {
                use();
            }
            hidden(entity);
        }

        @Override
        public void hidden(LiveEntity entity) {
            if (isInUse) {
                graph.touch(entity);
            }
        }

        @Override
        public void componentChanged(LiveEntity entity, String type) {
            if (type.equals(Builtin.NEEDS)) {
                shown(entity);
            }
        }

        @Override
        public void redefined(LiveEntity entity, String type) {
            componentChanged(entity, type);
        }

        /** A source may make a rider of its tree, or keep its group standing. */
        @Override
        public void componentAddedOrRemoved(LiveEntity entity, String type) {
            if (isInUse && type.equals(Builtin.SOURCE)) {
                LiveEntity root = entity;
                while (root.parent() != null) {
                    root = root.parent();
                }
                reparented(root);
            }
        }

        @Override
        public void reparented(LiveEntity top) {
            for (LiveEntity each = isInUse ? top : null; each != null; each = each.nextBuilt(top)) {
                graph.touch(each);
            }
        }

        @Override
        public void changed(Group group) {
            reparented(group.root);
        }

        @Override
        public void written(long root) {
            graph.written(root);
            fetcher.written(root);
        }

        @Override
        public void reviewed(Cell cell) {
            graph.touch(cell);
        }

        @Override
        public void resetting(Layer layer) {
            graph.touchCellsOf(layer);
        }
    }
}
