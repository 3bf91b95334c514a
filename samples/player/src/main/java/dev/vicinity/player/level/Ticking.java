package dev.vicinity.player.level;

import dev.vicinity.internal.thread.Uninterrupted;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a server's frames by the clock, until its level quits or the process is told to end. */
public final class Ticking {
    private static final double NANOS_PER_SECOND = 1e9;

    private final CountDownLatch stopped = new CountDownLatch(1);
    private final AtomicInteger status = new AtomicInteger(1);
    private final Thread onSignal = new Thread(this::stopAndHalt, "vicinity-stop");
    private volatile boolean isToStop;

    /** From now on Ctrl-C and {@code kill} end the frames, and the process then ends with the status given to {@link #finish}. */
    public Ticking() {
        Runtime.getRuntime().addShutdownHook(onSignal);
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

    /** Once all is kept and closed. */
    public void finish(int exitStatus) {
        status.set(exitStatus);
        stopped.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException isEnding) {
            // The hook ends the process.
        }
    }

    private void stopAndHalt() {
        isToStop = true;
        Uninterrupted.await(() -> {
            stopped.await();
            return true;
        });
        Runtime.getRuntime().halt(status.get());
    }
}
