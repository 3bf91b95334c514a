package dev.vicinity.ground.internal.body;

import dev.vicinity.ground.internal.geometry.Pose;
import org.jspecify.annotations.Nullable;

/**
 * Lets a body sleep that trembles in one place. Bullet goes by speed alone, and its contacts can keep a heap or a small
 * thing above that for ever, while it creeps.
 */
final class Trembling {
    /** After this long in one place, Bullet is told to overlook the body's speed. */
    private static final double SECONDS = 1;

    private static final float ANY_SPEED = 1e4f;

    /** A small body must stay within this share of its radius, so that one that spins is not taken to tremble. */
    private static final double SHARE = 0.5;

    /** A body that is tossed about for this long within this many metres, and its radius, is wedged between solids. */
    private static final double SECONDS_TO_BE_WEDGED = 6;

    private static final double PLAY_OF_A_WEDGED_BODY = 0.8;

    private final Body body;
    private @Nullable Pose tossedAround;
    private double secondsTossed;
    private float lastRise;
    private Pose place;
    private double seconds;

    Trembling(Body body, Pose place) {
        this.body = body;
        this.place = place;
    }

    /** After a tick in which the body was awake. */
    void follow(double tick) {
        if (body.pose().furthestFrom(place, body.radius) > Math.min(Rest.TOLERANCE, SHARE * body.radius)) {
            restart();
            return;
        }
        if (seconds < SECONDS && seconds + tick >= SECONDS) {
            body.rigid.setSleepingThresholds(ANY_SPEED, ANY_SPEED);
        }
        seconds += tick;
    }

    /** After a tick in which the body was awake. Bullet would push such a body out of each solid by turns for ever. */
    boolean isWedged(double tick) {
        if (tossedAround == null
                || body.pose().furthestFrom(tossedAround, body.radius) > Math.min(PLAY_OF_A_WEDGED_BODY, body.radius)) {
            tossedAround = body.pose();
            secondsTossed = 0;
        }
        secondsTossed += tick;
        float gained = body.rigid.pace.y - lastRise;
        lastRise = body.rigid.pace.y;
        // One that is on the move, or at the top of a flight, has got free.
        return secondsTossed > SECONDS_TO_BE_WEDGED
                && body.rigid.pace.length() < Body.SLOW_ENOUGH_TO_SLEEP
                && gained > body.rigid.getGravity(null).y * tick / 2;
    }

    /** Its next moves have a cause of their own. */
    void disturb() {
        tossedAround = null;
    }

    void restart() {
        if (seconds >= SECONDS) {
            body.rigid.setSleepingThresholds(Body.SLOW_ENOUGH_TO_SLEEP, Body.SLOW_ENOUGH_TO_SLEEP);
        }
        place = body.pose();
        seconds = 0;
    }
}
