package dev.vicinity.ground.internal.trigger;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.entity.Hooks;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.record.EntityRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which scripts have heard that which body is in their trigger. A script hears {@code left} only after {@code entered}, and always
 * before it stops. Any hook may change anything, so each record is changed before its hook runs.
 */
final class Visits implements Hooks.StopWatcher {
    static final String ENTERED = "entered";
    static final String LEFT = "left";

    enum Reason {
        MOVED,
        RELEASED,
        DESTROYED;

        static Reason of(StopReason reason) {
            return reason == StopReason.RELEASED ? RELEASED : DESTROYED;
        }
    }

    record Pair(LiveEntity trigger, LiveEntity body) {}

    private static final class Visit {
        final List<Running> told = new ArrayList<>(1);

        /** Set once it is over, though some scripts may have yet to hear. */
        @Nullable
        Reason end;
    }

    private final Hooks hooks;
    private final Consumer<Pair> checkAgain;
    private final Map<Pair, Visit> visits = new HashMap<>();

    /** Under the trigger's entity, and under the body's. */
    private final Map<LiveEntity, Set<Pair>> byEntity = new HashMap<>();

    private final Deque<Pair> ended = new ArrayDeque<>();
    private boolean isInAHook;

    /** {@code checkAgain} is given the pairs that were parted for a stop, which a hook may yet call off. */
    Visits(Hooks hooks, Consumer<Pair> checkAgain) {
        this.hooks = hooks;
        this.checkAgain = checkAgain;
    }

    boolean has(Pair pair) {
        return visits.containsKey(pair);
    }

    /** A copy. */
    List<Pair> of(LiveEntity entity) {
        Set<Pair> pairs = visits.isEmpty() ? null : byEntity.get(entity);
        return pairs == null ? List.of() : List.copyOf(pairs);
    }

    /** Tells those of the trigger's scripts that have not heard. */
    void begin(Pair pair) {
        Visit visit = visits.computeIfAbsent(pair, unused -> new Visit());
        for (LiveEntity each : List.of(pair.trigger, pair.body)) {
            byEntity.computeIfAbsent(each, unused -> new LinkedHashSet<>(2)).add(pair);
        }
        for (Running script : Hooks.startedOn(pair.trigger)) {
            if (visit.end == null && !visit.told.contains(script)) {
                visit.told.add(script);
                send(script, ENTERED, List.of(new EntityRef(pair.body.id)));
            }
        }
        tellEnds();
    }

    /** It runs no hook. The first reason holds. */
    void end(Pair pair, Reason reason) {
        Visit visit = visits.get(pair);
        if (visit != null && visit.end == null) {
            visit.end = reason;
            ended.add(pair);
        }
    }

    /** What one of these hooks brings about waits until it has returned. */
    void tellEnds() {
        while (!isInAHook && !ended.isEmpty()) {
            Pair pair = ended.remove();
            Visit visit = requireNonNull(visits.get(pair));
            while (!visit.told.isEmpty()) {
                sendLeft(visit.told.remove(0), pair, requireNonNull(visit.end));
            }
            visits.remove(pair);
            for (LiveEntity each : List.of(pair.trigger, pair.body)) {
                byEntity.computeIfPresent(
                        each, (unused, pairs) -> pairs.remove(pair) && pairs.isEmpty() ? null : pairs);
            }
        }
    }

    @Override
    public void beforeTreeStops(LiveEntity top, Predicate<LiveEntity> which, StopReason reason) {
        for (LiveEntity each = top; each != null && !visits.isEmpty(); each = each.nextBuilt(top)) {
            for (Pair pair : which.test(each) ? of(each) : List.<Pair>of()) {
                end(pair, Reason.of(reason));
                checkAgain.accept(pair);
            }
        }
        tellEnds();
    }

    @Override
    public void beforeStop(Running script, StopReason reason) {
        for (Pair pair : of(script.entity())) {
            Visit visit = visits.get(pair);
            if (visit != null && visit.told.remove(script)) {
                checkAgain.accept(pair);
                sendLeft(script, pair, Objects.requireNonNullElse(visit.end, Reason.of(reason)));
            }
        }
    }

    private void sendLeft(Running script, Pair pair, Reason reason) {
        send(script, LEFT, List.of(new EntityRef(pair.body.id), reason.name().toLowerCase(Locale.ROOT)));
    }

    private void send(Running script, String event, List<Object> arguments) {
        boolean wasInAHook = isInAHook;
        isInAHook = true;
        try {
            hooks.send(script, event, arguments);
        } finally {
            isInAHook = wasInAHook;
        }
    }
}
