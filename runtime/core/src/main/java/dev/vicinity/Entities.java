package dev.vicinity;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.asset.Importer;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.Hooks;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.query.Cast;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import it.unimi.dsi.fastutil.longs.LongList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Makes and finds entities, and defines types of component. */
public final class Entities {
    private static final long BYTES_TO_START_A_SCRIPT = 768;
    private static final long BYTES_OF_A_HANDLE = 256;

    private final Kernel kernel;

    Entities(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Makes an entity with only a name, at the origin. It is not streamed until it is captured. */
    public Entity spawn(String name) {
        return spawn(EntityRecord.named(name));
    }

    /** Makes a record's entities now, and starts their components. They are not streamed until they are captured. */
    public Entity spawn(EntityRecord record) {
        return spawn(record, null, false);
    }

    /** The record's transform is local to the parent. A replicated entity is never streamed. */
    public Entity spawn(EntityRecord record, @Nullable Entity parent, boolean replicated) {
        kernel().world.types.check(record);
        return start(record, parent, replicated);
    }

    /** The standing entity of that name with the lowest id, at any depth. A part of a proxy comes after all others. */
    public @Nullable Entity find(String name) {
        long successor = kernel().successors.formerlyNamed(name, kernel().world);
        long id = successor != 0 ? successor : kernel().world.firstNamed(name);
        return id == 0 ? null : new Entity(kernel(), id);
    }

    /** The standing entities whose names match, in order of id. Only {@code *} and {@code ?} are special. */
    public List<Entity> findAll(String glob) {
        return handles(kernel().world.idsMatching(glob));
    }

    /** The standing entities that have a type of component, in order of id. */
    public List<Entity> with(String component) {
        return handles(kernel().queries.with(requireNonNull(component, "component")));
    }

    /** The standing entities whose positions lie within a radius of a place, nearest first. */
    public List<Entity> near(Vector3dc position, double radius) {
        return near(position, radius, null);
    }

    /** The same, of those that have a type of component unless that is null. */
    public List<Entity> near(Vector3dc position, double radius, @Nullable String component) {
        Limits.coordinates(position.x(), position.y(), position.z(), "position");
        return handles(kernel().queries.near(position, Limits.notNegative(radius, "radius"), component));
    }

    /** The first drawn triangle of a model or of the terrain between two places in the world, or null. It needs no collider and no window. */
    public @Nullable Pick pick(Vector3dc from, Vector3dc to) {
        Limits.coordinates(from.x(), from.y(), from.z(), "from");
        Limits.coordinates(to.x(), to.y(), to.z(), "to");
        Cast cast = kernel().queries.pick(from, to);
        return cast.entity() == 0
                ? null
                : new Pick(new Entity(kernel(), cast.entity()), cast.at(cast.end()), cast.normal());
    }

    /** The entity that a spatial in the world's scene is a part of, or null. It takes the geometry of any hit of {@code collideWith}. */
    public @Nullable Entity of(Spatial spatial) {
        long id = kernel().queries.entityOf(requireNonNull(spatial, "spatial"));
        return id == 0 ? null : new Entity(kernel(), id);
    }

    /** The handle of an id, whether its entity stands or not. */
    public Entity byId(long id) {
        return new Entity(kernel(), new EntityRef(id).id());
    }

    /**
     * The root with a key, whether it stands or not, and also while the game has it under a parent. Null if there is none. It may
     * wait for the disk.
     */
    public @Nullable Entity byKey(String key) {
        requireNonNull(key, "key");
        Authoring.Feed feed = kernel().feed;
        if (feed != null) {
            feed.keySought(key);
        }
        long id = kernel().keys.idOf(key);
        return id == 0 ? null : new Entity(kernel(), id);
    }

    /** Spawns a glTF, GLB or j3o scene, an entity for each authored node, and returns the top-level ones. */
    public List<Entity> importScene(String path) {
        return Importer.read(
                kernel().assets, kernel().prefabs, kernel().world, kernel().keys::idOf, path, 0, records -> {
                    records.forEach(kernel().world.components::offer);
                    List<LiveEntity> tops = stand(records, null, false);
                    tops.forEach(kernel().world.hooks::start);
                    return kernel().handles(tops);
                });
    }

    /** Spawns a record with a scene's top-level nodes as further children, and returns that one root. */
    public Entity importScene(String path, EntityRecord root) {
        return importScene(path, root, null, false);
    }

    /** As {@link #importScene(String, EntityRecord)}, with the root spawned under a parent or as replicated. */
    public Entity importScene(String path, EntityRecord root, @Nullable Entity parent, boolean replicated) {
        kernel().world.types.check(root);
        return Importer.read(
                kernel().assets,
                kernel().prefabs,
                kernel().world,
                kernel().keys::idOf,
                path,
                root.size(),
                records -> start(
                        root.withChildren(Stream.concat(root.children().stream(), records.stream())
                                .toList()),
                        parent,
                        replicated));
    }

    /**
     * The record of a copy of a {@code .prefab.json} file, to place, change and then use as any other. The file is read once, so
     * define the types of its components first.
     */
    public EntityRecord prefab(String path) {
        return kernel().prefabs.get(path, kernel().checksInPlay);
    }

    /** Has prefabs looked for where this says, before the asset manager is asked. It gives null or a missing file to pass. */
    public void locatePrefabs(Function<String, @Nullable Path> locator) {
        kernel().prefabs.addLocator(requireNonNull(locator, "locator"));
    }

    /** Lets records and entities have components of a type. A name can be defined once. */
    public void define(ComponentType type) {
        kernel().world.define(type.bind(kernel()), type.defaults());
    }

    /** Lets records and entities have components of a presenter's type, and has it show them. A name can be defined once. */
    public void define(Presenter<?> presenter) {
        Schema schema = Schema.open(presenter.defaults()).checkedBy(presenter::check);
        kernel().world.definePresented(presenter.type(), schema);
        kernel().present(presenter, schema, false);
    }

    private List<Entity> handles(LongList ids) {
        return ids.longStream().mapToObj(id -> new Entity(kernel(), id)).toList();
    }

    private Entity start(EntityRecord checked, @Nullable Entity parent, boolean replicated) {
        LiveEntity top = stand(List.of(checked), parent == null ? null : kernel().live(parent), replicated)
                .get(0);
        kernel().world.hooks.start(top);
        return kernel().handle(top);
    }

    /** Stands all the trees, unstarted, or none if there is no memory for them and for starting them. */
    private List<LiveEntity> stand(List<EntityRecord> records, @Nullable LiveEntity parent, boolean replicated) {
        kernel().callbacks.refuseChangesIfBarred();
        Headroom.check(0);
        kernel().keyChecks.checkSpawned(records, parent);
        List<LiveEntity> tops = new ArrayList<>(records.size());
        try {
            long scripts = 0;
            for (EntityRecord record : records) {
                long firstId = kernel().world.ids.take(0);
                LiveEntity top =
                        kernel().world.spawn(OwnRefs.resolve(record, part -> firstId + part), parent, replicated);
                tops.add(top);
                scripts += Hooks.countIn(top);
            }
            Headroom.check(BYTES_TO_START_A_SCRIPT * scripts + BYTES_OF_A_HANDLE * tops.size());
            return tops;
        } catch (OutOfMemoryError e) {
            for (int i = 0; i < tops.size(); i++) {
                kernel().world.destroy(tops.get(i));
            }
            throw e;
        }
    }

    private Kernel kernel() {
        kernel.world.holder.check();
        return kernel;
    }
}
