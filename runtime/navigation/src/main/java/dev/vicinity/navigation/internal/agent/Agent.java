package dev.vicinity.navigation.internal.agent;

import dev.vicinity.ground.internal.body.Steering;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.navigation.internal.search.Spot;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * A standing entity with a {@code NavAgent}. It walks as a point on the mesh, which its entity then follows. All but its target and
 * its state is worked out afresh when it lands.
 */
final class Agent {
    /** Why one with a target is getting no nearer. */
    enum Delay {
        NO_SPEED(false, "its speed is 0"),
        TARGET_AWAY(false, "its target is being looked up in the store"),
        MESH_COMING(false, "the navigation mesh there is not ready, and the way ahead is not clear"),
        IN_LINE(false, "other agents' ways are being found first"),
        TILES_END(false, "no way to its target lies within the loaded tiles"),
        HINDERED(false, "something is in its way"),
        TARGET_GONE(true, "its target exists no more"),
        NO_WAY(true, "no way leads to its target from where it is"),
        WALLED_IN(true, "something that will not move is in its way");

        final boolean blocks;
        final String cause;

        Delay(boolean blocks, String cause) {
            this.blocks = blocks;
            this.cause = cause;
        }
    }

    final LiveEntity entity;

    /** Where its feet are, on the same repeat of the map as its entity. */
    double x;

    double y;
    double z;

    /** Where it was on the mesh when its stretch began; null while it is off that. */
    @Nullable
    Spot spot;

    /** Its velocity as the others see it. */
    double alongX;

    double alongZ;

    double speed;

    /** Null while it has no target. */
    @Nullable
    Goal goal;

    /** Null while it has nowhere to walk. */
    @Nullable
    Route route;

    final Stretch stretch = new Stretch();
    final Manners manners = new Manners();
    final EntityLink link;

    @Nullable
    Delay delay;

    /** What its field {@code state} holds. */
    @Nullable
    Object shownState;

    /** Whether its route was found for an earlier target or place. */
    boolean hasOldRoute;

    /** The engine time before which it does not walk. */
    double since;

    /** Whether it has reached its target, and its scripts have yet to hear of that. */
    boolean hasArrived;

    /** Where the last route ended that it walked to its end; null once it has been sent or put elsewhere. */
    @Nullable
    Vector3d restsAt;

    /** Whether its route must be found anew, and whether it is in line for that. */
    boolean needsRoute;

    boolean isInLine;

    /** The mesh's revision when it last looked for a route, the time from which it may do so again, and how often in vain. */
    long plannedFor;

    double replanAt;
    int failures;

    /** For how many metres it may have come in a straight line through whatever was there. */
    double unguided;

    /** Whether it is going through an obstacle where the tiles end, and for how many more metres at least. */
    boolean isCrossing;

    double crossesFor;

    /** Whether no step has ended since it was given its target, and whether any has since it came to stand. */
    boolean isSettingOut;

    boolean hasStood;

    /** Whether it has arrived while it was away, and has yet to be put on the mesh. */
    boolean needsFloor;

    /** Whether each step looks at it. */
    boolean isBusy;

    boolean isGone;

    /** Its place in the {@link Crowd}. */
    long square;

    @Nullable
    Agent nextInSquare;

    Agent(LiveEntity entity, World world, Steering steering) {
        this.entity = entity;
        link = new EntityLink(this, world, steering);
    }

    boolean isWalking() {
        return route != null && speed > 0;
    }

    void stop(@Nullable Delay why) {
        route = null;
        delay = why;
        alongX = 0;
        alongZ = 0;
        stretch.end();
        manners.reset();
    }

    String state() {
        if (goal == null) {
            return AgentFields.IDLE;
        }
        return delay == null ? AgentFields.WALKING : delay.blocks ? AgentFields.BLOCKED : AgentFields.WAITING;
    }
}
