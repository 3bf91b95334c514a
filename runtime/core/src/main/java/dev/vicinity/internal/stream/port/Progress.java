package dev.vicinity.internal.stream.port;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;

/** Reports the progress of a long pass over the store. The frame thread begins it, and the worker counts cells. */
public final class Progress {
    private Consumer<String> listener = line -> {};
    private Duration interval = Duration.ofDays(1);
    private String pass = "";
    private long total;
    private long done;
    private long lastReport;

    public void reportTo(Consumer<String> newListener, Duration newInterval) {
        listener = newListener;
        interval = newInterval;
    }

    public void begin(String newPass, long cells) {
        pass = newPass;
        total = cells;
        done = 0;
        lastReport = System.nanoTime();
    }

    public void cellDone() {
        done++;
        if (System.nanoTime() - lastReport >= interval.toNanos()) {
            lastReport = System.nanoTime();
            listener.accept(String.format(Locale.ROOT, "%s: %,d of %,d cells", pass, done, total));
        }
    }
}
