package dev.vicinity.internal.stream.source;

import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** All sources, in the order in which they came. */
public final class Sources implements EntityListener {
    final World world;
    final ScenePort scene;

    private final Manifest manifest;
    private final Set<LiveSource> present = new LinkedHashSet<>();

    /** A copy of {@link #present}, made again after a source has gone. */
    private @Nullable List<LiveSource> listed;

    private final Map<LiveEntity, LiveSource> ofEntities = new HashMap<>();

    /** Whether anything that the rule depends on has changed since the last snapshot. */
    boolean changed;

    /** Counts the changes to radii. */
    long revision;

    /** The held regions, under a key for each hold, since one rectangle may be held twice. */
    private final Map<Object, Reach> held = new LinkedHashMap<>();

    /** A copy of the held regions, made again when they have changed. */
    private @Nullable List<Reach> regions;

    /** Whether a move that is only up or down counts as a change. */
    boolean heedsHeight;

    BiConsumer<LiveSource, Table> beforeSetting = (source, given) -> {};

    private long arrivals;
    private boolean entitiesMoved;

    public Sources(Manifest manifest, World world, ScenePort scene) {
        this.manifest = manifest;
        this.world = world;
        this.scene = scene;
    }

    /** Adds a source once it has been set up without an error. */
    public LiveSource add(Consumer<LiveSource> setUp) {
        LiveSource source = new LiveSource(this, null, arrivals++);
        setUp.accept(source);
        enter(source);
        return source;
    }

    /** Keeps the cells that a rectangle overlaps loaded. Returns what ends the hold. */
    public Runnable hold(CellEvent.Square area) {
        checkReachable(new Vector3d(area.minX(), 0, area.minZ()));
        checkReachable(new Vector3d(area.maxX(), 0, area.maxZ()));
        Reach region = Reach.over(area.minX(), area.minZ(), area.maxX(), area.maxZ());
        Object key = new Object();
        held.put(key, region);
        regions = null;
        changed = true;
        return () -> release(key);
    }

    /** Fills in the position of the first enabled source that does not exclude. Returns whether there is one. */
    public boolean placeOfFirst(Vector3d into) {
        List<LiveSource> list = all();
        for (int i = 0; i < list.size(); i++) {
            if (list.get(i).isEnabled() && !list.get(i).traits().excludes()) {
                list.get(i).position(into);
                return true;
            }
        }
        return false;
    }

    /** How many sources there have been. */
    public long arrivals() {
        return arrivals;
    }

    public long revision() {
        return revision;
    }

    /** Sets who hears of the fields that the game is about to set on a source, before they are checked. */
    public void beforeSetting(BiConsumer<LiveSource, Table> listener) {
        beforeSetting = listener;
    }

    @Override
    public void settingSource(LiveEntity entity, Table given) {
        LiveSource source = ofEntities.get(entity);
        if (source != null) {
            beforeSetting.accept(source, given);
        }
    }

    public List<Reach> regions() {
        if (regions == null) {
            regions = List.copyOf(held.values());
        }
        return regions;
    }

    /** The live list of sources, which callers must not change. */
    public List<LiveSource> all() {
        if (listed == null) {
            listed = new ArrayList<>(present);
        }
        return listed;
    }

    void remove(LiveSource source) {
        if (present.remove(source)) {
            listed = null;
            changed = true;
        }
    }

    public void checkReachable(Vector3dc point) {
        Limits.coordinates(point.x(), point.y(), point.z(), "position");
        manifest.grid().checkWithinIndex(point.x(), point.z());
    }

    public void heedHeight(boolean heeds) {
        heedsHeight = heeds;
    }

    Torus torus() {
        return manifest.torus();
    }

    public void track(double now) {
        List<LiveSource> list = all();
        for (int i = 0; i < list.size(); i++) {
            list.get(i).track(now, manifest.torus());
        }
    }

    public boolean haveChanged() {
        List<LiveSource> list = all();
        for (int i = 0; i < list.size(); i++) {
            if (entitiesMoved
                    || list.get(i).entity == null
                    || list.get(i).traits().frustum()) {
                list.get(i).poll();
            }
        }
        entitiesMoved = false;
        return changed;
    }

    public List<Source> snapshot() {
        changed = false;
        List<Source> enabled = new ArrayList<>(present.size());
        for (LiveSource source : all()) {
            if (source.isEnabled()) {
                enabled.add(source.snapshot());
            }
        }
        return enabled;
    }

    @Override
    public void shown(LiveEntity entity) {
        if (entity.isSource()) {
            componentChanged(entity, Builtin.SOURCE);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (entity.isSource()) {
            forget(entity);
        }
    }

    @Override
    public void moved(LiveEntity entity) {
        entitiesMoved = true;
    }

    @Override
    public void reparented(LiveEntity entity) {
        entitiesMoved = true;
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (!type.equals(Builtin.SOURCE) || entity.isDormant()) {
            return;
        }
        Table fields = entity.fields(type);
        if (fields == null) {
            forget(entity);
            return;
        }
        LiveSource source = ofEntities.get(entity);
        if (source == null) {
            source = new LiveSource(this, entity, arrivals++);
            ofEntities.put(entity, source);
            enter(source);
        }
        source.applyFields(fields);
        source.poll();
    }

    /** All sources, each with its position brought up to date. */
    public List<LiveSource> polled() {
        scene.pullMoves();
        all().forEach(LiveSource::poll);
        return all();
    }

    private void enter(LiveSource source) {
        present.add(source);
        if (listed != null) {
            listed.add(source);
        }
        changed = true;
    }

    private void release(Object key) {
        held.remove(key);
        regions = null;
        changed = true;
    }

    private void forget(LiveEntity entity) {
        LiveSource source = ofEntities.remove(entity);
        if (source != null) {
            remove(source);
        }
    }
}
