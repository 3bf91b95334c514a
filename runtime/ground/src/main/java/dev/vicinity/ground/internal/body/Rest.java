package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.geometry.Pose;

/**
 * A body that lies where its entity is. Bullet cannot wake a body without shaking it, so what it does is kept from the
 * entity until it is true motion. A body that goes to sleep before that is put back, and nothing has changed.
 */
final class Rest {
    enum Kind {
        /** It may be out of balance: it was put there, or the game has changed what is around it. */
        UNPROVEN,
        /** It has slept there, so it takes far more to count as motion, unless something pushes it. */
        PROVEN,
        /** A character that was put there, and has yet to stand still. */
        FINDING_ITS_FEET
    }

    /** How far a body may be shaken, in metres. It is more than the margins of two shapes. */
    static final double TOLERANCE = 0.0125;

    /** How much further a body that has slept there may be shaken, in all and up or down, as shares of its radius. */
    private static final double SWAY = 0.5;

    private static final double SAG = 0.1;

    /** A character that is placed on the ground may sink this far to it, and on a slope be pushed this far out of it. */
    private static final double SINK_OF_A_CHARACTER = 0.06;

    private static final double RISE_OF_A_CHARACTER = 0.3;

    /** Bullet has a slow body asleep sooner than this. */
    private static final double SECONDS_TO_SLEEP = 2.5;

    /** Bullet finds a body's contacts, and what each bears, over its first ticks. It gains no speed in those. */
    private static final int TICKS_TO_FIND_CONTACTS = 12;

    /** In these it must have found something under it. */
    private static final int FIRST_TICKS = 2;

    final Pose pose;

    private Kind kind;
    private int ticks;

    Rest(Pose pose, Kind kind) {
        this.pose = pose;
        this.kind = kind;
    }

    void doubt() {
        kind = kind == Kind.PROVEN ? Kind.UNPROVEN : kind;
    }

    /** Its contacts are gone, and must be found again. */
    void restart() {
        ticks = 0;
    }

    boolean isNew() {
        return ticks < FIRST_TICKS;
    }

    /** After a tick in which the body was awake. */
    boolean isOver(Body body, double seconds, BodyGrid grid, Sweeps sweeps) {
        double sink = kind == Kind.FINDING_ITS_FEET ? SINK_OF_A_CHARACTER : TOLERANCE;
        if (++ticks <= FIRST_TICKS
                && body.isFalling(seconds)
                && sweeps.under(body, sink).isEmpty()) {
            return true;
        }
        Pose now = body.pose();
        double shaken = now.furthestFrom(pose, body.radius);
        double sunk = pose.at().y() - now.at().y();
        if (kind == Kind.FINDING_ITS_FEET) {
            return shaken > RISE_OF_A_CHARACTER || sunk > sink || (shaken > TOLERANCE && isNearMotion(body, grid));
        }
        boolean isEarly = ticks <= TICKS_TO_FIND_CONTACTS;
        if (shaken <= TOLERANCE && !isEarly) {
            return false;
        }
        if (isNearMotion(body, grid)) {
            return shaken > TOLERANCE;
        }
        if (isEarly && body.isBarelyMoving(seconds)) {
            body.rigid.halt();
        }
        boolean isFar = kind == Kind.PROVEN
                ? shaken > TOLERANCE + SWAY * body.radius || Math.abs(sunk) > TOLERANCE + SAG * body.radius
                : shaken > TOLERANCE;
        return isFar
                && (now.furthestFrom(body.before, body.radius) > Body.SLOW_ENOUGH_TO_SLEEP * seconds
                        || ticks * seconds > SECONDS_TO_SLEEP);
    }

    private static boolean isNearMotion(Body body, BodyGrid grid) {
        return grid.near(body.centre, body.radius).stream().anyMatch(other -> other.rest == null);
    }
}
