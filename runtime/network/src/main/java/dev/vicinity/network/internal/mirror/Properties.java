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
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a standing entity what has changed between two of the server's records. What the server has not changed stays as the client
 * has it, so a client's own component, attribute or field is not undone in every tick.
 */
final class Properties {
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
                if (!entity.isGone() && ((String) type).startsWith(Builtin.HIDDEN) == hidden) {
                    apply(entity, (String) type, (Table) components.get(type), (Table) fields, unstarted);
                }
            });
        }
    }

    private void apply(
            LiveEntity entity, String type, @Nullable Table before, @Nullable Table after, List<Running> unstarted) {
        Table now = entity.fields(type);
        if (type.equals(Builtin.TIMERS)) {
            timers.hidden(entity);
            world.components.put(entity, type, after);
            timers.shown(entity);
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
        } else if (!hasOnlyRunOn(type, before, after)) {
            Table[] merged = {now};
            forEachChange(before, after, (field, value) -> merged[0] = merged[0].with(field, value));
            world.components.put(entity, type, merged[0]);
        }
    }

    /** An animation runs on by itself here too, and would stutter if it were set to the server's time. */
    private boolean hasOnlyRunOn(String type, Table before, Table after) {
        List<String> progress = ModuleTypes.WITH_PROGRESS.stream()
                .filter(traits -> traits.type().equals(type) && !world.types.isTheGames(type))
                .flatMap(traits -> traits.progressFields().stream())
                .toList();
        boolean[] only = {!progress.isEmpty()};
        forEachChange(
                before,
                after,
                (field, value) -> only[0] &= progress.contains(field)
                        && value instanceof Double number
                        && number > (before.get(field) instanceof Double earlier ? earlier : 0));
        return only[0];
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
