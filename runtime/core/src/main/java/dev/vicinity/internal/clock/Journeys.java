package dev.vicinity.internal.clock;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Works out the journeys of roots that have a {@link Traveller}. A stored root stays where it set out, with the time at which it
 * did, so a journey costs nothing until someone asks.
 */
public final class Journeys implements EntityListener {
    private static final String TARGET = "target";

    private final World world;
    private final WorldClock clock;
    private final Supplier<Torus> torus;

    public Journeys(World world, WorldClock clock, Supplier<Torus> torus) {
        this.world = world;
        this.clock = clock;
        this.torus = torus;
    }

    /** False only if nothing has ever set out. */
    public boolean mayBeAny() {
        return clock.isInUse();
    }

    /** The entity that one is going to, or null. Any thread may ask. */
    public @Nullable EntityRef targetOf(Table components) {
        Traveller.Course course = courseOf(components);
        return course == null ? null : course.target();
    }

    /** Null for a root that is going nowhere. If its target has not been found yet, it ends at once. Any thread may ask. */
    public @Nullable Journey of(Transform root, Table components, Torus map) {
        Traveller.Course course = courseOf(components);
        if (course == null) {
            return null;
        }
        Table stamp = Stamps.in(components, Builtin.JOURNEY);
        Vector3d end = course.target() == null
                ? new Vector3d(course.x(), course.y(), course.z())
                : course.target().equals(stamp.get(TARGET))
                                && stamp.get("x") instanceof Double x
                                && stamp.get("y") instanceof Double y
                                && stamp.get("z") instanceof Double z
                                && Math.max(Math.abs(x), Math.max(Math.abs(y), Math.abs(z))) <= Limits.COORDINATE
                        ? new Vector3d(x, y, z)
                        : root.position();
        end.add(map.shiftX(end.x, root.x()), 0, map.shiftZ(end.z, root.z()));
        if (course.target() != null) {
            double length = Math.hypot(end.x - root.x(), end.z - root.z());
            end = length > Traveller.STOP_SHORT
                    ? end.lerp(root.position(), Traveller.STOP_SHORT / length)
                    : root.position();
        }
        double since = stamp.get(Stamps.SINCE) instanceof Double time ? time : 0;
        double across = Math.hypot(end.x - root.x(), end.z - root.z());
        // A way to the storey straight above or below takes time, or it would be over before its group could land.
        double metres = across > 0 || Double.isNaN(end.y) ? across : Math.abs(end.y - root.y());
        double seconds = Math.min(Double.MAX_VALUE / 2, metres / course.speed());
        return new Journey(root.x(), root.y(), root.z(), end.x, end.y, end.z, since, since + seconds);
    }

    /** Where a root that is away has got to, on the map. */
    public Transform placeNow(Transform root, Table components) {
        Journey journey = of(root, components, torus.get());
        if (journey == null) {
            return root;
        }
        Vector3d place = journey.at(clock.now(), world.relief);
        return torus.get().wrap(root.withPosition(place.x, place.y, place.z));
    }

    /** The seconds until a root that is away arrives; infinite if it is going nowhere. */
    public double secondsLeft(LiveEntity root) {
        Journey journey = of(root.transform(), root.components(), torus.get());
        return journey == null ? Double.POSITIVE_INFINITY : Math.max(0, journey.arrival() - clock.now());
    }

    /** A new group, which sets out now if it is going somewhere. */
    public EntityRecord departing(EntityRecord root) {
        return world.types.travellerIn(root.components()) == null || clock.now() == 0
                ? root
                : root.withComponent(
                        Builtin.JOURNEY,
                        Stamps.in(root.components(), Builtin.JOURNEY).with(Stamps.SINCE, clock.now()));
    }

    /** Takes a root that has just been read from the store to where it is by now. Returns whether it is travelling. */
    public boolean advance(LiveEntity root) {
        Traveller traits = root.isPlain() ? null : world.types.travellerIn(root.components());
        if (traits == null) {
            return false;
        }
        world.setTransform(root, placeNow(root.transform(), root.components()));
        storing(root);
        return true;
    }

    /** Notes where the entity is that a root is going to. */
    public void aim(LiveEntity root, EntityRef target, Vector3dc place) {
        world.components.put(
                root,
                Builtin.JOURNEY,
                Table.of(Stamps.SINCE, clock.now(), TARGET, target, "x", place.x(), "y", place.y(), "z", place.z()));
    }

    @Override
    public void storing(LiveEntity entity) {
        if (entity.isPlain() || ModuleTypes.TRAVELLERS.isEmpty()) {
            return;
        }
        Traveller traits =
                entity.parent() == null && entity.owner != null ? world.types.travellerIn(entity.components()) : null;
        if (traits == null) {
            world.components.put(entity, Builtin.JOURNEY, null);
            return;
        }
        clock.use();
        world.components.put(entity, traits.type(), traits.underWay(world.components.require(entity, traits.type())));
        EntityRef target = targetOf(entity.components());
        LiveEntity standing = target == null ? null : world.built(target.id());
        if (target != null && standing != null) {
            aim(entity, target, standing.worldTransform().position());
        } else {
            Table stamp = Stamps.in(entity, Builtin.JOURNEY);
            world.components.put(
                    entity, Builtin.JOURNEY, (target == null ? Table.EMPTY : stamp).with(Stamps.SINCE, clock.now()));
        }
    }

    private Traveller.@Nullable Course courseOf(Table components) {
        Traveller traits = world.types.travellerIn(components);
        return traits == null ? null : traits.course((Table) requireNonNull(components.get(traits.type())));
    }
}
