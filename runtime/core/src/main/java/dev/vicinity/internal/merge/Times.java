package dev.vicinity.internal.merge;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges the hidden times of an entity. No game sees them, so they are neither a change nor a conflict to report. */
final class Times {
    private Times() {}

    static EntityRecord without(EntityRecord record) {
        return with(record, null, null, null);
    }

    /** Gives a merged record the times that the player's game has changed, and otherwise the patch's. Each goes with its component. */
    static EntityRecord merge(EntityRecord merged, EntityRecord original, EntityRecord saved, EntityRecord patched) {
        return with(
                merged,
                byType(Builtin.TIMERS, merged, original, saved, patched),
                byType(Builtin.AWAY, merged, original, saved, patched),
                either(
                        original.components().get(Builtin.JOURNEY),
                        saved.components().get(Builtin.JOURNEY),
                        patched.components().get(Builtin.JOURNEY)));
    }

    private static @Nullable Table byType(
            String hidden, EntityRecord merged, EntityRecord original, EntityRecord saved, EntityRecord patched) {
        Table times = Table.EMPTY;
        for (String type : merged.components().names()) {
            times = times.with(
                    type, either(time(original, hidden, type), time(saved, hidden, type), time(patched, hidden, type)));
        }
        return times.isEmpty() ? null : times;
    }

    private static @Nullable Object either(
            @Nullable Object original, @Nullable Object saved, @Nullable Object patched) {
        return Objects.equals(original, saved) ? patched : saved;
    }

    private static @Nullable Object time(EntityRecord record, String hidden, String type) {
        return record.components().get(hidden) instanceof Table times ? times.get(type) : null;
    }

    private static EntityRecord with(
            EntityRecord record, @Nullable Table timers, @Nullable Table away, @Nullable Object journey) {
        return new EntityRecord(
                record.name(),
                record.transform(),
                record.components()
                        .with(Builtin.TIMERS, timers)
                        .with(Builtin.AWAY, away)
                        .with(Builtin.JOURNEY, journey),
                record.attributes(),
                record.children());
    }
}
