package dev.vicinity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.clock.CatchUps;
import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.ScriptType;
import dev.vicinity.option.Side;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A game's own type of component: stored fields with their defaults, and hooks. A hook may call anything but a step or
 * a flush. What it throws is logged, and costs no other hook and no data.
 */
public final class ComponentType {
    private final String name;
    private final Table defaults;
    private final Map<String, BiConsumer<Component, List<Object>>> events = new HashMap<>();
    private int version = 1;
    private @Nullable Side side;
    private @Nullable BiFunction<Table, Integer, Table> migrate;
    private @Nullable Consumer<Component> start;
    private @Nullable ObjDoubleConsumer<Component> update;
    private @Nullable BiConsumer<Component, StopReason> stop;
    private @Nullable Consumer<Component> store;
    private @Nullable Consumer<Component> save;
    private @Nullable Consumer<Component> activate;
    private @Nullable Consumer<Component> deactivate;
    private @Nullable Consumer<Component> becameVisible;
    private @Nullable Consumer<Component> becameInvisible;

    /** A component can hold only the fields that {@code defaults} has. */
    public ComponentType(String name, Table defaults) {
        this.name = requireNonNull(name, "name");
        this.defaults = requireNonNull(defaults, "defaults");
    }

    /** Has its hooks run only in a world of that side, or on both for null. Its fields are stored and migrated on either. */
    public ComponentType side(@Nullable Side only) {
        side = only;
        return this;
    }

    /** Raise it, from 1, when fields that were stored by an earlier release of the game need {@linkplain #onMigrate converting}. */
    public ComponentType version(int number) {
        if (number < 1) {
            throw InputException.expected("a whole number from 1", number).in("version");
        }
        version = number;
        return this;
    }

    /**
     * Is given stored fields of an older version, and that version, and returns them as the present one has them. A field that was
     * never set is not among them. It must do nothing else.
     */
    public ComponentType onMigrate(BiFunction<Table, Integer, Table> hook) {
        migrate = hook;
        return this;
    }

    /** Runs each time its whole group has come to stand, or when it is added to a standing entity. */
    public ComponentType onStart(Consumer<Component> hook) {
        start = hook;
        return this;
    }

    /** Runs in each frame, with the frame's length in seconds. */
    public ComponentType onUpdate(ObjDoubleConsumer<Component> hook) {
        update = hook;
        return this;
    }

    /** Runs before its group is stored and released, and before it is destroyed or removed. */
    public ComponentType onStop(BiConsumer<Component, StopReason> hook) {
        stop = hook;
        return this;
    }

    /** Runs whenever its fields are about to be encoded, to copy local state into them. It must do nothing else. */
    public ComponentType onStore(Consumer<Component> hook) {
        store = hook;
        return this;
    }

    /** Runs on each standing component that a save is about to write. */
    public ComponentType onSave(Consumer<Component> hook) {
        save = hook;
        return this;
    }

    /** Runs when its entity becomes active: just after the start, unless its cell is only loaded then. */
    public ComponentType onActivate(Consumer<Component> hook) {
        activate = hook;
        return this;
    }

    /** Runs when its entity stops being active: at the latest, just before the stop. */
    public ComponentType onDeactivate(Consumer<Component> hook) {
        deactivate = hook;
        return this;
    }

    /** Runs when its entity is no longer culled, before that frame's updates. */
    public ComponentType onBecameVisible(Consumer<Component> hook) {
        becameVisible = hook;
        return this;
    }

    /** Runs when its entity is culled, before that frame's updates. */
    public ComponentType onBecameInvisible(Consumer<Component> hook) {
        becameInvisible = hook;
        return this;
    }

    /** Runs when its {@linkplain Component#wakeIn timer} is due. If its group is away, it runs as in {@link Streaming#edit}. */
    public ComponentType onWake(Consumer<Component> hook) {
        requireNonNull(hook, "hook");
        return on(Timers.WAKE, (self, none) -> hook.accept(self));
    }

    /** Runs when its group returns, just before the start, with the seconds for which it was away. */
    public ComponentType onCatchUp(ObjDoubleConsumer<Component> hook) {
        requireNonNull(hook, "hook");
        return on(CatchUps.CATCH_UP, (self, arguments) -> hook.accept(self, (Double) arguments.get(0)));
    }

    /** Runs when a presenter or a module sends its entity an event of that name, whose arguments are stored values. */
    public ComponentType on(String event, BiConsumer<Component, List<Object>> hook) {
        events.put(requireNonNull(event, "event"), requireNonNull(hook, "hook"));
        return this;
    }

    Table defaults() {
        return defaults;
    }

    ScriptType bind(Kernel kernel) {
        Binder binder = new Binder(kernel, name, side);
        Consumer<Component> onStore = store;
        Map<String, BiConsumer<Running, List<Object>>> boundEvents = new HashMap<>();
        events.forEach((event, hook) -> boundEvents.put(event, binder.withArgument(hook)));
        return new ScriptType(
                name,
                name + ".update",
                binder.plain(start),
                update == null ? null : binder.withSeconds(update),
                stop == null ? null : binder.withArgument(stop),
                onStore == null ? null : running -> onStore.accept(binder.handle(running)),
                binder.plain(save),
                new ScriptType.Presence(
                        binder.plain(activate),
                        binder.plain(deactivate),
                        binder.plain(becameVisible),
                        binder.plain(becameInvisible)),
                new Versions.Version(version, migrate),
                boundEvents);
    }

    /** Makes hooks that take a {@link Running}, and that do nothing on the other side. */
    private record Binder(
            Kernel kernel, String type, @Nullable Side side) {
        @Nullable
        Consumer<Running> plain(@Nullable Consumer<Component> hook) {
            return hook == null
                    ? null
                    : running -> {
                        if (runsHere()) {
                            hook.accept(handle(running));
                        }
                    };
        }

        ObjDoubleConsumer<Running> withSeconds(ObjDoubleConsumer<Component> hook) {
            return (running, seconds) -> {
                if (runsHere()) {
                    hook.accept(handle(running), seconds);
                }
            };
        }

        <T> BiConsumer<Running, T> withArgument(BiConsumer<Component, T> hook) {
            return (running, argument) -> {
                if (runsHere()) {
                    hook.accept(handle(running), argument);
                }
            };
        }

        Component handle(Running running) {
            if (running.handle == null) {
                running.handle = new Component(kernel.handle(running.entity()), type);
            }
            return (Component) running.handle;
        }

        private boolean runsHere() {
            return side == null || side == kernel.configuration.rules().side();
        }
    }
}
