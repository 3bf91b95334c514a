package dev.vicinity.internal.stream.overlay;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.edit.GroupEditor;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.move.Membership;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.move.TreeRemover;
import dev.vicinity.internal.stream.port.PreparedRead;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.option.Store;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Moves single groups and trees into the store, out of it and between cells, whatever the rule asks. */
public final class GroupMover {
    private final World world;
    private final ScenePort scene;
    private final Manifest manifest;
    private final Ledger ledger;
    private final Configuration configuration;
    private final Membership membership;
    private final TreeRemover treeRemover;
    private final GroupFinder finder;
    private final GroupEditor editor;
    private final Journeys journeys;
    private final CellMeasure measure;
    private final StoreReader reader;

    public GroupMover(
            World world,
            ScenePort scene,
            Manifest manifest,
            Ledger ledger,
            Configuration configuration,
            Membership membership,
            TreeRemover treeRemover,
            GroupFinder finder,
            GroupEditor editor,
            Journeys journeys,
            CellMeasure measure,
            StoreReader reader) {
        this.world = world;
        this.scene = scene;
        this.manifest = manifest;
        this.ledger = ledger;
        this.configuration = configuration;
        this.membership = membership;
        this.treeRemover = treeRemover;
        this.finder = finder;
        this.editor = editor;
        this.journeys = journeys;
        this.measure = measure;
        this.reader = reader;
    }

    /** The stored group that holds an entity. It waits for the store. */
    public GroupFinder.@Nullable Found find(long id) {
        return finder.byMember(id);
    }

    public void edit(GroupFinder.Found found, Consumer<LiveEntity> change) {
        editor.edit(found, change);
    }

    /** Makes a stored group stand now, unstarted. */
    public Group stand(GroupFinder.Found found) {
        Group group = Group.decode(found.group(), found.cell(), new RecordReader(), new OnGround(world.relief));
        ledger.away().cameBack(group);
        world.stand(group.root, false);
        group.measureReach(scene);
        ledger.arrive(group);
        journeys.advance(group.root);
        return group;
    }

    /** Loads the art of a tree that is about to stand. What cannot be loaded is reported when it does. */
    public PreparedRead<LiveEntity> prepare(LiveEntity top) {
        return reader.prepared(top, lease -> {
            Consumer<LiveEntity> preparer = scene.preparer(lease);
            for (LiveEntity each = top; each != null; each = each.next(top)) {
                try {
                    preparer.accept(each);
                } catch (InputException | UncheckedIOException | DamagedDataException triedAgainAsItStands) {
                    // The others are still worth loading.
                }
            }
        });
    }

    /** The cell in which a root belongs. This makes no cell, and never waits. */
    public CellAddress addressOf(String layer, Transform root) {
        Lattice lattice = manifest.lattice(layer);
        return new CellAddress(layer, lattice.storey(root.y()), lattice.square(root.x(), root.z()));
    }

    /** Files a group whose entities do not exist, under its own ids. */
    public GroupFinder.Found store(LogEntry entry, String layer) {
        Cell cell = manifest.cellAt(layer, entry.rootTransform());
        Store store = configuration.storeOr(null);
        Arrays.stream(entry.ids()).forEach(world.absences::revived);
        CellMeasure.noteHeight(cell.layer(), entry);
        ManifestLine grown = measure.amend(cell.line(), cell.lattice(), List.of(entry), List.of(entry), false);
        cell.change(() -> {
            ledger.logs.adopt(cell, grown, Set.of());
            ledger.logs.addStored(cell, store, entry);
        });
        return new GroupFinder.Found(cell, new StoredGroup(store, cell.address(), entry));
    }

    /** Makes a standing tree a group of one cell, wherever its root is. */
    public void file(LiveEntity root, CellAddress address) {
        Group before = Group.rootedAt(root);
        if (before != null && CellAddress.of(before.cell()).equals(address)) {
            return;
        }
        free(root);
        Riders.markCaptured(root);
        Cell cell = manifest.cell(manifest.layer(address.layer(), address.storey()), address.key());
        Group group = Group.of(root, configuration.storeOr(null), cell, empty -> Membership.assign(root, empty));
        group.measureReach(scene);
        ledger.file(group, cell, Aim.RELEASED);
    }

    /** Files a standing group in the square where its root is now. */
    public void refile(Group group) {
        ledger.refile(group);
    }

    /** Makes an entity a root that is in no group. It keeps its place in the world. */
    public void free(LiveEntity entity) {
        Group group = Group.rootedAt(entity);
        if (group != null) {
            membership.dissolve(group);
        } else if (entity.parent() != null) {
            scene.pullMoves(entity);
            world.relink(entity, null);
        }
    }

    /** Takes a tree away for good. With a null reason no hook runs. The highest descendants that stay are set down. */
    public void remove(LiveEntity top, @Nullable StopReason reason, Predicate<LiveEntity> stays) {
        treeRemover.remove(top, reason, stays);
    }

    /** Stores and takes away all that stands in a cell, even what is parked. Riders are set down. */
    public void releaseAll(Cell cell) {
        cell.setAim(Aim.RELEASED);
        ledger.rows.releaseAll(cell);
        for (Group group : cell.standing().built()) {
            if (group.exists()) {
                release(group);
            }
        }
    }

    /** Runs a tree's {@code store} hooks, and encodes it as a root in world space with the descendants that are kept. */
    public LogEntry encode(LiveEntity top, Predicate<LiveEntity> kept) {
        ledger.encoder.collect(top);
        return ledger.encoder.encode(top, manifest.torus(), kept);
    }

    /** Where a root is, as its entry has that. */
    public Transform placeOf(LiveEntity root) {
        return manifest.torus().wrap(root.worldTransform());
    }

    public void pullMoves() {
        scene.pullMoves();
    }

    private void release(Group group) {
        setDownRiders(group);
        world.hooks.stop(group.root, StopReason.RELEASED);
        if (group.exists()) {
            ledger.collect(group);
        }
        if (group.exists()) {
            setDownRiders(group);
            ledger.write(group);
            ledger.release(group);
            world.withdraw(group.root);
        }
    }

    private void setDownRiders(Group group) {
        group.root
                .builtTree()
                .filter(entity -> entity.owner == null && requireNonNull(entity.parent()).owner == group)
                .toList()
                .forEach(this::free);
    }
}
