package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.record.Table;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs script components. A hook may change anything, so each call works from a list made beforehand, and whoever
 * calls checks afterwards what is still true.
 */
public final class Hooks {
    /** A stop hook may start further components, whose own stop hooks may do the same. */
    public static final int MOST_ROUNDS_OF_STOPPING = 16;

    /** Is told of stops before they run. It may run the game's code, as a stop hook does. */
    public interface StopWatcher {
        /** Those of a tree's entities that pass a test are about to go, unless a hook keeps them. They may have no scripts. */
        void beforeTreeStops(LiveEntity top, Predicate<LiveEntity> which, StopReason reason);

        void beforeStop(Running component, StopReason reason);
    }

    private final List<StopWatcher> watchers = new ArrayList<>(0);
    private final Callbacks callbacks;
    private final Types types;
    private final Components stored;
    private final UpdateList updating = new UpdateList();
    private Consumer<Running> beforeFirstStart = component -> {};

    /** Components whose entities have changed their presence since their hooks were told. */
    private final Deque<Running> untold = new ArrayDeque<>();

    /** Components that were moved to another tree before their turn to start had come. */
    private final Deque<Running> movedUnstarted = new ArrayDeque<>();

    /** The component whose hook is the innermost that runs, unless that is an update. */
    private @Nullable Running current;

    /** The place of the component whose update runs. Storing a reference for each would cost more than many an update. */
    private int inUpdate = Running.UNLISTED;

    private boolean muted;

    Hooks(Callbacks callbacks, Types types, Components stored) {
        this.stored = stored;
        this.callbacks = callbacks;
        this.types = types;
    }

    /** The work may run the game's code. */
    public void beforeFirstStart(Consumer<Running> work) {
        beforeFirstStart = work;
    }

    /** No hook runs from now on. */
    public void mute() {
        muted = true;
    }

    public void watchStops(StopWatcher watcher) {
        watchers.add(watcher);
    }

    public void start(LiveEntity top) {
        start(inTree(top));
        while (!movedUnstarted.isEmpty()) {
            Running moved = movedUnstarted.remove();
            if (moved.fresh) {
                start(List.of(moved));
            }
        }
    }

    /** Brings the stored fields in a tree that does not start up to their types' versions. */
    public void migrate(LiveEntity top) {
        inTree(top).forEach(this::migrate);
    }

    /** Whether the game's code that runs now is a hook of an entity that has this owner. */
    public boolean isRunningFor(LiveEntity.@Nullable Owner owner) {
        Running innermost = current != null || inUpdate == Running.UNLISTED ? current : updating.at(inUpdate);
        return innermost != null && innermost.entity().owner == owner;
    }

    /** Starts those that stand and are not started. */
    public void start(List<Running> components) {
        // All come first, since a start hook may read the others' fields.
        for (int i = 0; i < components.size(); i++) {
            migrate(components.get(i));
        }
        for (int i = 0; i < components.size(); i++) {
            Running each = components.get(i);
            if (!each.started && !each.removed && !each.entity().dormant) {
                boolean isFirst = each.fresh;
                each.started = true;
                each.fresh = false;
                listForUpdates(each);
                if (isFirst) {
                    beforeFirstStart.accept(each);
                }
                if (each.started) {
                    run(each.type().start(), each, ".start");
                }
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
        int places = updating.beginWalk();
        try {
            for (int place = 0; place < places; place++) {
                Running each = updating.at(place);
                // The list follows each entity's presence, but for the changes that are yet to be told.
                if (each != null
                        && each.isListed()
                        && (untold.isEmpty() || each.entity().isAwake())) {
                    inUpdate = place;
                    callbacks.run(
                            each.type().updateName(), requireNonNull(each.type().update()), each, dt);
                }
            }
        } finally {
            inUpdate = Running.UNLISTED;
            updating.endWalk();
        }
    }

    /** Stops all that runs in a tree. Returns what it stopped, to be started again if it stays after all. */
    public List<Running> stop(LiveEntity top, StopReason reason) {
        return stop(top, entity -> true, reason);
    }

    public List<Running> stop(LiveEntity top, Predicate<LiveEntity> which, StopReason reason) {
        for (int i = 0; i < watchers.size(); i++) {
            watchers.get(i).beforeTreeStops(top, which, reason);
        }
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

    /** It counts as started through its {@code deactivate}, so that if that ends it, the one stop comes from there. */
    void stop(Running component, StopReason reason) {
        for (int i = 0; i < watchers.size() && component.started; i++) {
            watchers.get(i).beforeStop(component, reason);
        }
        if (component.started && component.toldActive) {
            component.stopping = true;
            component.toldActive = false;
            run(component.type().presence().deactivate(), component, ".deactivate");
            component.stopping = false;
        }
        if (component.started) {
            component.started = false;
            updating.remove(component);
            BiConsumer<Running, StopReason> stop = component.type().stop();
            run(stop == null ? null : self -> stop.accept(self, reason), component, ".stop");
        }
    }

    /** Tells the started components of some entities that they are about to be saved. */
    public void save(Stream<LiveEntity> entities) {
        for (Running each :
                entities.flatMap(entity -> Arrays.stream(entity.running)).toList()) {
            if (each.started) {
                run(each.type().save(), each, ".save");
            }
        }
    }

    /** Has those of an entity's started components hear of an event that have a hook for it. The arguments are stored values. */
    public void send(LiveEntity entity, String event, List<Object> arguments) {
        for (Running each : entity.running) {
            send(each, event, arguments);
        }
    }

    /** The same for one component. */
    public void send(Running component, String event, List<Object> arguments) {
        if (component.started) {
            sendEvenIfDormant(component, event, arguments);
        }
    }

    /** The same for what happens to an entity that is away, which is only there to be edited. */
    public void sendEvenIfDormant(Running component, String event, List<Object> arguments) {
        BiConsumer<Running, List<Object>> hook = component.type().events().get(event);
        if (hook != null && !component.removed) {
            run(self -> hook.accept(self, arguments), component, "." + event);
        }
    }

    /** Whether any of an entity's components has a hook for an event. */
    public static boolean hears(LiveEntity entity, String event) {
        for (Running each : entity.running) {
            if (each.type().events().containsKey(event)) {
                return true;
            }
        }
        return false;
    }

    public static boolean anyOn(LiveEntity entity) {
        return entity.running.length > 0;
    }

    /** Whether any of an entity's components has a {@code save} hook. */
    public static boolean hearsOfSaves(LiveEntity entity) {
        return Arrays.stream(entity.running).anyMatch(each -> each.type().save() != null);
    }

    /** A copy of an entity's started components. */
    public static List<Running> startedOn(LiveEntity entity) {
        return Arrays.stream(entity.running).filter(each -> each.started).toList();
    }

    /** Has an entity's components write their local state to their fields. */
    public void store(LiveEntity entity) {
        for (Running each : entity.running) {
            run(each.type().store(), each, ".store");
        }
    }

    /** Gives each script component of an entity that has just come its {@link Running}. */
    void attach(LiveEntity entity) {
        Table components = entity.isPlain() ? Table.EMPTY : entity.components();
        for (int i = 0; i < components.size(); i++) {
            attach(entity, (String) components.keyAt(i));
        }
    }

    /** Null for a type that runs nothing. */
    @Nullable
    Running attach(LiveEntity entity, String typeName) {
        ScriptType type = types.script(typeName);
        if (type == null) {
            return null;
        }
        Running attached = new Running(entity, type);
        entity.running = Arrays.copyOf(entity.running, entity.running.length + 1);
        entity.running[entity.running.length - 1] = attached;
        return attached;
    }

    /** Ends a component with no hook. */
    void discard(Running component) {
        end(component);
        LiveEntity entity = component.entity();
        entity.running =
                Arrays.stream(entity.running).filter(each -> each != component).toArray(Running[]::new);
    }

    void discardAll(LiveEntity entity) {
        for (Running each : entity.running) {
            end(each);
        }
        entity.running = LiveEntity.NOTHING_RUNNING;
    }

    /** Whoever was about to start the tree that these have left will not find them there. */
    void noteMoved(LiveEntity top) {
        for (Running each : inTree(top)) {
            if (each.fresh && !each.entity().dormant) {
                movedUnstarted.add(each);
            }
        }
    }

    void notePresence(LiveEntity entity) {
        Collections.addAll(untold, entity.running);
    }

    /** If that fails, the component keeps its fields as they are stored, and does not run. */
    private void migrate(Running component) {
        LiveEntity entity = component.entity();
        String type = component.type().name();
        if (component.started || component.removed || stored.isCurrent(entity, type)) {
            return;
        }
        callbacks.run(type + ".migrate", () -> stored.migrate(entity, type));
        if (!component.removed && !stored.isCurrent(entity, type)) {
            discard(component);
        }
    }

    private void end(Running component) {
        component.removed = true;
        component.started = false;
        updating.remove(component);
        if (component.slots != null) {
            component.entity().fold(component);
            component.slots.close();
            component.slots = null;
        }
    }

    private void tell(Running component) {
        ScriptType.Presence hooks = component.type().presence();
        boolean active =
                component.started && !component.stopping && component.entity().isActive();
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
            updating.remove(component);
        } else if (component.type().update() != null && !muted) {
            updating.add(component);
        }
    }

    private void run(@Nullable Consumer<Running> hook, Running component, String suffix) {
        if (hook != null && !muted) {
            Running outer = current;
            current = component;
            try {
                callbacks.run(component.type().name() + suffix, () -> hook.accept(component));
            } finally {
                current = outer;
            }
        }
    }

    /** How many scripted components a tree has. */
    public static int countIn(LiveEntity top) {
        int count = 0;
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top)) {
            count += each.running.length;
        }
        return count;
    }

    private static List<Running> inTree(LiveEntity top) {
        List<Running> found = null;
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top)) {
            if (each.running.length > 0) {
                found = found == null ? new ArrayList<>() : found;
                Collections.addAll(found, each.running);
            }
        }
        return found == null ? List.of() : found;
    }
}
