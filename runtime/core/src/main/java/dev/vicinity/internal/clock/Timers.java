package dev.vicinity.internal.clock;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets components' timers, and wakes those that stand. A timer is a time in its entity, so it goes wherever that goes. */
public final class Timers implements EntityListener {
    public static final String WAKE = "wake";

    /** Some 30,000 years, at which a double still tells one millisecond from the next. */
    private static final double LONGEST = 1e12;

    private record Timer(double due, LiveEntity entity, String type) {}

    private static final Comparator<Timer> ORDER = Comparator.comparingDouble(Timer::due)
            .thenComparingLong(timer -> timer.entity.id)
            .thenComparing(Timer::type);

    private final World world;
    private final WorldClock clock;
    private final TreeSet<Timer> standing = new TreeSet<>(ORDER);

    public Timers(World world, WorldClock clock) {
        this.world = world;
        this.clock = clock;
        clock.onJump(this::shift);
    }

    /** Replaces the one timer of a component. Null cancels it. */
    public void set(LiveEntity entity, String type, @Nullable Double seconds) {
        world.components.require(entity, type);
        if (seconds != null) {
            if (Limits.notNegative(seconds, "seconds") > LONGEST) {
                throw InputException.expected("at most " + Values.describe(LONGEST), seconds)
                        .in("seconds");
            }
            Running running = entity.running(type);
            if (running == null || !running.type().events().containsKey(WAKE)) {
                throw new InputException("the component type " + Values.describe(type) + " has no wake hook to run");
            }
            clock.use();
        }
        put(entity, type, seconds == null ? null : clock.after(seconds));
    }

    /** Gives a standing entity these timers in place of all its own. */
    public void replace(LiveEntity entity, @Nullable Table timers) {
        hidden(entity);
        world.components.put(entity, Builtin.TIMERS, timers);
        shown(entity);
    }

    /** Runs the hooks of the standing components that are due, in order of time. */
    public void wakeStanding() {
        while (!standing.isEmpty() && standing.first().due <= clock.reached()) {
            wake(requireNonNull(standing.pollFirst()));
        }
    }

    /** Runs those of a tree that is being edited, up to a time. */
    public void wakeDormant(LiveEntity top, double until) {
        top.builtTree()
                .flatMap(Timers::of)
                .filter(timer -> timer.due <= until)
                .sorted(ORDER)
                .forEach(this::wake);
    }

    /** The seconds until an entity's first timer is due; infinite if it has none. */
    public double secondsLeft(LiveEntity entity) {
        return Math.max(0, Stamps.firstTimer(entity.components()) - clock.now());
    }

    /** When the first timer of a tree is due whose component can run; infinite if there is none. */
    public static double firstThatCanRun(LiveEntity top) {
        return top.builtTree()
                .flatMap(Timers::of)
                .filter(timer -> timer.entity.running(timer.type) != null)
                .mapToDouble(Timer::due)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    @Override
    public void shown(LiveEntity entity) {
        if (entity.fields(Builtin.TIMERS) != null) {
            clock.use();
            of(entity).forEach(standing::add);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!standing.isEmpty() && entity.fields(Builtin.TIMERS) != null) {
            of(entity).forEach(standing::remove);
        }
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        if (!entity.isDormant()) {
            shown(entity);
        }
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        if (entity.fields(Builtin.TIMERS) != null) {
            put(entity, type, null);
        }
    }

    private static Stream<Timer> of(LiveEntity entity) {
        Table timers = Stamps.in(entity, Builtin.TIMERS);
        return timers.names().stream()
                .flatMap(type -> timers.get(type) instanceof Double due
                        ? Stream.of(new Timer(due, entity, type))
                        : Stream.empty());
    }

    /** A timer whose type is not defined yet is kept for when it is. One whose component a patch took is dropped. */
    private void wake(Timer timer) {
        LiveEntity entity = timer.entity;
        Running running = entity.running(timer.type);
        boolean isStillSet = !entity.isGone()
                && Double.valueOf(timer.due)
                        .equals(Stamps.in(entity, Builtin.TIMERS).get(timer.type));
        if (isStillSet && (running != null || entity.fields(timer.type) == null)) {
            put(entity, timer.type, null);
            if (running != null) {
                world.hooks.sendEvenIfDormant(running, WAKE, List.of());
            }
        }
    }

    private void put(LiveEntity entity, String type, @Nullable Double due) {
        if (Stamps.in(entity, Builtin.TIMERS).get(type) instanceof Double before) {
            standing.remove(new Timer(before, entity, type));
        }
        Stamps.put(world, entity, Builtin.TIMERS, type, due);
        if (due != null && !entity.isDormant()) {
            standing.add(new Timer(due, entity, type));
        }
    }

    private void shift(double seconds) {
        if (clock.isInUse()) {
            standing.clear();
            for (LiveEntity entity : world.all()) {
                Table timers = entity.fields(Builtin.TIMERS);
                if (timers != null) {
                    world.components.put(entity, Builtin.TIMERS, Stamps.shifted(timers, seconds));
                    shown(entity);
                }
            }
        }
    }
}
