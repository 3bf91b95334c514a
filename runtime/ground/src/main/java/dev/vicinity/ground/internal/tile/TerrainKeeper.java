package dev.vicinity.ground.internal.tile;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.component.GroundTraits;
import dev.vicinity.ground.internal.shape.Heights;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.shape.Shaper;
import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.query.Cast;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Follows the world's {@code TerrainStream} component, and makes the tiles afresh whenever its shape or place changes. */
public final class TerrainKeeper implements EntityListener {
    /** Heights, and the fields that they were made from. */
    private record Opened(List<@Nullable Object> source, Heights heights) {}

    private final Types types;
    private final StampBook stamps;
    private final BooleanSupplier mapWraps;
    private final Consumer<@Nullable GroundPort> setGround;
    private final Runnable reshaped;
    private final TerrainView view;
    private final Worker worker;

    /** The entities that have the component. Only the first counts: a second can only have come from the store. */
    private final List<LiveEntity> owners = new ArrayList<>();

    private @Nullable TileCollider collider;
    private Function<String, Path> files = Path::of;
    private @Nullable Heights ownHeights;
    private boolean drawn = true;

    /** Those in use, and those that the last check opened and that are about to be. */
    private @Nullable Opened opened;

    private @Nullable Opened checked;
    private @Nullable Tiling tiling;

    /** All that the tiles were made from. */
    private List<Object> madeFrom = List.of();

    public TerrainKeeper(
            Types types,
            StampBook stamps,
            BooleanSupplier mapWraps,
            Consumer<@Nullable GroundPort> setGround,
            Runnable reshaped,
            TerrainView view,
            Worker worker) {
        this.types = types;
        this.stamps = stamps;
        this.reshaped = reshaped;
        this.mapWraps = mapWraps;
        this.setGround = setGround;
        this.view = view;
        this.worker = worker;
    }

    /** Call it once, before anything else. */
    public void collideThrough(TileCollider physics) {
        collider = physics;
    }

    public void followOrigin() {
        Optional.ofNullable(tiling).map(Tiling::drawn).ifPresent(DrawnTiles::followOrigin);
    }

    public void close() {
        worker.close();
        keep(null);
    }

    public void pick(Cast cast) {
        if (tiling != null) {
            LandscapePick.meet(cast, tiling.landscape(), owners.get(0).id);
        }
    }

    public @Nullable Landscape landscape() {
        return tiling == null ? null : tiling.landscape();
    }

    /** A stamp with the heights that the ground gives it; null if there is no terrain. */
    public @Nullable Stamp settled(String id) {
        return tiling == null ? null : tiling.shaper.settled(id);
    }

    /** Heights follow at once, and tiles from the next step on. */
    public void followStamps(Collection<String> ids) {
        if (tiling != null) {
            tiling.shaper.follow(ids);
            reshaped.run();
        }
    }

    /** Null if all the ground within a margin of a point collides, or there is none. */
    public @Nullable String whyNotSolid(double x, double z, double margin) {
        return tiling == null ? null : tiling.whyNotSolid(around(x, z, margin));
    }

    /** Has the ground within a margin of a point made solid, until what is returned is run. */
    public Runnable pin(double x, double z, double margin) {
        Tiling pinned = tiling;
        if (pinned == null) {
            return () -> {};
        }
        CellEvent.Square square = around(x, z, margin);
        pinned.pin(square, 1);
        return () -> pinned.pin(square, -1);
    }

    public TileTally tally() {
        return tiling == null ? new TileTally(0, 0, 0, 0) : tiling.tally();
    }

    public void setHeights(@Nullable Heights heights) {
        ownHeights = heights;
        refresh();
    }

    public void setDrawn(boolean isDrawn) {
        drawn = isDrawn;
        refresh();
    }

    public void findFilesWith(Function<String, Path> finder) {
        files = finder;
    }

    @Override
    public void checkFields(@Nullable LiveEntity entity, String type, Table given) {
        if (!type.equals(GroundTraits.TERRAIN) || !types.isOffered(type)) {
            return;
        }
        if (!owners.isEmpty() && !owners.contains(entity)) {
            throw new InputException("a world has one terrain, and the entity "
                    + Values.describe(owners.get(0).name()) + " has it");
        }
        refuseWrap();
        Table before = entity == null ? null : entity.fields(type);
        open(TerrainFields.of(TerrainFields.SCHEMA.setAll(before == null ? Table.EMPTY : before, given)));
    }

    @Override
    public void shown(LiveEntity entity) {
        if (hasTerrain(entity)) {
            componentChanged(entity, GroundTraits.TERRAIN);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!entity.isPlain() && owners.remove(entity)) {
            refresh();
        }
    }

    @Override
    public void moved(LiveEntity entity) {
        if (!owners.isEmpty()
                && (owners.get(0) == entity || entity.hasChildren())
                && owners.get(0).anyAbove(entity::equals)) {
            refresh();
        }
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        componentChanged(entity, type);
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (!type.equals(GroundTraits.TERRAIN) || entity.isDormant()) {
            return;
        }
        if (!hasTerrain(entity)) {
            owners.remove(entity);
        } else if (!owners.contains(entity) && owners.add(entity) && owners.size() > 1) {
            Log.warn("the TerrainStream of " + Values.describe(entity.name())
                    + " is ignored, since a world has one terrain");
        }
        refresh();
    }

    private static CellEvent.Square around(double x, double z, double margin) {
        return new CellEvent.Square(x - margin, z - margin, x + margin, z + margin);
    }

    private boolean hasTerrain(LiveEntity entity) {
        return !entity.isPlain()
                && entity.fields(GroundTraits.TERRAIN) != null
                && types.isOffered(GroundTraits.TERRAIN)
                && !entity.isInProxy();
    }

    private void refresh() {
        try {
            if (!owners.isEmpty()) {
                follow(owners.get(0));
                return;
            }
        } catch (InputException e) {
            Log.warn(
                    "the TerrainStream of " + Values.describe(owners.get(0).name()) + " is ignored: " + e.getMessage());
        }
        replace(null, List.of());
        keep(null);
    }

    private void follow(LiveEntity owner) {
        Table stored = requireNonNull(owner.fields(GroundTraits.TERRAIN));
        refuseWrap();
        TerrainFields.SCHEMA.check(stored);
        TerrainFields fields = TerrainFields.of(stored);
        Opened source = open(fields);
        Heights heights = ownHeights == null ? source.heights() : ownHeights;
        Vector3d centre = owner.worldTransform().position();
        List<Object> recipe = List.of(owner, heights, centre, source.source(), fields.lattice());
        if (!recipe.equals(madeFrom)) {
            Shaper shaper = new Shaper(fields.landscape(heights, centre), stamps);
            SolidTiles solid = new SolidTiles(
                    shaper.landscape(),
                    worker,
                    tile -> requireNonNull(collider).plan(shaper.landscape(), tile, owner),
                    requireNonNull(collider)::groundChanged);
            replace(new Tiling(shaper, solid, fields, reshaped), recipe);
        }
        keep(source);
        requireNonNull(tiling).setFields(fields);
        if (drawn) {
            view.draw(tiling, fields, worker);
        } else {
            tiling.setDrawn(null);
        }
    }

    private void refuseWrap() {
        if (mapWraps.getAsBoolean()) {
            throw new InputException("a map that wraps cannot have terrain, since a landscape does not repeat");
        }
    }

    private void replace(@Nullable Tiling next, List<Object> recipe) {
        if (tiling == next) {
            return;
        }
        if (tiling != null) {
            tiling.clear();
        }
        tiling = next;
        madeFrom = recipe;
        requireNonNull(collider).groundChanged();
        setGround.accept(next);
    }

    private Opened open(TerrainFields fields) {
        if (opened != null && opened.source().equals(fields.source())) {
            return opened;
        }
        if (checked == null || !checked.source().equals(fields.source())) {
            Opened fresh = new Opened(fields.source(), fields.heights(files));
            Optional.ofNullable(checked).ifPresent(unused -> unused.heights().close());
            checked = fresh;
        }
        return checked;
    }

    /** Closes all heights but these. */
    private void keep(@Nullable Opened inUse) {
        Stream.of(opened, checked)
                .filter(Objects::nonNull)
                .filter(each -> !each.equals(inUse))
                .forEach(each -> each.heights().close());
        opened = inUse;
        checked = null;
    }
}
