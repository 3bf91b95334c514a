package dev.vicinity.ground.internal.body;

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

    private final Body body;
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

    void restart() {
        if (seconds >= SECONDS) {
            body.rigid.setSleepingThresholds(Body.SLOW_ENOUGH_TO_SLEEP, Body.SLOW_ENOUGH_TO_SLEEP);
        }
        place = body.pose();
        seconds = 0;
    }
}
