package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.bullet.ShapeHolds;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.component.BodyTypes;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowPlaces;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Presents the {@code Collider}s of rows. A row gets its entity, and with that its place in Bullet, once a body or a ray comes near it. It
 * needs none of Minie's classes.
 */
public final class RowColliders implements RowPresenter {
    /** The bodies, once physics has started. */
    interface Bodies {
        boolean anyNear(Vector3dc centre, double radius);

        void wakeNear(Vector3dc centre, double radius);
    }

    private final World world;
    private final Assets assets;
    private final ShapeHolds holds;
    private final Map<CellKey, List<ColliderRows.Patch>> patches = new HashMap<>();

    /** The entities that rows have got, until they are shown. */
    private final Set<LiveEntity> handedOver = new HashSet<>();

    private @Nullable Bodies bodies;

    /** Whether the game has a space of its own, which it may ask anything at any time. */
    private volatile boolean allInBullet;

    RowColliders(World world, Assets assets, ShapeHolds holds) {
        this.world = world;
        this.assets = assets;
        this.holds = holds;
    }

    @Override
    public String type() {
        return BodyFields.COLLIDER;
    }

    @Override
    public void prepare(Rows rows, Lease lease) {
        Columns columns = rows.columns;
        List<Table> tables = columns.componentTables();
        BitSet fit = new BitSet();
        for (int i = 0; i < tables.size(); i++) {
            fit.set(
                    i,
                    !allInBullet && tables.get(i).get(type()) instanceof Table fields && BodyTypes.isCollider(fields));
        }
        ColliderRows view = new ColliderRows(rows, this);
        RowPlaces places = new RowPlaces(rows);
        for (int row = 0; row < columns.rows(); row++) {
            Table components = tables.get(columns.componentTable(row));
            if (components.get(type()) != null && !rows.requiresEntities(columns.groupOf(row))) {
                boolean isAdded =
                        fit.get(columns.componentTable(row)) && add(view, row, places.of(row), components, lease);
                if (!isAdded) {
                    rows.requireEntities(row);
                }
            }
        }
        if (view.endPreparation()) {
            rows.addView(view);
        }
    }

    /** Whether no active collider stands as a row. */
    boolean isEmpty() {
        return patches.isEmpty();
    }

    void tell(Bodies ofPhysics) {
        bodies = ofPhysics;
    }

    /** Has every collider get its entity, now and as it lands. */
    void buildAll() {
        allInBullet = true;
        if (!isEmpty()) {
            world.rows.buildAllWith(type());
        }
    }

    /** Builds the entities of the colliders that lie within a radius of a segment, across the ground. */
    void buildAlong(Vector3dc from, Vector3dc to, double radius) {
        if (isEmpty()) {
            return;
        }
        List<Runnable> builds = new ArrayList<>(0);
        Patches.along(patches, from, to, radius, filed -> {
            for (ColliderRows.Patch patch : filed) {
                for (int i = 0; i < patch.slots.size(); i++) {
                    int slot = patch.slots.getInt(i);
                    if (patch.owner.isNear(slot, from, to, radius)) {
                        builds.add(() -> world.rows.build(patch.owner.rows, patch.owner.rowOf(slot)));
                    }
                }
            }
        });
        builds.forEach(Runnable::run);
    }

    /** Whether an entity that is being shown has stood as a row until now, so that its collider is no news to any body. */
    boolean takeHandedOver(LiveEntity entity) {
        return !handedOver.isEmpty() && handedOver.remove(entity);
    }

    void handOver(LiveEntity entity) {
        // The entity holds its shape before the row lets go of it.
        holds.refresh(entity);
        handedOver.add(entity);
    }

    void setFiled(ColliderRows view, boolean isFiled) {
        for (ColliderRows.Patch patch : view.patches.values()) {
            if (isFiled) {
                patches.computeIfAbsent(patch.key, unused -> new ArrayList<>(2)).add(patch);
            } else {
                patches.computeIfPresent(
                        patch.key, (unused, filed) -> filed.remove(patch) && filed.isEmpty() ? null : filed);
            }
        }
    }

    /** The colliders of some slots have come or gone. */
    void changed(ColliderRows view, int first, int end) {
        if (bodies != null && bodies.anyNear(view.box.centre(), view.box.size().length() / 2)) {
            for (int slot = first; slot < end; slot++) {
                bodies.wakeNear(view.centre(slot), view.radius(slot));
            }
        }
    }

    /** Returns false for a collider that is too wide for patches. */
    private boolean add(ColliderRows view, int row, Placement place, Table components, Lease lease) {
        Table fields = (Table) requireNonNull(components.get(type()));
        PlacedForm collider = PlacedForm.of(place, (Table) components.get(Builtin.MODEL), fields, assets, lease);
        double radius = collider.form().half().length();
        if (!(radius <= Patches.WIDEST)) {
            return false;
        }
        view.add(row, collider.poseUnder(place.transform()).at(), radius, holds.artOf(collider.form(), lease));
        return true;
    }
}
