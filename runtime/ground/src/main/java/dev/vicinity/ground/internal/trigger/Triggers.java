package dev.vicinity.ground.internal.trigger;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.body.Overlaps;
import dev.vicinity.ground.internal.body.Solids;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.trigger.Visits.Pair;
import dev.vicinity.ground.internal.trigger.Visits.Reason;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.BoxIndex;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Finds the bodies in each {@code Trigger}. A frame looks only at the triggers and bodies that have changed. */
public final class Triggers implements EntityListener, Overlaps.Watcher {
    public static final String TYPE = "Trigger";
    public static final Schema SCHEMA = requireNonNull(BodyFields.SCHEMAS.get(BodyFields.COLLIDER));

    /** A body enters this deep, in metres, and leaves at the surface. So one that lies against it is not in and out by turns. */
    private static final double DEPTH_TO_ENTER = 0.002;

    private static final Vector3dc WHERE_IT_IS = new Vector3d();

    private final World world;
    private final SceneOrigin origin;
    private final Solids solids;
    private final Visits visits;

    /** Those that are active, with their volumes once physics has started. */
    private final Map<LiveEntity, Overlaps.@Nullable Volume> triggers = new LinkedHashMap<>();

    private final BoxIndex<LiveEntity> places = new BoxIndex<>();
    private final Set<LiveEntity> changedTriggers = new LinkedHashSet<>();
    private final Set<LiveEntity> changedBodies = new LinkedHashSet<>();

    /** Where a body was inside at some moment of the frame's ticks. */
    private final Set<Pair> crossed = new LinkedHashSet<>();

    private @Nullable Overlaps overlaps;
    private Torus torus = Torus.NONE;
    private boolean hasWarned;

    public Triggers(World world, SceneOrigin origin, Solids solids) {
        this.world = world;
        this.origin = origin;
        this.solids = solids;
        this.visits = new Visits(world.hooks, pair -> changed(pair.body()));
    }

    /** After physics. */
    public void frame() {
        if (overlaps == null && !triggers.isEmpty()) {
            overlaps = solids.overlaps();
            if (overlaps != null) {
                overlaps.watch(this);
                world.hooks.watchStops(visits);
            }
        }
        if (overlaps == null) {
            return;
        }
        if (!torus.equals(origin.torus())) {
            torus = origin.torus();
            changedTriggers.addAll(triggers.keySet());
        }
        visits.tellEnds();
        if (!changedTriggers.isEmpty() || !changedBodies.isEmpty() || !crossed.isEmpty()) {
            judge(suspects(overlaps), overlaps);
        }
    }

    public void close() {
        List.copyOf(triggers.keySet()).forEach(this::drop);
    }

    @Override
    public void changed(LiveEntity body) {
        if (!triggers.isEmpty() && !body.isGone()) {
            changedBodies.add(body);
        }
    }

    @Override
    public void leapt(LiveEntity body, Vector3dc way) {
        Box box = requireNonNull(overlaps).boxOf(body);
        if (box != null) {
            visitNear(box.moved(way).enclose(box), trigger -> {
                Pair pair = new Pair(trigger, body);
                Overlaps.Volume volume = volumeFor(pair);
                if (volume != null
                        && !visits.has(pair)
                        && !changedTriggers.contains(trigger)
                        && volume.wasCrossedBy(body, way, DEPTH_TO_ENTER)) {
                    crossed.add(pair);
                }
            });
        }
    }

    @Override
    public void shown(LiveEntity entity) {
        if (fieldsOf(entity) != null) {
            triggers.putIfAbsent(entity, null);
            changedTriggers.add(entity);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!triggers.isEmpty()) {
            visits.of(entity).forEach(pair -> visits.end(pair, Reason.RELEASED));
            changedBodies.remove(entity);
            drop(entity);
        }
    }

    @Override
    public void presenceChanged(LiveEntity entity) {
        if (entity.isActive()) {
            shown(entity);
        } else {
            hidden(entity);
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (type.equals(TYPE) && fieldsOf(entity) == null) {
            visits.of(entity).stream()
                    .filter(pair -> pair.trigger().equals(entity))
                    .forEach(pair -> visits.end(pair, Reason.DESTROYED));
            drop(entity);
        } else if (type.equals(TYPE) || type.equals(Builtin.MODEL)) {
            shown(entity);
        }
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        // A new script has yet to hear of the bodies that are inside.
        shown(entity);
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        componentChanged(entity, type);
        shown(entity);
    }

    @Override
    public void moved(LiveEntity top) {
        for (LiveEntity each = top; each != null && !triggers.isEmpty(); each = each.nextBuilt(top)) {
            if (!each.isPlain() && triggers.containsKey(each)) {
                changedTriggers.add(each);
            }
        }
    }

    @Override
    public void reparented(LiveEntity top) {
        moved(top);
    }

    /** The pairs that may have met or parted. */
    private Set<Pair> suspects(Overlaps physics) {
        Set<Pair> pairs = new LinkedHashSet<>(crossed);
        for (LiveEntity trigger : changedTriggers) {
            Overlaps.Volume volume =
                    physics.volume(trigger, requireNonNull(trigger.fields(TYPE)), triggers.get(trigger));
            triggers.put(trigger, volume);
            Vector3dc centre = volume.centre();
            places.put(trigger, Box.around(torus.ontoMap(centre.x(), centre.z()).add(centre), volume.radius()));
            pairs.addAll(visits.of(trigger));
            physics.near(volume).forEach(body -> pairs.add(new Pair(trigger, body)));
        }
        for (LiveEntity body : changedBodies) {
            pairs.addAll(visits.of(body));
            Box box = physics.boxOf(body);
            if (box != null) {
                visitNear(box, trigger -> pairs.add(new Pair(trigger, body)));
            }
        }
        changedTriggers.clear();
        changedBodies.clear();
        return pairs;
    }

    /** A body that goes from one trigger to another has left the first before it enters the second. */
    private void judge(Set<Pair> pairs, Overlaps physics) {
        List<Pair> inside = new ArrayList<>();
        List<Pair> passed = new ArrayList<>();
        for (Pair pair : pairs) {
            Overlaps.Volume volume = volumeFor(pair);
            if (volume != null && volume.holds(pair.body(), WHERE_IT_IS, visits.has(pair) ? 0 : DEPTH_TO_ENTER)) {
                inside.add(pair);
            } else if (crossed.contains(pair)) {
                passed.add(pair);
            } else {
                visits.end(pair, physics.boxOf(pair.body()) == null ? Reason.DESTROYED : Reason.MOVED);
            }
        }
        crossed.clear();
        visits.tellEnds();
        for (Pair pair : passed) {
            begin(pair, physics);
            visits.end(pair, Reason.MOVED);
            visits.tellEnds();
        }
        inside.forEach(pair -> begin(pair, physics));
    }

    /** An earlier hook of this frame may have taken either away. */
    private void begin(Pair pair, Overlaps physics) {
        if (volumeFor(pair) != null && physics.boxOf(pair.body()) != null) {
            visits.begin(pair);
        }
    }

    /** Null if the trigger has gone, or is carried by the body. */
    private Overlaps.@Nullable Volume volumeFor(Pair pair) {
        return pair.trigger().anyAbove(pair.body()::equals) ? null : triggers.get(pair.trigger());
    }

    private void visitNear(Box box, Consumer<LiveEntity> visitor) {
        for (Vector3d shift : torus.shiftsOnto(box, places.bounds())) {
            places.visit(box.moved(shift)::meets, visitor);
        }
    }

    private void drop(LiveEntity entity) {
        Overlaps.Volume volume = triggers.remove(entity);
        changedTriggers.remove(entity);
        places.remove(entity);
        if (volume != null) {
            volume.free();
        }
    }

    /** Null unless the entity has an active trigger of the built-in type. A file may hold a namesake of the game's own. */
    private @Nullable Table fieldsOf(LiveEntity entity) {
        Table fields = entity.isPlain() ? null : entity.fields(TYPE);
        if (fields == null
                || !world.types.isOffered(TYPE)
                || !entity.isActive()
                || entity.isDormant()
                || entity.isInProxy()) {
            return null;
        }
        try {
            SCHEMA.check(fields);
            return fields;
        } catch (InputException e) {
            if (!hasWarned) {
                Log.warn(
                        "the Trigger of " + Values.describe(entity.name()) + " is kept but ignored: " + e.getMessage());
            }
            hasWarned = true;
            return null;
        }
    }
}
