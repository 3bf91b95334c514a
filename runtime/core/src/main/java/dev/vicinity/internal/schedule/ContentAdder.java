package dev.vicinity.internal.schedule;

import dev.vicinity.info.Added;
import dev.vicinity.info.Captured;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.option.CaptureRule;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ways in which content enters the store. */
public final class ContentAdder {
    /** With a cell of its own. */
    private static final int BYTES_TO_CAPTURE_A_GROUP = 512;

    private record Capture(LiveEntity root, String layer) {}

    private final Parts parts;
    private final Manifest manifest;
    private final Membership membership;
    private final Configuration configuration;

    ContentAdder(Parts parts, Membership membership, Configuration configuration) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.membership = membership;
        this.configuration = configuration;
    }

    public Added add(List<EntityRecord> records, Filing filing) {
        String layerName = manifest.layerOr(filing.layer());
        refuseRules(filing);
        check(records, layerName);
        return new Addition(parts, records, layerName, configuration.storeOr(filing.store())).run();
    }

    void check(List<EntityRecord> records, String layerName) {
        boolean stacked = manifest.lattice(layerName).isStacked();
        for (int i = 0; i < records.size(); i++) {
            try {
                parts.world().types.check(records.get(i));
                checkPlace(records.get(i).transform(), layerName);
                if (stacked) {
                    refuseOnGround(records.get(i), layerName);
                }
            } catch (InputException e) {
                throw e.at(i).in("records");
            }
        }
    }

    static void refuseOnGround(EntityRecord record, String layer) {
        if (record.components().get(Builtin.ON_GROUND) != null) {
            throw new InputException("the layer " + Values.describe(layer)
                    + " is stacked, so it files a root by its height and none can be onGround");
        }
    }

    private static void refuseRules(Filing filing) {
        if (!filing.rules().isEmpty()) {
            throw new InputException("are only for a capture of entities").in("rules");
        }
    }

    /** Files a group that a bake has read and checked. An entity whose id is 0 gets one. */
    public void addChecked(EntityRecord record, long[] ids, @Nullable String layer) {
        String name = manifest.layerOr(layer);
        checkPlace(record.transform(), name);
        if (manifest.lattice(name).isStacked()) {
            refuseOnGround(record, name);
        }
        Arrays.setAll(ids, i -> ids[i] == 0 ? parts.world().ids.take(1) : ids[i]);
        Cell cell = manifest.cellAt(name, record.transform());
        parts.ledger().addStored(cell, Store.VFS, parts.ledger().prepare(cell, ids, record));
        parts.manifest().keepPace();
    }

    /** Sets the layer of what names none. */
    public void fileUnder(String layer) {
        manifest.setFallbackLayer(layer);
    }

    /** The layer of an imported node. */
    public String layerAskedBy(EntityRecord node) {
        return layerAskedBy(node.components(), manifest.fallbackLayer());
    }

    private static String layerAskedBy(Table components, String fallback) {
        return components.get(Builtin.LAYER) instanceof Table asked && asked.get("name") instanceof String own
                ? own
                : fallback;
    }

    public Captured capture(List<LiveEntity> listed, Filing filing) {
        listed.forEach(parts.scene()::pullMoves);
        Set<LiveEntity> all = new HashSet<>(listed);
        Set<LiveEntity> seen = new HashSet<>();
        List<Capture> captures = new ArrayList<>();
        CaptureRules rules = new CaptureRules(filing.rules(), parts);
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
        checkPlace(root, manifest.layerOr(filing.layer()));
    }

    /** Reads the manifest's page for the place now, so that filing there cannot fail halfway through a call. */
    private void checkPlace(Transform root, String layerName) {
        Limits.coordinates(root.x(), root.y(), root.z(), "position");
        Lattice lattice = manifest.lattice(layerName);
        CellKey key = lattice.checkedSquare(root.x(), root.z());
        Layer layer = manifest.worldIsOpen() ? manifest.existingLayer(layerName, lattice.storey(root.y())) : null;
        if (layer != null) {
            manifest.find(layer, key);
        }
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
                || (entity.owner instanceof Group group && group.cell().layer().name.equals(layer))
                || (parent != null && parent.anyAbove(listed::contains));
    }

    private void checkCapturable(LiveEntity entity, String layer) {
        if (entity.isDormant()) {
            throw new InputException("entity " + entity.id + " is not standing: it is only being edited");
        }
        if (entity.treeSize() > Limits.GROUP_ENTITIES) {
            throw Limits.tooManyEntities();
        }
        checkPlace(entity.worldTransform(), layer);
    }

    private int file(Capture capture, @Nullable Store store) {
        LiveEntity root = capture.root();
        Group before = Group.rootedAt(root);
        if (before != null) {
            membership.dissolve(before);
        } else if (root.parent() != null) {
            parts.world().relink(root, null);
        }
        Cell cell = manifest.cellAt(capture.layer(), root.transform());
        Riders.markCaptured(root);
        Group group = Group.of(root, before != null && store == null ? before.store : configuration.storeOr(store), cell, empty -> Membership.assign(root, empty));
        group.measureReach(parts.scene());
        parts.ledger().enterCaptured(group);
        return group.entities();
    }
}
