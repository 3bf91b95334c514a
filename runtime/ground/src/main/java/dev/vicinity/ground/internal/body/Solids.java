package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.bullet.ShapeHolds;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.component.BodyTypes;
import dev.vicinity.ground.internal.geometry.Hit;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.ground.internal.tile.TileCollider;
import dev.vicinity.ground.internal.tile.TileCollider.Solid;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.internal.stream.report.BodySupport;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The door to physics. It starts Minie at the first need, so that a world without bodies or terrain never loads it. */
public final class Solids implements EntityListener, TileCollider {
    private static final Solid INTANGIBLE = new Solid() {
        @Override
        public void add() {}

        @Override
        public void remove() {}
    };

    private final World world;
    private final Assets assets;
    private final SceneOrigin origin;
    private final BodySupport supports;
    private final Runnable pullMoves;
    private final TerrainKeeper terrain;
    private final BodyTypes types;
    private final ShapeHolds holds;
    private final RowColliders rows;

    /** Entities whose bodies may no longer be as their components and places say. */
    private final Set<LiveEntity> outdated = new LinkedHashSet<>();

    private @Nullable Simulation simulation;
    private @Nullable String whyNot;
    private boolean anyBody;

    public Solids(
            World world,
            Assets assets,
            SceneOrigin origin,
            BodySupport supports,
            Runnable pullMoves,
            TerrainKeeper terrain) {
        this.world = world;
        this.assets = assets;
        this.origin = origin;
        this.supports = supports;
        this.pullMoves = pullMoves;
        this.terrain = terrain;
        this.types = new BodyTypes(world.types);
        this.holds = new ShapeHolds(assets, types);
        this.rows = new RowColliders(world, assets, holds);
    }

    public RowPresenter rowPresenter() {
        return rows;
    }

    /** Loads the shape of an entity's collider, off the frame thread. */
    public void prepare(LiveEntity entity, Lease lease) {
        holds.prepare(entity, lease);
    }

    public void frame(double seconds) {
        if (simulation != null || (hasAnythingToEnter() && starts())) {
            simulation().frame(seconds);
            simulation().collisions.tell(world.hooks);
        } else if (!outdated.isEmpty()) {
            outdated.clear();
        }
    }

    /** Null until physics has started. */
    public @Nullable Overlaps overlaps() {
        return simulation == null ? null : simulation.overlaps;
    }

    public void close() {
        if (simulation != null) {
            simulation.close();
        }
    }

    public boolean isBuiltIn(String type) {
        return world.types.isOffered(type);
    }

    /** Throws if Minie cannot be had. */
    public Simulation simulation() {
        if (simulation == null && whyNot == null) {
            try {
                Space space = new Space(origin);
                Roster roster = new Roster(world, assets, space, types, holds, rows, outdated);
                simulation = new Simulation(space, roster, terrain, supports, pullMoves);
            } catch (NoClassDefFoundError e) {
                whyNot = "nothing can collide, since Minie (com.github.stephengold:Minie) is not on the class path";
            } catch (LinkageError | UncheckedIOException e) {
                whyNot = "nothing can collide, since Minie's native library does not load here: " + e.getMessage();
            }
            Optional.ofNullable(whyNot).ifPresent(Log::warn);
        }
        if (simulation == null) {
            throw new IllegalStateException(whyNot);
        }
        return simulation;
    }

    public @Nullable Hit raycast(Vector3dc from, Vector3dc to, Predicate<LiveEntity> ignored) {
        pullMoves.run();
        return simulation == null && !hasAnythingToEnter() && whyNot == null
                ? null
                : simulation().raycast(from, to, ignored);
    }

    @Override
    public Supplier<Solid> plan(Landscape landscape, CellKey tile, LiveEntity owner) {
        return starts() ? simulation().tiles.plan(landscape, tile, owner) : () -> INTANGIBLE;
    }

    @Override
    public void groundChanged() {
        if (simulation != null) {
            simulation.groundChanged();
        }
    }

    @Override
    public void groundChanged(GroundArea area) {
        if (simulation != null) {
            simulation.groundChanged(area);
        }
    }

    @Override
    public void shown(LiveEntity entity) {
        if (rows.takeHandedOver(entity) && simulation != null && entity.isActive()) {
            anyBody = true;
            simulation.takeOver(entity);
        } else if (BodyFields.hasAny(entity)) {
            holds.refresh(entity);
            outdate(entity);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (anyBody && !entity.isPlain()) {
            holds.release(entity);
            forget(entity, false);
        }
    }

    @Override
    public void destroying(LiveEntity top) {
        for (LiveEntity each = top; anyBody && each != null; each = each.next(top)) {
            if (BodyFields.hasAny(each) && !each.isDormant()) {
                forget(each, true);
            }
        }
    }

    @Override
    public void moved(LiveEntity top) {
        if (anyBody && (simulation == null || !simulation.isWriting())) {
            outdateTree(top);
        }
    }

    @Override
    public void reparented(LiveEntity top) {
        moved(top);
    }

    @Override
    public void presenceChanged(LiveEntity entity) {
        if (entity.isActive()) {
            outdate(entity);
        } else if (anyBody && !entity.isPlain()) {
            forget(entity, false);
        }
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        componentChanged(entity, type);
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        boolean matters = BodyFields.SCHEMAS.containsKey(type) || (anyBody && type.equals(Builtin.MODEL));
        if (matters && !entity.isDormant() && (simulation == null || !simulation.isWriting())) {
            if (!isPhysical(entity)) {
                holds.refresh(entity);
                forget(entity, true);
            }
            outdateTree(entity);
        }
    }

    @Nullable
    Simulation ifStarted() {
        return simulation;
    }

    /** Null if there is nothing to collide with, or Minie cannot be had. */
    @Nullable
    Simulation ifNeeded() {
        return simulation != null || (hasAnythingToEnter() && starts()) ? simulation : null;
    }

    private boolean hasAnythingToEnter() {
        return !outdated.isEmpty() || !rows.isEmpty();
    }

    private void outdateTree(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (!each.isDormant()) {
                outdate(each);
                if (!each.isActive()) {
                    holds.refresh(each);
                }
            }
        }
    }

    private void outdate(LiveEntity entity) {
        anyBody |= BodyFields.hasAny(entity);
        if (isPhysical(entity)) {
            outdated.add(entity);
        }
    }

    private void forget(LiveEntity entity, boolean byTheGame) {
        outdated.remove(entity);
        if (simulation != null) {
            simulation.forget(entity, byTheGame);
        }
    }

    private boolean isPhysical(LiveEntity entity) {
        if (BodyFields.hasAny(entity) && entity.isActive() && !entity.isInProxy()) {
            for (String type : BodyFields.SCHEMAS.keySet()) {
                if (entity.fields(type) != null && isBuiltIn(type)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean starts() {
        try {
            return whyNot == null && simulation() != null;
        } catch (IllegalStateException warnedOf) {
            return false;
        }
    }
}
