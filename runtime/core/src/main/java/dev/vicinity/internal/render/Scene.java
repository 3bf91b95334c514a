package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.lighting.Lamps;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.Reduction;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** Keeps a jME scene graph in step with the standing entities. */
public final class Scene implements ScenePort, EntityListener {
    public final Lamps lamps;

    private final World world;
    private final Assets assets;
    private final Node root;
    private final Tiles tiles;
    private final Mounts mounts;
    private final Cameras cameras;
    private final Visuals visuals;
    private final Controls controls = new Controls();

    /** Entities that stand without their models for want of memory. */
    private final Set<LiveEntity> undrawn = new LinkedHashSet<>();

    /** The art cache's count of ended uses when they were last tried. */
    private long undrawnAt;

    /** How many of the root's children are a module's, and have no controls. */
    private int stillNodes;

    public Scene(
            World world,
            Assets assets,
            SceneOrigin origin,
            Cameras cameras,
            Supplier<Vector3f> viewpoint,
            Callbacks callbacks) {
        this.root = new SceneRoot(assets.drawing::beforeDraw, assets.uploads);
        this.cameras = cameras;
        this.lamps = new Lamps(root, viewpoint);
        this.tiles = new Tiles(root, lamps, origin, assets);
        this.world = world;
        this.assets = assets;
        this.mounts = new Mounts(world, assets, tiles, callbacks);
        this.visuals = new Visuals(assets);
        world.listen(this);

        origin.onRedraw(tiles::followOrigin);
        origin.onRedraw(mounts::placeAll);
    }

    /** Has a module load, before they land, what it needs for entities that are more than a model. */
    public void prepareWith(BiConsumer<LiveEntity, Lease> offTheFrameThread) {
        visuals.prepareWith(offTheFrameThread);
    }

    /** Adds a node under which nothing will ever have a control. */
    public void attachStill(Node node) {
        root.attachChild(node);
        stillNodes++;
    }

    /** Draws an entity with another model than its own, or for null with its own again. */
    public void drawWith(LiveEntity entity, @Nullable String model) {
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

    public SharedStore shared() {
        return mounts.kept;
    }

    /** Under a node of the game's, the world's transforms and lights depend on that node's. */
    public void updateGeometricState() {
        SceneRoot.topOf(root).updateGeometricState();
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
            controls.update(root, dt, callbacks);
            tiles.lights.followAnimations();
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
    public void adopt(LiveEntity entity, Kept captured, Blob data) {
        world.components.put(entity, Builtin.SPATIAL, Table.of("data", data));
        entity.visual = new Mount(entity, captured, true);
        place(entity);
    }

    public Shown shown() {
        return new Shown(tiles, mounts);
    }

    /** Has the root's {@code collideWith} ask for the hits on instances. */
    public void collideInstancesWith(ToIntBiFunction<Collidable, CollisionResults> test) {
        ((SceneRoot) root).instanceTest = test;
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
    public Consumer<LiveEntity> preparer(Lease lease) {
        return visuals.preparer(lease);
    }

    @Override
    public void prepare(Rows rows, Lease lease, ReachObserver observer) {
        rows.addView(new RowModels(rows, assets, tiles.runs, lease, observer));
    }

    @Override
    public void checkDrawable(LiveEntity entity) {
        for (String type : List.of(Builtin.SPATIAL, Builtin.ADDED)) {
            if (entity.components().get(type) instanceof Table stored && stored.get("data") instanceof Blob data) {
                assets.spatials().read(data);
            }
        }
        if (entity.components().get(Builtin.MERGED) instanceof Table merged) {
            FarGeometry.of(merged);
        }
    }

    @Override
    public void endStep() {
        mounts.kept.endStep();
        visuals.farMeshes.placeWaiting(tiles);
        assets.cache.keepReserve();
        assets.cache.disposeDropped();
        if (!undrawn.isEmpty() && undrawnAt != assets.cache.usesEnded()) {
            List.copyOf(undrawn).forEach(this::draw);
        }
    }

    /** Takes all out of the scene, since its art is about to be freed. */
    public void close() {
        mounts.leaveAll();
        root.removeFromParent();
        root.detachAllChildren();
        visuals.farMeshes.close();
        root.updateGeometricState();
        tiles.free();
    }

    @Override
    public @Nullable Box measure(EntityRecord record) {
        try (Lease lease = assets.cache.lease()) {
            return measure(record, lease);
        }
    }

    @Override
    public @Nullable Box measure(EntityRecord record, Lease asker) {
        if (record.components().get(Builtin.SPATIAL) instanceof Table captured
                && captured.get("data") instanceof Blob data) {
            asker.beforeSlowWork();
            return Look.measure(assets.spatials().read(data));
        }
        return assets.extents((Table) record.components().get(Builtin.MODEL), asker);
    }

    @Override
    public Reduction reduce(Table components, Lease asker) {
        return assets.reducer.reduce(components, asker);
    }

    @Override
    public @Nullable String missingArt(EntityRecord record) {
        String lack =
                record.components().get(Builtin.MODEL) instanceof Table model ? assets.reducer.lackOf(model) : null;
        for (int i = 0; lack == null && i < record.children().size(); i++) {
            lack = missingArt(record.children().get(i));
        }
        return lack;
    }

    @Override
    public double halfWidth(LiveEntity entity) {
        Look look = entity.visual instanceof Visual visual ? visual.look() : null;
        return look == null ? 0.5 : look.halfWidth();
    }

    @Override
    public boolean hasNode(LiveEntity entity) {
        return !mounts.isEmpty() && entity.visual instanceof Mount;
    }

    @Override
    public void setGrid(double cellSize, Torus torus) {
        boolean wrapsAnew = !torus.equals(tiles.origin.torus());
        tiles.setGrid(cellSize, torus);
        if (wrapsAnew) {
            // The tiles of rows are too large to go round a map that wraps.
            world.all().forEach(this::moved);
        }
    }

    @Override
    public void leaveRows(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.visual instanceof RowVisual) {
                leaveRow(each);
                presenceChanged(each);
            }
        }
    }

    @Override
    public @Nullable Frustum viewOf(LiveEntity entity) {
        return cameras.viewOf(entity);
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
