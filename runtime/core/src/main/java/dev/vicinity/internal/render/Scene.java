package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.Surface;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.proxy.Reduction;
import dev.vicinity.internal.schedule.Stage;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps a jME scene graph in step with the standing entities. */
public final class Scene implements Stage, EntityListener {
    private final World world;
    private final Assets assets;
    private final Node root = new Node("Vicinity");
    private final Tiles tiles;
    private final Mounts mounts;
    private final Cameras cameras;
    private final FarMeshes farMeshes;

    /** What a module does on the worker for each entity that is more than a model. */
    private volatile Consumer<LiveEntity> furtherPreparation = entity -> {};

    /** How many of the root's children are a module's, and have no controls. */
    private int stillNodes;

    public Scene(World world, Assets assets, SceneOrigin origin, Cameras cameras) {
        this.cameras = cameras;
        this.tiles = new Tiles(root, origin);
        this.world = world;
        this.assets = assets;
        this.mounts = new Mounts(world, assets, tiles);
        this.farMeshes = new FarMeshes(assets);
        world.listen(this);
        world.listen(new Lights(root, origin));
        origin.onRedraw(tiles::followOrigin);
        origin.onRedraw(mounts::placeAll);
    }

    public void prepareWith(Consumer<LiveEntity> onTheWorker) {
        furtherPreparation = onTheWorker;
    }

    /** Adds a node under which nothing will ever have a control. */
    public void attachStill(Node node) {
        root.attachChild(node);
        stillNodes++;
    }

    public Node root() {
        return root;
    }

    /** Runs the controls of the game's own objects and of animated models. */
    public void runControls(double dt, Callbacks callbacks) {
        // jME walks the whole tree after any change, which instances alone are not worth.
        if (!mounts.isEmpty()
                || !tiles.copies.isEmpty()
                || root.getQuantity() > tiles.count() + stillNodes
                || root.getNumControls() > 0) {
            callbacks.run("a control", (node, seconds) -> node.updateLogicalState((float) seconds), root, dt);
        }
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

    /** The entity whose scene node this is, if it is one's. */
    public @Nullable LiveEntity entityOf(Spatial spatial) {
        return mounts.entityOf(spatial);
    }

    @Override
    public void pullMoves(LiveEntity entity) {
        for (LiveEntity each = entity; each != null; each = each.parent()) {
            if (each.visual instanceof Mount mount) {
                mounts.pull(mount);
            }
        }
    }

    @Override
    public void pullMoves() {
        mounts.pullAll();
    }

    @Override
    public void destroyRemoved() {
        mounts.destroyTaken();
    }

    @Override
    public Consumer<LiveEntity> preparer() {
        // A cell's lone models share a handful of tables.
        IdentityHashMap<Table, Instance> alike = new IdentityHashMap<>(8);
        return entity -> {
            if (!entity.isPlain()) {
                furtherPreparation.accept(entity);
            }
            Instance twin = alike.get(entity.components());
            if (twin != null) {
                entity.visual = twin.copyFor(entity);
                return;
            }
            prepare(entity);
            if (entity.visual instanceof Instance first) {
                alike.put(entity.components(), first);
            }
        };
    }

    private void prepare(LiveEntity entity) {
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
    public Reduction reduce(Table components) {
        if (components.get(Builtin.SPATIAL) instanceof Table captured && captured.get("data") instanceof String data) {
            return Surface.reduce(assets.spatials().read(data));
        }
        Look look = assets.look((Table) components.get(Builtin.MODEL));
        return look == null ? Reduction.NOTHING : look.reduce();
    }

    @Override
    public double halfWidth(LiveEntity entity) {
        return entity.visual instanceof Instance instance ? instance.look.halfWidth() : 0.5;
    }

    @Override
    public boolean hasNode(LiveEntity entity) {
        return !mounts.isEmpty() && entity.visual instanceof Mount;
    }

    @Override
    public void setGrid(double cellSize, Torus torus) {
        tiles.setCellSize(cellSize);
        tiles.origin.setTorus(torus);
    }

    @Override
    public @Nullable Frustum viewOf(LiveEntity entity) {
        return cameras.viewOf(entity);
    }

    @Override
    public void cullingChanged(LiveEntity entity) {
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
        if (entity.visual == null) {
            try {
                prepare(entity);
            } catch (InputException | UncheckedIOException | DamagedDataException e) {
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
            if (visual instanceof Mount mount) {
                mounts.remove(mount);
            } else if (visual instanceof Merged merged) {
                merged.retire();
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
        if (entity.visual instanceof Mount mount) {
            mounts.store(mount);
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
        mounts.add(mount);
        mount.place(tiles);
    }

    private void dress(Mount mount) {
        Table model = mount.entity.fields(Builtin.MODEL);
        mount.setModel(assets.look(model), Colour.of(model == null ? null : model.get("color")));
        FarMeshes.Built far = farMesh(mount.entity);
        if (far != null) {
            mount.setModel(far.geometry());
        }
    }

    /** A model that the game gives a merged proxy is drawn in its place. */
    private FarMeshes.@Nullable Built farMesh(LiveEntity entity) {
        Table fields = entity.isPlain() ? null : entity.fields(Builtin.MERGED);
        return fields == null || entity.fields(Builtin.MODEL) != null ? null : farMeshes.build(fields);
    }

    private @Nullable Visual plainVisual(LiveEntity entity) {
        Table model = entity.fields(Builtin.MODEL);
        Look look = assets.look(model);
        if (model == null || look == null) {
            FarMeshes.Built far = farMesh(entity);
            return far == null ? null : new Merged(entity, farMeshes, far);
        }
        Colour tint = Colour.of(model.get("color"));
        return look.canBeInstanced(tint) ? new Instance(entity, look, tint) : new Copy(entity, look, tint);
    }
}
