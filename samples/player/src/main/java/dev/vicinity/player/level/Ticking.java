package dev.vicinity.player.level;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jline.utils.Signals;

/** Runs a server's frames by the clock, until its level quits or the process is told to end. */
public final class Ticking implements AutoCloseable {
    private static final double NANOS_PER_SECOND = 1e9;

    private final Map<String, Object> usualHandlers = new HashMap<>();
    private volatile boolean isToStop;

    /**
     * From now on Ctrl-C and {@code kill} only end the frames. A shutdown hook would not do, since the others would meanwhile delete the
     * files that the last checkpoint needs.
     */
    public Ticking() {
        for (String signal : List.of("INT", "TERM", "HUP")) {
            usualHandlers.put(signal, Signals.register(signal, () -> isToStop = true));
        }
    }

    /** A tick that is late is not made up for. The next is as much longer. */
    public void run(Playthrough play, double ticksPerSecond) {
        long length = (long) (NANOS_PER_SECOND / ticksPerSecond);
        long previous = System.nanoTime() - length;
        for (long due = previous + length;
                !isToStop && !play.hasQuit();
                due = Math.max(due + length, System.nanoTime())) {
            long now = Headless.waitUntil(due);
            play.world.update((now - previous) / NANOS_PER_SECOND);
            previous = now;
        }
    }

    /** Once all is kept. */
    @Override
    public void close() {
        usualHandlers.forEach(Signals::unregister);
    }
}
