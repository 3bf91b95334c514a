package dev.vicinity.internal.query;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.Scene;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Answers with ids, so that no row is built. It hears of nothing in the world until it is first asked. */
public final class Queries {
    private final World world;
    private final Scene scene;
    private final SceneOrigin origin;
    private final List<Consumer<Cast>> surfaces = new ArrayList<>();

    /** By type of component, and under null that of all entities. */
    private final Map<@Nullable String, Index> indexes = new HashMap<>();

    private @Nullable Picker picker;

    public Queries(World world, Scene scene, SceneOrigin origin) {
        this.world = world;
        this.scene = scene;
        this.origin = origin;
        scene.collideInstancesWith((other, results) -> InstanceHits.add(picker(), origin, other, results));
    }

    /** Adds something that is drawn and is no model. It is given each cast, to offer its hit to. */
    public void pickWith(Consumer<Cast> surface) {
        surfaces.add(surface);
    }

    public Cast pick(Vector3dc from, Vector3dc to) {
        scene.pullMoves();
        Cast cast = new Cast(from, to);
        picker().meet(cast);
        surfaces.forEach(surface -> surface.accept(cast));
        return cast;
    }

    /** In order of id. */
    public LongList with(String type) {
        return index(type).ids();
    }

    /** Nearest first, and then in order of id. */
    public LongList near(Vector3dc centre, double radius, @Nullable String type) {
        scene.pullMoves();
        Long2DoubleMap distances = new Long2DoubleOpenHashMap();
        Torus torus = origin.torus();
        // Half a period each way takes in the nearest repeat of everything.
        double alongX = torus.x() == 0 ? radius : Math.min(radius, torus.x() / 2);
        double alongZ = torus.z() == 0 ? radius : Math.min(radius, torus.z() / 2);
        Box area = new Box()
                .enclose(centre.x(), centre.y(), centre.z(), alongX, radius, alongZ)
                .widen(1e-5);
        index(type).visit(torus, area, area::meets, new Index.Visitor() {
            @Override
            public void entity(LiveEntity entity, Vector3dc shift) {
                note(entity.id, entity.worldTransform().position().add(shift));
            }

            @Override
            public void row(RowSpheres among, int row, Vector3d position, Vector3dc shift) {
                note(among.rows.columns.id(row), position.add(shift));
            }

            private void note(long id, Vector3d position) {
                double distance = position.distance(centre);
                if (distance <= distances.getOrDefault(id, radius)) {
                    distances.put(id, distance);
                }
            }
        });
        LongList ids = new LongArrayList(distances.keySet());
        ids.unstableSort((one, other) -> {
            int order = Double.compare(distances.get(one), distances.get(other));
            return order != 0 ? order : Long.compare(one, other);
        });
        return ids;
    }

    /** The id of the entity that a spatial draws or belongs to, or 0. */
    public long entityOf(Spatial spatial) {
        if (spatial instanceof InstanceHits.StandIn instance) {
            return instance.entity;
        }
        LiveEntity owner = scene.shown().ownerOf(spatial);
        return owner == null ? 0 : owner.id;
    }

    private Picker picker() {
        if (picker == null) {
            picker = new Picker(world, scene.shown(), origin);
        }
        return picker;
    }

    /** Refuses a type that is not known, unless an entity has come from a file with it. */
    private Index index(@Nullable String type) {
        Index index = indexes.get(type);
        if (index == null) {
            index = new Index(world, type, (look, place) -> 0);
            if (type != null
                    && !world.types.isKnown(type)
                    && (type.startsWith(Builtin.HIDDEN) || index.ids().isEmpty())) {
                throw InputException.unknown("component type", type, world.types.names())
                        .in("component");
            }
            indexes.put(type, index.follow(world));
        }
        return index;
    }
}
