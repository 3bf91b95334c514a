package dev.vicinity.navigation.internal.agent;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What an agent knows of those around it, and how it is getting on among them. */
final class Manners {
    static final long NO_TURN = Long.MAX_VALUE;

    /** In a tight crowd, as many as touch it and the ring around those. */
    private static final int MOST_NEAR = 16;

    private static final Agent[] NOBODY = {};

    /** The nearest others when it last looked round, nearest first. */
    Agent[] near = NOBODY;

    int nearCount;
    private double[] distances = {};

    /** When it next looks round, unless it has walked far before that. */
    double lookAt;

    double walkedSinceLook;

    /** 1 or -1 while it steps aside to the right or to the left, and otherwise 0. */
    int side;

    /** The share of its speed at which it walks. */
    double pace = 1;

    /** The metres that it has gained along its route in so many seconds. */
    double gained;

    double seconds;

    /** For how long it has gained next to nothing, and for how long nobody has been in its way. */
    double stuckFor;

    double freeFor;

    /** Who last stood in its way. */
    @Nullable
    Agent obstacle;

    /** One that is stuck takes a number, and has the right of way over those with a higher one. */
    long turn = NO_TURN;

    /** How often its number has changed hands since its holder last got any further. */
    int handedOn;

    /** Null unless it is making room for another, which last asked for that at a time. */
    RightOfWay.@Nullable Request request;

    double askedAt;

    /** For how long it has found no room to make, and until when it is not asked to. */
    double corneredFor;

    double corneredUntil;

    void reset() {
        forgetNear();
        lookAt = 0;
        side = 0;
        pace = 1;
        handedOn = 0;
        gained = 0;
        seconds = 0;
        stuckFor = 0;
        obstacle = null;
        turn = NO_TURN;
        request = null;
    }

    void forgetNear() {
        Arrays.fill(near, 0, nearCount, null);
        nearCount = 0;
    }

    void notice(Agent other, double distance) {
        if (near.length == 0) {
            near = new Agent[MOST_NEAR];
            distances = new double[MOST_NEAR];
        }
        if (nearCount == MOST_NEAR && distance >= distances[MOST_NEAR - 1]) {
            return;
        }
        int place = nearCount < MOST_NEAR ? nearCount++ : MOST_NEAR - 1;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            near[place] = near[place - 1];
            distances[place] = distances[place - 1];
        }
        near[place] = other;
        distances[place] = distance;
    }
}
