package dev.vicinity.navigation.internal.agent;

import dev.vicinity.ground.internal.body.Steering;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.geometry.ColliderBox;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;

/** Keeps an agent and its entity in one place. A {@code Character} is steered there by physics, and any other entity is put there. */
final class EntityLink {
    /** How far a body may lag, in metres and as a share of a frame's way, before the agent goes back to where that is. */
    private static final double LEASH = 0.3;

    private static final double LEASH_SHARE = 0.25;

    /** A body that lags makes up for it with this share of the agent's speed. */
    private static final double HURRY = 0.5;

    /** A body is put in its place after a frame that is longer than this, or whose way is so many metres longer than straight. */
    private static final double LONGEST_STEERED = 2;

    private static final double BEND = 0.05;

    /** A move by the game of more metres than this is a jump to another place. */
    private static final double JUMP = 1.5;

    /** In radians a second. */
    private static final double TURNING = 10;

    private final Agent agent;
    private final LiveEntity entity;
    private final World world;
    private final Steering steering;

    private boolean isCharacter;
    private boolean isSteered;

    /** Whether physics has yet to take the body where it was last steered to. */
    private boolean isBehind;

    /** Whether something else has moved the entity since it was last read. */
    private boolean isMoved;

    /** How far the entity is above the agent's feet. */
    private double lift;

    /** The direction in which it faces. */
    private double faceX;

    private double faceZ = 1;

    /** Where the agent was at the last write, how far it has walked since, and how far it went before that write. */
    private double lastX;

    private double lastY;
    private double lastZ;
    private double walked;
    private double lastMove;

    EntityLink(Agent agent, World world, Steering steering) {
        this.agent = agent;
        this.entity = agent.entity;
        this.world = world;
        this.steering = steering;
    }

    boolean isSteered() {
        return isSteered;
    }

    void walked(double metres) {
        walked += metres;
    }

    void noteMoved() {
        isMoved = true;
    }

    void notePhysicsRan() {
        isBehind = false;
    }

    /** Takes up whether it has a {@code Character}, and how high its {@code Collider} holds it. */
    void readComponents() {
        isCharacter = world.components.hasOffered(entity, BodyFields.CHARACTER);
        Table collider =
                world.components.hasOffered(entity, BodyFields.COLLIDER) ? entity.fields(BodyFields.COLLIDER) : null;
        lift = collider == null || ColliderBox.followsModel(collider)
                ? 0
                : Math.max(
                        0,
                        -ColliderBox.of(collider, null).min().y()
                                * entity.worldTransform().sy());
        isMoved = true;
    }

    /** Takes the agent to where the game or physics has put its entity. Returns by how many metres. */
    double read() {
        if (!isMoved) {
            return 0;
        }
        isMoved = false;
        Transform at = entity.worldTransform();
        faceAs(at);
        double above = isCharacter ? steering.heightAboveSole(entity) : Double.NaN;
        lift = Double.isNaN(above) ? lift : above;
        double across = Flat.length(at.x() - agent.x, at.z() - agent.z);
        double rise = Math.abs(at.y() - lift - agent.y);
        if (isSteered
                && across < JUMP + lastMove
                && (rise < JUMP || !isGrounded())
                && (across <= LEASH + LEASH_SHARE * lastMove || !steering.isFree(entity))) {
            return 0;
        }
        if (across < 1e-9 && rise < 1e-9) {
            return 0;
        }
        agent.manners.gained -= isSteered ? across : 0;
        agent.x = at.x();
        agent.y = at.y() - lift;
        agent.z = at.z();
        agent.stretch.end();
        remember();
        return Math.max(across, rise);
    }

    static boolean isJump(double metres) {
        return metres > JUMP;
    }

    /** Takes the entity to where the agent has got in a frame of so many seconds. */
    void write(double seconds) {
        double move = Flat.length(agent.x - lastX, agent.z - lastZ);
        // A body finds its own height.
        if (move == 0
                && (agent.y == lastY || (Math.abs(agent.y - lastY) < JUMP && isCharacter && steering.isFree(entity)))) {
            if (seconds > 0) {
                letGo();
            }
            walked = 0;
            return;
        }
        boolean turns = walked > 0 && turn(seconds);
        if (isCharacter
                && seconds > 0
                && seconds <= LONGEST_STEERED
                && walked < move + BEND
                && move < walked + JUMP
                && steering.isFree(entity)) {
            steer(move, seconds, turns);
        } else {
            letGo();
            put(agent.x, agent.y + lift, agent.z, turns);
        }
        lastMove = move;
        remember();
    }

    /** For an entity that is about to be stored, before physics has had its turn. */
    void catchUp() {
        if (isBehind) {
            letGo();
            put(agent.x, agent.y + lift, agent.z, false);
        }
    }

    void letGo() {
        if (isSteered) {
            steering.letGo(entity);
            isSteered = false;
            isBehind = false;
            isMoved = true;
        }
    }

    private void steer(double move, double seconds, boolean turns) {
        Transform at = entity.worldTransform();
        double gap = Flat.length(agent.x - at.x(), agent.z - at.z());
        double pace = gap == 0 ? 0 : Math.min(gap, move + HURRY * agent.speed * seconds) / gap / seconds;
        steering.steer(entity, pace * (agent.x - at.x()), pace * (agent.z - at.z()));
        isSteered = true;
        isBehind = true;
        // A body that does not move at all is never heard of.
        isMoved = true;
        if (turns) {
            put(at.x(), at.y(), at.z(), true);
        }
    }

    private void put(double x, double y, double z, boolean turns) {
        Transform own = entity.transform();
        LiveEntity parent = entity.parent();
        Transform at = parent == null ? own : entity.worldTransform();
        Transform placed;
        if (turns) {
            // The quaternion of a turn about y, from the direction that it gives +Z.
            double w = Math.sqrt(Math.max(0, 1 + faceZ) / 2);
            double up = w < 1e-6 ? 1 : faceX / (2 * w);
            double length = Flat.length(w, up);
            placed = new Transform(x, y, z, 0, up / length, 0, w / length, at.sx(), at.sy(), at.sz());
        } else {
            placed = new Transform(x, y, z, at.qx(), at.qy(), at.qz(), at.qw(), at.sx(), at.sy(), at.sz());
        }
        try {
            if (parent != null) {
                Transform local = parent.placement().localOf(placed);
                placed = (turns ? own.withRotation(local.rotation()) : own)
                        .withPosition(local.x(), local.y(), local.z());
            }
            world.setTransform(entity, placed);
        } catch (InputException atTheEndOfTheWorld) {
            isMoved = true;
        }
    }

    /** Turns it towards its way. Returns false if it faces there already. */
    private boolean turn(double seconds) {
        double wayX = agent.stretch.wayX;
        double wayZ = agent.stretch.wayZ;
        double cosine = faceX * wayX + faceZ * wayZ;
        if (cosine > 1 - 1e-9) {
            return false;
        }
        // For a small angle, its tangent stands for it.
        double most = TURNING * seconds;
        double sine = faceZ * wayX - faceX * wayZ;
        if (most >= 1 || agent.route == null || (cosine > 0 && Math.abs(sine) <= most * cosine)) {
            faceX = wayX;
            faceZ = wayZ;
        } else {
            double by = sine < 0 ? -most : most;
            face(faceX + by * faceZ, faceZ - by * faceX);
        }
        return true;
    }

    private void faceAs(Transform at) {
        face(2 * (at.qx() * at.qz() + at.qw() * at.qy()), 1 - 2 * (at.qx() * at.qx() + at.qy() * at.qy()));
    }

    private void face(double x, double z) {
        double length = Flat.length(x, z);
        faceX = length < 1e-6 ? 0 : x / length;
        faceZ = length < 1e-6 ? 1 : z / length;
    }

    private boolean isGrounded() {
        Table fields = entity.fields(BodyFields.CHARACTER);
        return fields != null && Boolean.TRUE.equals(fields.get("grounded"));
    }

    private void remember() {
        lastX = agent.x;
        lastY = agent.y;
        lastZ = agent.z;
        walked = 0;
    }
}
