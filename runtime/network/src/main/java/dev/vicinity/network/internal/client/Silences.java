package dev.vicinity.network.internal.client;

import dev.vicinity.network.internal.wire.Protocol;
import org.jspecify.annotations.Nullable;

/** Tells when a client has waited too long for its servers. */
final class Silences {
    /** Among several servers: for how many seconds none may be reached at all. */
    private static final double NONE_REACHED = 15;

    private double heardAt;
    private double homeAt;
    private double lastFrameAt;

    void restart(double now) {
        heardAt = now;
        homeAt = now;
        lastFrameAt = now;
    }

    void heard(double now) {
        heardAt = now;
    }

    /** Call it in each frame. Returns why the client should give up, or null. */
    @Nullable
    String check(@Nullable ServerLink home, boolean isShared, double now) {
        // A pause of the game's own is no silence of the servers'.
        double paused = now - lastFrameAt > 1 ? now - lastFrameAt : 0;
        lastFrameAt = now;
        heardAt = Math.min(now, heardAt + paused);
        homeAt = Links.isAnswering(home, now) ? now : Math.min(now, homeAt + paused);
        if (now - heardAt > (isShared && home == null ? NONE_REACHED : Protocol.SILENCE)) {
            return "no server has answered for " + Math.round(now - heardAt) + " s";
        }
        return isShared && now - homeAt > Protocol.SILENCE
                ? "no server has had this player's avatar for " + Math.round(now - homeAt) + " s"
                : null;
    }
}
