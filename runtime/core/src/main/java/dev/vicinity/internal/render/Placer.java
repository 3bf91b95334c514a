package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives each standing entity what draws it, and puts that in its place as the entity changes. */
final class Placer implements EntityListener {
    private final World world;
    private final Assets assets;
    private final Tiles tiles;
    private final Mounts mounts;
    private final Visuals visuals;

    /** Entities that stand without their models for want of memory. */
    private final Set<LiveEntity> undrawn = new LinkedHashSet<>();

    /** The art cache's count of ended uses when they were last tried. */
    private long undrawnAt;

    Placer(World world, Assets assets, Tiles tiles, Mounts mounts, Visuals visuals) {
        this.world = world;
        this.assets = assets;
        this.tiles = tiles;
        this.mounts = mounts;
        this.visuals = visuals;
    }

    void retryUndrawn() {
        if (!undrawn.isEmpty() && undrawnAt != assets.cache.usesEnded()) {
            List.copyOf(undrawn).forEach(this::draw);
        }
    }

    /** Draws an entity with another model than its own, or for null with its own again. */
    void drawWith(LiveEntity entity, @Nullable String model) {
        Table own = entity.fields(Builtin.MODEL);
        if (model == null || own == null) {
            visuals.standIns.remove(entity);
        } else {
            visuals.standIns.put(entity, new Visuals.StandIn(own.get("model"), model));
        }
        if (entity.visual != null && !entity.isGone() && !entity.anyAbove(LiveEntity::isGone)) {
            draw(entity);
        }
    }

    /** An entity's own scene node. Its whole tree gets nodes, so that they nest as the entities do. */
    Spatial spatial(LiveEntity entity) {
        if (entity.isDormant()) {
            throw new IllegalStateException("entity " + entity.id + " has no scene node: it is only being edited");
        }
        if (!(entity.visual instanceof Mount)) {
            mountTree(entity);
        }
        return ((Mount) requireNonNull(entity.visual)).spatial;
    }

    /** Makes an object of the game's the spatial of a new entity, and {@code data} its stored form. */
    void adopt(LiveEntity entity, Kept captured, Blob data) {
        world.components.put(entity, Builtin.SPATIAL, Table.of("data", data));
        entity.visual = new Mount(entity, captured, true);
        place(entity);
    }

    void leaveRows(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.visual instanceof RowVisual) {
                leaveRow(each);
                presenceChanged(each);
            }
        }
    }

    @Override
    public void cullingChanged(LiveEntity entity) {
        leaveRow(entity);
        presenceChanged(entity);
    }

    @Override
    public void presenceChanged(LiveEntity entity) {
        if (entity.visual instanceof Visual visual) {
            if (entity.isDrawn() || visual instanceof Mount) {
                visual.place(tiles);
            } else {
                visual.remove(tiles);
            }
        }
    }

    @Override
    public boolean heedsLoneModels() {
        return true;
    }

    @Override
    public void shown(LiveEntity entity) {
        if (entity.visual instanceof Visual prepared) {
            use(prepared.look());
            place(entity);
        } else {
            draw(entity);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!undrawn.isEmpty()) {
            undrawn.remove(entity);
        }
        replace(entity, null);
    }

    @Override
    public void moved(LiveEntity entity) {
        if (entity.visual instanceof Mount mount) {
            mount.acknowledge();
        }
        for (LiveEntity each = entity; each != null; each = each.next(entity)) {
            leaveRow(each);
            if (each.visual instanceof Visual visual) {
                visual.place(tiles);
            }
        }
    }

    @Override
    public void reparented(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        if (parent != null && (entity.visual instanceof Mount) != (parent.visual instanceof Mount)) {
            mountTree(entity);
        }
        moved(entity);
    }

    @Override
    public void changed(LiveEntity entity, Property property) {
        if (entity.visual instanceof Mount mount && !mount.isCaptured()) {
            mount.spatial.setName(entity.name());
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (type.equals(Builtin.MODEL) && !entity.isDormant()) {
            draw(entity);
        }
    }

    @Override
    public void storing(LiveEntity entity) {
        if (entity.visual instanceof Mount mount) {
            mounts.store(mount);
        }
    }

    private void leaveRow(LiveEntity entity) {
        if (entity.visual instanceof RowVisual row) {
            replace(entity, row.toInstance());
        }
    }

    private void mountTree(LiveEntity member) {
        LiveEntity top = member;
        for (LiveEntity above = member.parent(); above != null && !above.isDormant(); above = above.parent()) {
            top = above;
        }
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (!each.isDormant()) {
                mount(each);
            }
        }
    }

    /** Loads, on this thread, what an entity's components ask for now, and puts that in the scene. */
    private void draw(LiveEntity entity) {
        try (Lease lease = assets.cache.lease()) {
            if (entity.visual instanceof Mount mount) {
                Look before = mount.look();
                visuals.dress(mount, lease);
                use(mount.look());
                endUse(before);
            } else {
                replace(entity, visuals.of(entity, lease));
            }
            undrawn.remove(entity);
        } catch (InputException | UncheckedIOException | DamagedDataException e) {
            Log.warn("the spatial " + Values.describe(entity.name()) + " is kept but not drawn: " + e.getMessage());
        } catch (OutOfMemoryError e) {
            if (undrawn.isEmpty()) {
                Log.warn("the model of " + Values.describe(entity.name()) + " is not drawn until there is room: "
                        + MemoryShortage.describe(assets.cache));
            }
            undrawn.add(entity);
            undrawnAt = assets.cache.usesEnded();
        }
        place(entity);
    }

    private void place(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        if (entity.visual instanceof Mount || (parent != null && parent.visual instanceof Mount)) {
            mount(entity);
        } else if (entity.visual instanceof Visual visual) {
            visual.place(tiles);
        }
    }

    private void mount(LiveEntity entity) {
        if (entity.visual instanceof Mount mount) {
            mounts.add(mount);
            mount.place(tiles);
            return;
        }
        // The old visual keeps the model loaded until the new one has it.
        Look before = entity.visual instanceof Visual visual ? visual.look() : null;
        use(before);
        replace(entity, new Mount(entity, null, false));
        draw(entity);
        endUse(before);
    }

    private void replace(LiveEntity entity, @Nullable Visual next) {
        if (next != null) {
            use(next.look());
        }
        if (entity.visual instanceof Visual visual) {
            if (visual instanceof Mount mount) {
                mounts.kept.leave(mount);
            }
            visual.remove(tiles);
            if (visual instanceof Mount mount) {
                mounts.remove(mount);
            }
            visual.retire();
            endUse(visual.look());
        }
        entity.visual = next;
    }

    private void use(@Nullable Look look) {
        if (look != null) {
            assets.drawing.use(look.art());
        }
    }

    private void endUse(@Nullable Look look) {
        if (look != null) {
            assets.drawing.endUse(look.art());
        }
    }
}
