package dev.vicinity.navigation.internal.agent;

import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.ColliderBox;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.agenda.Whereabouts;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** An agent's target, and where that was last known to be. */
final class Goal {
    /** The seconds between two looks for a target that does not stand. */
    private static final double LOOK_EVERY = 1;

    /** A route is found anew once its target has moved by this share of the distance to it, and by at least so many metres. */
    private static final double MOVED_SHARE = 0.1;

    private static final double LEAST_MOVE = 0.1;

    /** The field's value. */
    final Object target;

    /** Its y is not a number if it is on the ground. Null while it is not known. */
    @Nullable
    Vector3d place;

    /** From how far it has reached an entity that it can get no nearer to; 0 for a position. */
    double reach;

    boolean isGone;

    private Whereabouts.@Nullable Sighting sighting;
    private double lookAt = Double.NEGATIVE_INFINITY;

    Goal(Object target) {
        this.target = target;
        place = target instanceof Table table ? AgentFields.place(table) : null;
    }

    /** Looks where an entity that is the target has got to. Returns whether that calls for another route. */
    boolean follow(Agent agent, World world, Whereabouts whereabouts, double now, boolean waits) {
        if (!(target instanceof EntityRef ref)) {
            return false;
        }
        LiveEntity standing = world.get(ref.id());
        if (standing != null) {
            sighting = null;
            lookAt = Double.NEGATIVE_INFINITY;
            Transform at = standing.worldTransform();
            if (!isFarFrom(agent, at.x(), at.y(), at.z())) {
                return false;
            }
            reach = Traveller.REACH + girthOf(standing, world);
            return moveTo(at.position());
        }
        if (sighting == null && now >= lookAt) {
            sighting = whereabouts.lookFor(ref.id());
        }
        if (sighting == null || !(waits || sighting.isReady())) {
            return false;
        }
        Whereabouts.Sighting answer = sighting;
        sighting = null;
        lookAt = now + LOOK_EVERY;
        try {
            Vector3d found = answer.place();
            reach = Math.max(reach, Traveller.REACH);
            return (found == null ? !isGone : isFarFrom(agent, found.x, found.y, found.z)) && moveTo(found);
        } catch (StoreException askedAgainLater) {
            return false;
        }
    }

    private boolean isFarFrom(Agent agent, double x, double y, double z) {
        if (place == null) {
            return true;
        }
        double slack = MOVED_SHARE * (agent.route == null ? 0 : agent.route.lengthFrom(agent.x, agent.z) - reach);
        return place.distance(x, y, z) > Math.max(LEAST_MOVE, slack);
    }

    private boolean moveTo(@Nullable Vector3d found) {
        place = found;
        isGone = found == null;
        return true;
    }

    /** How far an entity's own collider may keep others from it. */
    private static double girthOf(LiveEntity entity, World world) {
        if (!world.components.hasOffered(entity, BodyFields.COLLIDER)) {
            return 0;
        }
        Vector3d size = ColliderBox.of(world.components.require(entity, BodyFields.COLLIDER), null)
                .size()
                .mul(entity.worldTransform().scale());
        return Math.hypot(size.x, size.z) / 2;
    }
}
