package dev.vicinity.network.internal.mirror;

import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a standing entity what has changed between two of the server's records. What the server has not changed stays as the client
 * has it, so a client's own component, attribute or field is not undone in every tick.
 */
final class Properties {
    private static final String TIME = "time";
    private static final String PLAYING = "playing";

    /** In seconds of a clip or a sound. */
    private static final double MOST_DRIFT = 0.25;

    private final World world;
    private final Timers timers;

    Properties(World world, Timers timers) {
        this.world = world;
        this.timers = timers;
    }

    /** With no earlier record, the entity gets all of the new one. Components that are to start are added to a list. */
    void apply(LiveEntity entity, @Nullable EntityRecord before, EntityRecord after, List<Running> unstarted) {
        if (!after.name().equals(before == null ? entity.name() : before.name())) {
            world.setName(entity, after.name());
        }
        Table attributes = before == null ? entity.attributes() : before.attributes();
        forEachChange(
                attributes, after.attributes(), (name, value) -> world.setAttribute(entity, (String) name, value));
        Table components = before == null ? entity.components() : before.components();
        // Adding or removing a component clears its timer, so the hidden ones come last.
        for (boolean hidden : new boolean[] {false, true}) {
            forEachChange(components, after.components(), (type, fields) -> {
                if (!entity.isGone()
                        && !type.equals(Builtin.RIDER)
                        && ((String) type).startsWith(Builtin.HIDDEN) == hidden) {
                    apply(entity, (String) type, (Table) components.get(type), (Table) fields, unstarted);
                }
            });
        }
    }

    private void apply(
            LiveEntity entity, String type, @Nullable Table before, @Nullable Table after, List<Running> unstarted) {
        Table now = entity.fields(type);
        if (type.equals(Builtin.TIMERS)) {
            Table merged = merged(now, before, after);
            timers.replace(entity, merged.isEmpty() ? null : merged);
        } else if (type.startsWith(Builtin.HIDDEN)) {
            world.components.put(entity, type, after);
        } else if (after == null) {
            if (now != null) {
                world.components.remove(entity, type);
            }
        } else if (now == null) {
            Optional.ofNullable(world.components.putNew(entity, type, after)).ifPresent(unstarted::add);
        } else if (before == null) {
            world.components.put(entity, type, after);
        } else if (!playsOn(entity, type, before, after)) {
            world.components.put(entity, type, merged(now, before, after));
        }
    }

    /** Returns false unless it is a clip or a sound. Those run on and end by themselves here too, and would stutter if each time were taken. */
    private boolean playsOn(LiveEntity entity, String type, Table before, Table after) {
        if (!world.types.isOffered(type) || !ModuleTypes.PLAYING.contains(type)) {
            return false;
        }
        double played = world.components.get(entity, type, TIME) instanceof Double seconds ? seconds : 0;
        Table now = world.components.require(entity, type);
        Table next = merged(now, before, after).with(TIME, after.get(TIME)).with(PLAYING, after.get(PLAYING));
        if (before.with(TIME, null).equals(after.with(TIME, null))) {
            boolean isAlike = next.equals(after);
            boolean isOutOfStep = Objects.equals(now.get(PLAYING), after.get(PLAYING))
                    ? Math.abs(played - timeOf(after)) > MOST_DRIFT
                    : timeOf(after) < timeOf(before);
            if (!isAlike || !isOutOfStep) {
                return true;
            }
        }
        world.components.put(entity, type, next);
        return true;
    }

    private static double timeOf(Table fields) {
        return fields.get(TIME) instanceof Double seconds ? seconds : 0;
    }

    private static Table merged(@Nullable Table own, @Nullable Table before, @Nullable Table after) {
        Table[] merged = {Objects.requireNonNullElse(own, Table.EMPTY)};
        forEachChange(
                Objects.requireNonNullElse(before, Table.EMPTY),
                Objects.requireNonNullElse(after, Table.EMPTY),
                (field, value) -> merged[0] = merged[0].with(field, value));
        return merged[0];
    }

    private static void forEachChange(Table before, Table after, BiConsumer<Object, @Nullable Object> visitor) {
        if (before.equals(after)) {
            return;
        }
        for (int i = 0; i < before.size(); i++) {
            if (after.get(before.keyAt(i)) == null) {
                visitor.accept(before.keyAt(i), null);
            }
        }
        for (int i = 0; i < after.size(); i++) {
            if (!after.valueAt(i).equals(before.get(after.keyAt(i)))) {
                visitor.accept(after.keyAt(i), after.valueAt(i));
            }
        }
    }
}
