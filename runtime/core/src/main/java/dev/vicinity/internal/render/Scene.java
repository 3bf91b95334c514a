package dev.vicinity.internal.render;

import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.lighting.Lamps;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.Reduction;
import dev.vicinity.internal.root.SceneRoot;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Frustum;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** A world's jME scene graph, as the rest of the kernel sees it. */
public final class Scene implements ScenePort {
    public final Lamps lamps;

    private final World world;
    private final Assets assets;
    private final SceneRoot root;
    private final Tiles tiles;
    private final Mounts mounts;
    private final Cameras cameras;
    private final Visuals visuals;
    private final Placer placer;

    /** How many of the root's children are a module's, and have no controls. */
    private int stillNodes;

    public Scene(
            World world,
            Assets assets,
            SceneOrigin origin,
            Cameras cameras,
            Supplier<Vector3f> viewpoint,
            Callbacks callbacks) {
        this.root = new SceneRoot(assets.drawing::beforeDraw, assets.uploads, callbacks);
        this.cameras = cameras;
        this.lamps = new Lamps(root, viewpoint);
        this.tiles = new Tiles(root, lamps, origin, assets);
        this.world = world;
        this.assets = assets;
        this.mounts = new Mounts(world, assets, tiles, callbacks);
        this.visuals = new Visuals(assets, tiles::isUnseen);
        this.placer = new Placer(world, assets, tiles, mounts, visuals);
        world.listen(placer);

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

    /** See {@link Placer#drawWith}. */
    public void drawWith(LiveEntity entity, @Nullable String model) {
        placer.drawWith(entity, model);
    }

    /** See {@link Placer#spatial}. */
    public Spatial spatial(LiveEntity entity) {
        return placer.spatial(entity);
    }

    /** See {@link Placer#adopt}. */
    public void adopt(LiveEntity entity, Kept captured, Blob data) {
        placer.adopt(entity, captured, data);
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

    /** The root, for the game, which may draw it or search it from now on. */
    public Node rootToSee() {
        tiles.noteSeen();
        return root;
    }

    /** A server spares itself the copies of animated models until the game asks for the root. */
    public void setOfAServer(boolean is) {
        tiles.setOfAServer(is);
    }

    /** Runs the controls of the game's own objects and of animated models. */
    public void runControls(double dt) {
        // jME walks the whole tree after any change, which instances alone are not worth.
        if (!mounts.isEmpty()
                || !tiles.copies.isEmpty()
                || root.getQuantity() > tiles.count() + stillNodes
                || root.getNumControls() > 0) {
            root.runControls(dt);
            tiles.lights.followAnimations();
        }
    }

    public Shown shown() {
        return new Shown(tiles, mounts);
    }

    /** Has the root's {@code collideWith} ask for the hits on instances. */
    public void collideInstancesWith(ToIntBiFunction<Collidable, CollisionResults> test) {
        root.collideInstancesWith(test);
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
        placer.retryUndrawn();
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
    public void setGrid(Lattice grid) {
        boolean wrapsAnew = !grid.torus().equals(tiles.origin.torus());
        tiles.setGrid(grid);
        if (wrapsAnew) {
            // The tiles of rows are too large to go round a map that wraps.
            world.all().forEach(placer::moved);
        }
    }

    @Override
    public @Nullable Frustum viewOf(LiveEntity entity) {
        return cameras.viewOf(entity);
    }

    @Override
    public void leaveRows(LiveEntity top) {
        placer.leaveRows(top);
    }

    @Override
    public boolean isTravelling(EntityRecord root) {
        return world.types.travellerIn(root.components()) != null;
    }
}
