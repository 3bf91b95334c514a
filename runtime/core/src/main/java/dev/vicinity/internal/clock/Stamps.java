package dev.vicinity.internal.clock;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and changes the times in an entity's hidden components. A file may hold anything there, so what is no time is passed over. */
public final class Stamps {
    static final String SINCE = "since";

    private static final byte[] AWAY = Builtin.AWAY.getBytes(StandardCharsets.ISO_8859_1);
    private static final List<byte[]> EVER_DUE = Stream.concat(
                    Stream.of(Builtin.TIMERS), ModuleTypes.TRAVELLERS.stream().map(Traveller::type))
            .map(name -> name.getBytes(StandardCharsets.ISO_8859_1))
            .toList();

    private Stamps() {}

    /** When the first of an entity's timers is due; infinite if it has none. */
    public static double firstTimer(Table components) {
        double first = Double.POSITIVE_INFINITY;
        Table timers = in(components, Builtin.TIMERS);
        for (int i = 0; i < timers.size(); i++) {
            if (timers.keyAt(i) instanceof String && timers.valueAt(i) instanceof Double due) {
                first = Math.min(first, due);
            }
        }
        return first;
    }

    /** False for a group that has no timer and no traveller, which is told without decoding it. */
    public static boolean mayBeDue(LogEntry group) {
        for (int i = 0; i < EVER_DUE.size(); i++) {
            if (group.mentions(EVER_DUE.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** A group as a world file is to have it, whose clock begins at 0 and in which nothing has been away yet. */
    public static LogEntry baked(LogEntry group, WorldClock clock, Types types) {
        if (!clock.isInUse() || !(mayBeDue(group) || group.mentions(AWAY))) {
            return group;
        }
        EntityRecord root = new RecordReader().group(group);
        if (types.travellerIn(root.components()) != null) {
            root = root.withComponent(Builtin.JOURNEY, in(root.components(), Builtin.JOURNEY));
        }
        return new RecordWriter().group(group.ids(), baked(root, clock.now()));
    }

    /** Gives components the timer, if any, that a type has on an entity, for a clock that is so many seconds ahead. */
    public static Table withTimerOf(LiveEntity entity, String type, double ahead, Table components) {
        return in(entity, Builtin.TIMERS).get(type) instanceof Double due
                ? components.with(Builtin.TIMERS, in(components, Builtin.TIMERS).with(type, due + ahead))
                : components;
    }

    static Table in(Table components, String hidden) {
        return components.get(hidden) instanceof Table stamps ? stamps : Table.EMPTY;
    }

    static Table in(LiveEntity entity, String hidden) {
        return Objects.requireNonNullElse(entity.fields(hidden), Table.EMPTY);
    }

    /** Null takes the time off, and the hidden component with its last. */
    static void put(World world, LiveEntity entity, String hidden, String type, @Nullable Double time) {
        Table stamps = in(entity, hidden).with(type, time);
        world.components.put(entity, hidden, stamps.isEmpty() ? null : stamps);
    }

    static Table shifted(Table timers, double seconds) {
        Table shifted = timers;
        for (String type : timers.names()) {
            shifted = timers.get(type) instanceof Double due ? shifted.with(type, due + seconds) : shifted;
        }
        return shifted;
    }

    private static EntityRecord baked(EntityRecord record, double now) {
        Table components = record.components().with(Builtin.AWAY, null);
        if (components.get(Builtin.TIMERS) instanceof Table timers) {
            components = components.with(Builtin.TIMERS, shifted(timers, -now));
        }
        if (components.get(Builtin.JOURNEY) instanceof Table journey) {
            double since = (journey.get(SINCE) instanceof Double time ? time : 0) - now;
            Table rest = journey.with(SINCE, since == 0 ? null : since);
            components = components.with(Builtin.JOURNEY, rest.isEmpty() ? null : rest);
        }
        return new EntityRecord(
                record.name(),
                record.transform(),
                components,
                record.attributes(),
                record.children().stream().map(child -> baked(child, now)).toList());
    }
}
