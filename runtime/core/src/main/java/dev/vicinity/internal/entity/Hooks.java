package dev.vicinity.internal.entity;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs script components. A hook may change anything, so each call works from a list made beforehand, and whoever
 * calls checks afterwards what is still true.
 */
public final class Hooks {
    /** A stop hook may start further components, whose own stop hooks may do the same. */
    private static final int MOST_ROUNDS_OF_STOPPING = 16;

    private final Callbacks callbacks;
    private final Types types;
    private final Set<Running> updating = new LinkedHashSet<>();

    Hooks(Callbacks callbacks, Types types) {
        this.callbacks = callbacks;
        this.types = types;
    }

    public void start(LiveEntity top) {
        start(inTree(top));
    }

    /** Starts those that stand and are not started. */
    public void start(List<Running> components) {
        for (int i = 0; i < components.size(); i++) {
            Running each = components.get(i);
            if (!each.started && !each.removed && !each.entity().dormant) {
                each.started = true;
                if (each.type().update() != null) {
                    updating.add(each);
                }
                run(each.type().start(), each, ".start");
            }
        }
    }

    public void update(double dt) {
        if (updating.isEmpty()) {
            return;
        }
        for (Running each : updating.toArray(Running[]::new)) {
            ObjDoubleConsumer<Running> update = each.type().update();
            if (each.started && update != null) {
                callbacks.run(each.type().name() + ".update", () -> update.accept(each, dt));
            }
        }
    }

    /** Stops all that runs in a tree. Returns what it stopped, to be started again if it stays after all. */
    public List<Running> stop(LiveEntity top, StopReason reason) {
        return stop(top, entity -> true, reason);
    }

    public List<Running> stop(LiveEntity top, Predicate<LiveEntity> which, StopReason reason) {
        List<Running> all = inTree(top);
        if (all.isEmpty()) {
            return all;
        }
        List<Running> stopped = new ArrayList<>();
        for (int round = 0; round < MOST_ROUNDS_OF_STOPPING; round++) {
            int before = stopped.size();
            for (Running each : round == 0 ? all : inTree(top)) {
                if (each.started && which.test(each.entity()) && each.entity().anyAbove(above -> above == top)) {
                    stopped.add(each);
                    stop(each, reason);
                }
            }
            if (stopped.size() == before) {
                break;
            }
        }
        return stopped;
    }

    void stop(Running component, StopReason reason) {
        BiConsumer<Running, StopReason> stop = component.type().stop();
        boolean wasStarted = component.started;
        component.started = false;
        updating.remove(component);
        if (wasStarted && stop != null) {
            callbacks.run(component.type().name() + ".stop", () -> stop.accept(component, reason));
        }
    }

    /** Tells the started components of some trees that they are about to be saved. */
    public void save(List<LiveEntity> tops) {
        for (Running each : tops.stream().flatMap(top -> inTree(top).stream()).toList()) {
            if (each.started) {
                run(each.type().save(), each, ".save");
            }
        }
    }

    /** Has an entity's components write their local state to their fields. */
    void store(LiveEntity entity) {
        for (Running each : entity.running) {
            run(each.type().store(), each, ".store");
        }
    }

    /** Gives each script component of an entity its {@link Running}, if it has none. */
    void attach(LiveEntity entity) {
        Table components = entity.isPlain() ? Table.EMPTY : entity.components();
        for (int i = 0; i < components.size(); i++) {
            ScriptType type = types.script((String) components.keyAt(i));
            if (type != null && entity.running(type.name()) == null) {
                entity.running = Arrays.copyOf(entity.running, entity.running.length + 1);
                entity.running[entity.running.length - 1] = new Running(entity, type);
            }
        }
    }

    /** Ends a component with no hook. */
    void discard(Running component) {
        component.removed = true;
        component.started = false;
        updating.remove(component);
        LiveEntity entity = component.entity();
        entity.running =
                Arrays.stream(entity.running).filter(each -> each != component).toArray(Running[]::new);
    }

    private void run(@Nullable Consumer<Running> hook, Running component, String suffix) {
        if (hook != null) {
            callbacks.run(component.type().name() + suffix, () -> hook.accept(component));
        }
    }

    private static List<Running> inTree(LiveEntity top) {
        List<Running> found = null;
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.running.length > 0) {
                found = found == null ? new ArrayList<>() : found;
                Collections.addAll(found, each.running);
            }
        }
        return found == null ? List.of() : found;
    }
}
