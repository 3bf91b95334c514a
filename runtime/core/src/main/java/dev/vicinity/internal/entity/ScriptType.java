package dev.vicinity.internal.entity;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.component.Versions;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** A type of component that the game defined, with its hooks. {@code updateName} is what an error calls its update. */
public record ScriptType(
        String name,
        String updateName,
        @Nullable Consumer<Running> start,
        @Nullable ObjDoubleConsumer<Running> update,
        @Nullable BiConsumer<Running, StopReason> stop,
        @Nullable Consumer<Running> store,
        @Nullable Consumer<Running> save,
        Presence presence,
        Versions.Version version,
        Map<String, BiConsumer<Running, List<Object>>> events) {
    /** The hooks for being activated and for coming into view, and for the reverse. */
    public record Presence(
            @Nullable Consumer<Running> activate,
            @Nullable Consumer<Running> deactivate,
            @Nullable Consumer<Running> becameVisible,
            @Nullable Consumer<Running> becameInvisible) {}
}
