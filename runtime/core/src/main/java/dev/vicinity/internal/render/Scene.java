package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.schedule.Stage;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a jME scene graph in step with the standing entities. */
public final class Scene implements Stage, EntityListener {
    private final World world;
    private final Assets assets;
    private final Node root = new Node("Vicinity");
    private final Tiles tiles = new Tiles(root);
    private final List<Mount> mounts = new ArrayList<>();
    private float frameSeconds;

    /** Made once, so that a frame allocates nothing. */
    private final Runnable controls = this::updateLogicalState;

    public Scene(World world, Assets assets) {
        this.world = world;
        this.assets = assets;
        world.listen(this);
        world.listen(new Lights(root));
    }

    public Node root() {
        return root;
    }

    /** Runs the controls of the game's own objects and of animated models. */
    public void runControls(double dt, Callbacks callbacks) {
        frameSeconds = (float) dt;
        callbacks.run("a control", controls);
    }

    /** An entity's own scene node. Its whole tree gets nodes, so that they nest as the entities do. */
    public Spatial spatial(LiveEntity entity) {
        if (entity.isDormant()) {
            throw new IllegalStateException("entity " + entity.id + " has no scene node: it is only being edited");
        }
        if (!(entity.visual instanceof Mount)) {
            mountTree(entity);
        }
        return ((Mount) requireNonNull(entity.visual)).spatial;
    }

    /** Makes an object of the game's the spatial of a new entity, and {@code data} its stored form. */
    public void adopt(LiveEntity entity, Spatial captured, String data) {
        world.components.put(entity, Builtin.SPATIAL, Table.of("data", data));
        entity.visual = new Mount(entity, captured);
        shown(entity);
    }

    /** The entities that have scene nodes of their own, by those nodes. */
    public Map<Spatial, LiveEntity> entitiesBySpatial() {
        Map<Spatial, LiveEntity> entities = new HashMap<>();
        mounts.forEach(mount -> entities.put(mount.spatial, mount.entity));
        return entities;
    }

    /** Writes back the moves made on the scene nodes of an entity and its ancestors. */
    public void pullMoves(LiveEntity entity) {
        for (LiveEntity each = entity; each != null; each = each.parent()) {
            if (each.visual instanceof Mount mount) {
                pull(mount);
            }
        }
    }

    @Override
    public void pullMoves() {
        for (int i = 0; i < mounts.size(); i++) {
            pull(mounts.get(i));
        }
    }

    @Override
    public void destroyRemoved() {
        for (int i = 0; i < mounts.size(); i++) {
            if (mounts.get(i).wasTaken()) {
                mounts.stream().filter(Mount::wasTaken).toList().forEach(mount -> world.destroy(mount.entity));
                return;
            }
        }
    }

    @Override
    public void prepare(LiveEntity entity) {
        Table captured = entity.fields(Builtin.SPATIAL);
        if (captured != null && captured.get("data") instanceof String data) {
            Mount mount = new Mount(entity, assets.spatials().read(data));
            dress(mount);
            entity.visual = mount;
        } else {
            entity.visual = plainVisual(entity);
        }
    }

    @Override
    public @Nullable Box measure(EntityRecord record) {
        if (record.components().get(Builtin.SPATIAL) instanceof Table captured
                && captured.get("data") instanceof String data) {
            return Look.measure(assets.spatials().read(data));
        }
        return assets.extents((Table) record.components().get(Builtin.MODEL));
    }

    @Override
    public void setCellSize(double cellSize) {
        tiles.setCellSize(cellSize);
    }

    @Override
    public void shown(LiveEntity entity) {
        if (entity.visual == null) {
            try {
                prepare(entity);
            } catch (InputException | UncheckedIOException e) {
                Log.warn("the spatial " + Values.describe(entity.name()) + " is kept but not drawn: " + e.getMessage());
            }
        }
        LiveEntity parent = entity.parent();
        if (entity.visual instanceof Mount || (parent != null && parent.visual instanceof Mount)) {
            mount(entity);
        } else if (entity.visual instanceof Visual visual) {
            visual.place(tiles);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (entity.visual instanceof Visual visual) {
            visual.remove(tiles);
            entity.visual = null;
            if (visual instanceof Mount mount && mount.slot >= 0) {
                Mount last = mounts.remove(mounts.size() - 1);
                if (last != mount) {
                    last.slot = mount.slot;
                    mounts.set(last.slot, last);
                }
            }
        }
    }

    @Override
    public void moved(LiveEntity entity) {
        if (entity.visual instanceof Mount mount) {
            mount.acknowledge();
        }
        for (LiveEntity each = entity; each != null; each = each.next(entity)) {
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
    public void changed(LiveEntity entity) {
        if (entity.visual instanceof Mount mount && !mount.isCaptured()) {
            mount.spatial.setName(entity.name());
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (!type.equals(Builtin.MODEL) || entity.isDormant()) {
            return;
        }
        if (entity.visual instanceof Mount mount) {
            dress(mount);
            return;
        }
        // Made first, while the old visual still keeps the model loaded.
        Visual replacement = plainVisual(entity);
        hidden(entity);
        entity.visual = replacement;
        shown(entity);
    }

    @Override
    public void storing(LiveEntity entity) {
        if (!(entity.visual instanceof Mount mount)) {
            return;
        }
        pull(mount);
        if (mount.isCaptured()) {
            try {
                world.components.put(
                        entity,
                        Builtin.SPATIAL,
                        Table.of("data", assets.spatials().write(mount.spatial)));
            } catch (RuntimeException e) {
                Log.error(
                        "the spatial " + Values.describe(entity.name()) + " keeps the state that was last stored: "
                                + e.getMessage(),
                        e);
            }
        }
    }

    private void updateLogicalState() {
        root.updateLogicalState(frameSeconds);
    }

    private void pull(Mount mount) {
        if (mount.wasMoved()) {
            try {
                world.setTransform(mount.entity, mount.pulled());
            } catch (InputException e) {
                Log.warn("a move of the spatial " + Values.describe(mount.entity.name()) + " is undone: "
                        + e.getMessage());
            }
            mount.acknowledge();
            mount.place(tiles);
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

    private void mount(LiveEntity entity) {
        if (!(entity.visual instanceof Mount)) {
            Mount made = new Mount(entity, null);
            dress(made);
            hidden(entity);
            entity.visual = made;
        }
        Mount mount = (Mount) entity.visual;
        if (mount.slot < 0) {
            mount.slot = mounts.size();
            mounts.add(mount);
        }
        mount.place(tiles);
    }

    private void dress(Mount mount) {
        Table model = mount.entity.fields(Builtin.MODEL);
        mount.setModel(assets.look(model), Colour.of(model == null ? null : model.get("color")));
    }

    private @Nullable Visual plainVisual(LiveEntity entity) {
        Table model = entity.fields(Builtin.MODEL);
        Look look = assets.look(model);
        if (model == null || look == null) {
            return null;
        }
        Colour tint = Colour.of(model.get("color"));
        return look.canBeInstanced(tint) ? new Instance(entity, look, tint) : new Copy(entity, look, tint);
    }
}
