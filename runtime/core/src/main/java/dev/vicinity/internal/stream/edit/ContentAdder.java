package dev.vicinity.internal.stream.edit;

import dev.vicinity.info.Added;
import dev.vicinity.info.Captured;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.keys.KeyChecks;
import dev.vicinity.internal.stream.move.Membership;
import dev.vicinity.internal.stream.move.Riders;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.work.FilingChecks;
import dev.vicinity.option.CaptureRule;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ways in which content enters the store. */
public final class ContentAdder {
    /** Enough for a group that needs a new cell. */
    private static final int BYTES_TO_CAPTURE_A_GROUP = 512;

    private record Capture(LiveEntity root, String layer) {}

    private final World world;
    private final ScenePort scene;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final FilingChecks filingChecks;
    private final KeyChecks keyChecks;
    private final Membership membership;
    private final Configuration configuration;

    public ContentAdder(
            World world,
            ScenePort scene,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            FilingChecks filingChecks,
            KeyChecks keyChecks,
            Membership membership,
            Configuration configuration) {
        this.world = world;
        this.scene = scene;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.filingChecks = filingChecks;
        this.keyChecks = keyChecks;
        this.membership = membership;
        this.configuration = configuration;
    }

    public Added add(List<EntityRecord> records, Filing filing) {
        String layerName = manifest.layerOr(filing.layer());
        refuseRules(filing);
        filingChecks.check(records, layerName);
        keyChecks.checkAdded(records);
        return new Addition(world, archive, manifest, ledger, records, layerName, configuration.storeOr(filing.store()))
                .run();
    }

    /** Files a group that a bake has read and checked. An entity whose id is 0 gets one. */
    public void addChecked(EntityRecord record, long[] ids, @Nullable String layer, Supplier<String> origin) {
        String name = manifest.layerOr(layer);
        filingChecks.checkPlace(record.transform(), name);
        if (manifest.lattice(name).isStacked()) {
            FilingChecks.refuseOnGround(record, name);
        }
        keyChecks.checkRead(record, origin);
        Arrays.setAll(ids, i -> ids[i] == 0 ? world.ids.take(1) : ids[i]);
        Cell cell = manifest.cellAt(name, record.transform());
        ledger.logs.addStored(cell, Store.VFS, ledger.logs.prepare(cell, ids, record));
        manifest.keepPace();
    }

    /** Sets the layer for content that names none. */
    public void fileUnder(String layer) {
        manifest.setFallbackLayer(layer);
    }

    /** The layer of an imported node. */
    public String layerAskedBy(EntityRecord node) {
        return layerAskedBy(node.components(), manifest.fallbackLayer());
    }

    public Captured capture(List<LiveEntity> listed, Filing filing) {
        listed.forEach(scene::pullMoves);
        Set<LiveEntity> all = new HashSet<>(listed);
        Set<LiveEntity> seen = new HashSet<>();
        List<Capture> captures = new ArrayList<>();
        CaptureRules rules = new CaptureRules(filing.rules(), world.types, ledger.contentBounds);
        long refused = 0;
        for (int i = 0; i < listed.size(); i++) {
            LiveEntity entity = listed.get(i);
            CaptureRule rule = rules.fitting(entity);
            String layer = rule == null ? layerFor(entity, filing.layer()) : rule.layer();
            if (layer == null || !seen.add(entity) || isSkipped(entity, layer, all)) {
                continue;
            }
            if (Riders.captured(entity).stream().anyMatch(LiveEntity::isReplicated)) {
                refused++;
                continue;
            }
            try {
                checkCapturable(entity, layer);
            } catch (InputException e) {
                throw e.at(i).in("entities");
            }
            captures.add(new Capture(entity, layer));
        }
        keyChecks.checkCaptured(captures.stream().map(Capture::root).toList());
        if (refused > 0) {
            Log.warn("capture refused " + refused + (refused == 1 ? " group" : " groups")
                    + " with a replicated entity: residency is a local decision");
        }
        Headroom.checkToGrow(captures.stream()
                .mapToLong(capture -> BYTES_TO_CAPTURE_A_GROUP
                        + (long) Ledger.BYTES_TO_MEASURE_AN_ENTITY
                                * capture.root().treeSize())
                .sum());
        long entities = 0;
        for (Capture capture : captures) {
            entities += file(capture, filing.store());
        }
        return new Captured(captures.size(), entities, refused, listed.size() - captures.size() - refused);
    }

    /** Refuses a place or a filing that a capture would refuse. */
    public void checkPlace(Transform root, Filing filing) {
        refuseRules(filing);
        filingChecks.checkPlace(root, manifest.layerOr(filing.layer()));
    }

    private static void refuseRules(Filing filing) {
        if (!filing.rules().isEmpty()) {
            throw new InputException("are only for a capture of entities").in("rules");
        }
    }

    private static String layerAskedBy(Table components, String fallback) {
        return components.get(Builtin.LAYER) instanceof Table asked && asked.get("name") instanceof String own
                ? own
                : fallback;
    }

    /** An imported node's own layer comes first, unless the game moves its group to another on purpose. */
    private String layerFor(LiveEntity entity, @Nullable String named) {
        String fallback = manifest.layerOr(named);
        boolean movedOnPurpose = named != null && entity.owner != null;
        return movedOnPurpose ? fallback : layerAskedBy(entity.components(), fallback);
    }

    private static boolean isSkipped(LiveEntity entity, String layer, Set<LiveEntity> listed) {
        LiveEntity parent = entity.parent();
        return entity.owner instanceof LiveProxy
                || (entity.owner instanceof Group group
                        && group.cell().layer().name.equals(layer))
                || (parent != null && parent.anyAbove(listed::contains));
    }

    private void checkCapturable(LiveEntity entity, String layer) {
        if (entity.isDormant()) {
            throw new InputException("entity " + entity.id + " is not standing: it is only being edited");
        }
        if (entity.treeSize() > Limits.GROUP_ENTITIES) {
            throw Limits.tooManyEntities();
        }
        filingChecks.checkPlace(entity.worldTransform(), layer);
    }

    private int file(Capture capture, @Nullable Store store) {
        LiveEntity root = capture.root();
        Group before = Group.rootedAt(root);
        if (before != null) {
            membership.dissolve(before);
        } else if (root.parent() != null) {
            world.relink(root, null);
        }
        if (root.fields(Builtin.DETACHED) != null) {
            // It is content in its own right from now on.
            world.components.put(root, Builtin.DETACHED, null);
        }
        Cell cell = manifest.cellAt(capture.layer(), root.transform());
        Riders.markCaptured(root);
        Group group = Group.of(
                root,
                before != null && store == null ? before.store : configuration.storeOr(store),
                cell,
                empty -> Membership.assign(root, empty));
        group.measureReach(scene);
        ledger.fileCaptured(group);
        return group.entities();
    }
}
