package dev.vicinity.internal.stream.save;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.move.Membership;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongIterators;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;

/** Brings back the included and loose trees of a save, and the groups that stand with no source near them. */
public final class TreeRestorer {
    private final World world;
    private final ScenePort scene;
    private final Ledger ledger;
    private final Membership membership;
    private final GroupFinder finder;
    private final SavedRuns runs;
    private final ComponentHistory components;
    private final SaveContents save;
    private final SavedIds ids;
    private final List<LiveEntity> tops = new ArrayList<>();

    /** Builds the trees, and changes nothing yet. */
    public TreeRestorer(
            World world,
            ScenePort scene,
            Ledger ledger,
            Membership membership,
            GroupFinder finder,
            SavedRuns runs,
            ComponentHistory components,
            SaveContents save) {
        this.components = components;
        this.world = world;
        this.scene = scene;
        this.ledger = ledger;
        this.membership = membership;
        this.finder = finder;
        this.runs = runs;
        this.save = save;
        this.ids = save.ids;
        RecordReader reader = new RecordReader();
        save.trees.forEach(entry -> {
            LogEntry renumbered = ids.renumber(entry);
            EntityRecord record = withUnknownComponents(reader.group(renumbered), LongIterators.wrap(entry.ids()));
            tops.add(LiveEntity.build(record, LongIterators.wrap(renumbered.ids())::nextLong));
        });
        tops.forEach(Riders::markFromStore);
    }

    /** Returns the trees, which have not started. */
    List<LiveEntity> stand(LongSet replicatedInThisRun) {
        Map<String, Optional<LiveEntity>> carriers = new HashMap<>();
        save.notes.parents().values().forEach(parent -> carriers.computeIfAbsent(parent.name(), this::onlyOwnNamed));
        tops.forEach(top -> world.stand(top, false));
        save.header.standing().forEach(root -> standGroup(ids.applyAsLong(root.id())));
        save.own.forEach(this::markOwn);
        components.restore(save);
        save.withOrigins.forEach((long id) -> runs.note(save.originOf(id), ids.applyAsLong(id)));
        tops.stream().filter(top -> top.owner != null).forEach(membership::reviewRiders);
        save.notes
                .parents()
                .forEach((child, parent) -> attach(child, parent, requireNonNull(carriers.get(parent.name()))));
        LongStream.concat(
                        replicatedInThisRun.longStream(),
                        save.notes.replicated().stream()
                                .mapToLong(EntityRef::id)
                                .map(ids))
                .mapToObj(world::get)
                .filter(Objects::nonNull)
                .forEach(entity -> world.setReplicated(entity, true));
        return tops;
    }

    private Optional<LiveEntity> onlyOwnNamed(String name) {
        List<LiveEntity> named = name.isEmpty() || ids.isOfThisRun
                ? List.of()
                : world.idsNamed(name)
                        .longStream()
                        .mapToObj(world::built)
                        .filter(Objects::nonNull)
                        .filter(Riders::isOwn)
                        .toList();
        return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }

    private EntityRecord withUnknownComponents(EntityRecord record, LongIterator savedIds) {
        long savedId = savedIds.nextLong();
        LiveEntity standing = save.own.contains(savedId) ? world.built(ids.applyAsLong(savedId)) : null;
        return new EntityRecord(
                record.name(),
                record.transform(),
                standing == null
                        ? record.components()
                        : components.withUnknown(record.components(), savedId, standing, save),
                record.attributes(),
                record.children().stream()
                        .map(child -> withUnknownComponents(child, savedIds))
                        .toList());
    }

    private void standGroup(long rootId) {
        Group group;
        try {
            GroupFinder.Found found = !world.has(rootId) ? finder.byRoot(rootId) : null;
            if (found == null) {
                return;
            }
            group = Group.decode(found.group(), found.cell(), new RecordReader(), new OnGround(world.relief));
            SaveContents.checkDrawable(group.root, scene);
        } catch (RuntimeException | OutOfMemoryError e) {
            // A generator may be what failed. To give up here would leave the restore half done.
            Log.warn("group " + rootId
                    + " has a source or a replicated entity in it, and will only stand once its cell can be read: "
                    + e.getMessage());
            return;
        }
        ledger.away().cameBack(group);
        world.stand(group.root, false);
        ledger.arrive(group);
        tops.add(group.root);
    }

    private void markOwn(long savedId) {
        LiveEntity entity = world.get(ids.applyAsLong(savedId));
        if (entity == null || Group.rootedAt(entity) != null) {
            return;
        }
        entity.setFromStore(false);
        entity.markAttached();
        if (!ids.isOfThisRun) {
            runs.note(save.originOf(savedId), entity.id);
        }
    }

    private void attach(EntityRef savedChild, SaveNotes.Parent saved, Optional<LiveEntity> namesake) {
        LiveEntity child = world.get(ids.applyAsLong(savedChild.id()));
        LiveEntity parent = Optional.ofNullable(
                        world.get(ids.applyAsLong(saved.entity().id())))
                .or(() -> namesake)
                .orElse(null);
        if (child == null || parent == null) {
            return;
        }
        try {
            world.setParent(child, parent);
            world.setTransform(child, saved.local());
        } catch (InputException e) {
            Log.warn("entity " + child.id + " is restored with no parent: " + e.getMessage());
        }
    }
}
