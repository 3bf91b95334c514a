package dev.vicinity.player.level;

import dev.vicinity.Vicinity;
import dev.vicinity.info.Stats;
import dev.vicinity.network.Network;
import dev.vicinity.player.io.Console;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/** Runs frames with no window, and reports on them. */
public final class Headless {
    public static final double FRAME_SECONDS = 1.0 / 60;
    public static final long USUAL_FRAMES = 600;
    private static final double NANOS_PER_SECOND = 1e9;

    private Headless() {}

    public static void run(Session session, long frames, boolean realtime, Console console) {
        long frame = 0;
        long previous = System.nanoTime();
        for (; frame < frames && !session.play().hasQuit(); frame++) {
            session.takeReload();
            Playthrough play = session.play();
            if (realtime) {
                long now = waitUntil(previous + (long) (FRAME_SECONDS * NANOS_PER_SECOND));
                play.world.update((now - previous) / NANOS_PER_SECOND);
                previous = now;
            } else {
                play.world.step(FRAME_SECONDS);
            }
        }
        Vicinity world = session.play().world;
        if (Network.of(world).failure() != null) {
            return;
        }
        console.say(report(frame, world.time(), world.streaming().stats()));
        world.streaming().diagnose().forEach(finding -> console.say("  " + finding.code() + ": " + finding.text()));
    }

    static long waitUntil(long due) {
        long now = System.nanoTime();
        for (; now - due < 0; now = System.nanoTime()) {
            LockSupport.parkNanos(due - now);
        }
        return now;
    }

    private static String report(long frames, double seconds, Stats s) {
        return String.format(
                Locale.ROOT,
                """
                ran %,d frame%s, to %.1f s of engine time
                  cells     %,d resident of %,d, %,d pending, %,d failed
                  entities  %,d standing of %,d; %,d raised and %,d released in all
                  bytes     %,d standing of %,d
                  proxies   %,d standing of %,d, with %,d entities
                  sources   %,d""",
                frames,
                frames == 1 ? "" : "s",
                seconds,
                s.cellsResident(),
                s.cells(),
                s.pending(),
                s.failed(),
                s.entitiesResident(),
                s.entitiesTotal(),
                s.spawned(),
                s.released(),
                s.bytesResident(),
                s.bytesStored(),
                s.proxiesResident(),
                s.proxies(),
                s.entitiesProxy(),
                s.sources());
    }
}
