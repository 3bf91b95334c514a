package dev.vicinity.internal.entity;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import java.util.function.ObjDoubleConsumer;
import dev.vicinity.info.StopReason;
/** A type of component that the game defined, with its hooks. */
public record ScriptType(
        String name,
        @Nullable Consumer<Running> start,
        @Nullable ObjDoubleConsumer<Running> update,
        @Nullable BiConsumer<Running, StopReason> stop,
        @Nullable Consumer<Running> store) {}
