package dev.vicinity.internal.entity;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.record.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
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

    /** A copy of that set, made when it has changed. */
    private Running @Nullable [] toUpdate;

    /** Components whose entities have changed their presence since their hooks were told. */
    private final Deque<Running> untold = new ArrayDeque<>();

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
                listForUpdates(each);
                run(each.type().start(), each, ".start");
                tell(each);
            }
        }
    }

    /** Runs the hooks that changes of presence have called for. */
    public void catchUp() {
        while (!untold.isEmpty()) {
            tell(untold.remove());
        }
    }

    public void update(double dt) {
        catchUp();
        if (toUpdate == null) {
            toUpdate = updating.toArray(Running[]::new);
        }
        for (Running each : toUpdate) {
            ObjDoubleConsumer<Running> update = each.type().update();
            if (each.started && update != null && each.entity().isAwake()) {
                callbacks.run(each.type().updateName(), update, each, dt);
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
        stopUpdating(component);
        tell(component);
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
        stopUpdating(component);
        LiveEntity entity = component.entity();
        entity.running =
                Arrays.stream(entity.running).filter(each -> each != component).toArray(Running[]::new);
    }

    void notePresence(LiveEntity entity) {
        Collections.addAll(untold, entity.running);
    }

    private void tell(Running component) {
        ScriptType.Presence hooks = component.type().presence();
        boolean active = component.started && component.entity().isActive();
        listForUpdates(component);
        if (active != component.toldActive) {
            component.toldActive = active;
            run(active ? hooks.activate() : hooks.deactivate(), component, active ? ".activate" : ".deactivate");
        }
        boolean culled = component.entity().isCulled();
        if (component.started && culled != component.toldCulled) {
            component.toldCulled = culled;
            run(
                    culled ? hooks.becameInvisible() : hooks.becameVisible(),
                    component,
                    culled ? ".becameInvisible" : ".becameVisible");
        }
    }

    private void listForUpdates(Running component) {
        if (!component.started || !component.entity().isAwake()) {
            stopUpdating(component);
        } else if (component.type().update() != null && updating.add(component)) {
            toUpdate = null;
        }
    }

    private void stopUpdating(Running component) {
        if (updating.remove(component)) {
            toUpdate = null;
        }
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
