package dev.vicinity.internal.stream.agenda;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Does what is due to a group whose entities exist only for that, as in an edit. */
final class Errands {
    /** A timer whose type is not defined is looked at again after so many seconds, or after as long as it is overdue. */
    private static final double LEAST_WAIT_FOR_A_TYPE = 1;

    /** If the group then still seems due by {@code upTo}, it has got no further, and is next looked at {@code againAt}. */
    record Pause(double upTo, double againAt) {}

    private final World world;
    private final WorldClock clock;
    private final Timers timers;
    private final Journeys journeys;

    Errands(World world, WorldClock clock, Timers timers, Journeys journeys) {
        this.world = world;
        this.clock = clock;
        this.timers = timers;
        this.journeys = journeys;
    }

    /**
     * Runs the timers and the arrival that are due by the time of a hint.
     *
     * @param target where the entity is that the root is going to; null if there is none
     */
    Pause run(LiveEntity root, DueGroups.Due due, @Nullable Vector3d target, Torus torus) {
        double until = due.hint.time();
        timers.wakeDormant(root, until);
        Journey journey = due.plan.journey();
        // A wake may have sent it elsewhere.
        Journey rest = root.isGone() ? null : journeys.of(root.transform(), root.components(), torus);
        if (journey != null
                && journey.arrival() <= until
                && rest != null
                && rest.arrival() <= clock.after(0)
                && Objects.equals(due.plan.target(), journeys.targetOf(root.components()))) {
            endJourney(root, due, target, torus);
            return new Pause(
                    Math.max(until, Math.min(clock.reached(), Math.nextDown(Timers.firstThatCanRun(root)))),
                    clock.after(0));
        }
        double retry = clock.after(Math.max(LEAST_WAIT_FOR_A_TYPE, clock.now() - due.plan.due()));
        double next = Math.min(Timers.firstThatCanRun(root), rest == null ? retry : rest.arrival());
        return new Pause(until, Math.max(clock.after(0), Math.min(retry, next)));
    }

    private void endJourney(LiveEntity root, DueGroups.Due due, @Nullable Vector3d place, Torus torus) {
        EntityRef target = due.plan.target();
        Traveller traits = requireNonNull(world.types.travellerIn(root.components()));
        Table fields = world.components.require(root, traits.type());
        if (target != null && place == null) {
            world.components.put(root, traits.type(), traits.lost(fields));
        } else if (target != null && place != null && across(root.transform(), place, torus) > Traveller.REACH) {
            // In a ring, those that each went to where the next was would change places for ever. Half steps close it.
            boolean mayBeARing = requireNonNull(due.sighting).isFollowing();
            journeys.aim(root, target, mayBeARing ? halfway(root.transform(), place, torus) : place);
        } else {
            world.components.put(root, traits.type(), traits.arrived(fields));
            root.components().names().stream()
                    .map(root::running)
                    .filter(Objects::nonNull)
                    .toList()
                    .forEach(component -> world.hooks.sendEvenIfDormant(component, Traveller.ARRIVED, List.of()));
        }
    }

    /** The aim at which each of two stops as far short of the middle as leaves the usual gap between them. */
    private static Vector3d halfway(Transform from, Vector3d to, Torus torus) {
        return new Vector3d(to)
                .add(torus.shiftX(to.x, from.x()), 0, torus.shiftZ(to.z, from.z()))
                .lerp(from.position(), 0.5 - Traveller.STOP_SHORT / 2 / across(from, to, torus));
    }

    private static double across(Transform from, Vector3d to, Torus torus) {
        return Math.hypot(
                to.x + torus.shiftX(to.x, from.x()) - from.x(), to.z + torus.shiftZ(to.z, from.z()) - from.z());
    }
}
