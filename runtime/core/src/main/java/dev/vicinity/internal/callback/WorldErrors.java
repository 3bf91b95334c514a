package dev.vicinity.internal.callback;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/** Counts the errors that one world has survived, and tells the log and that world's listeners of them. */
public final class WorldErrors {
    /** Compared by identity, so that cancelling twice cannot end another subscription of the same listener. */
    private static final class Subscription {
        final BiConsumer<String, Throwable> listener;

        Subscription(BiConsumer<String, Throwable> listener) {
            this.listener = listener;
        }
    }

    private static final int MOST_MESSAGES_REMEMBERED = 1000;

    private final Map<String, Long> timesSeen = new HashMap<>();
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private long count;

    public long count() {
        return count;
    }

    /** Returns what cancels the listener. */
    public Runnable listen(BiConsumer<String, Throwable> listener) {
        Subscription subscription = new Subscription(requireNonNull(listener, "listener"));
        subscriptions.add(subscription);
        return () -> subscriptions.remove(subscription);
    }

    /** An error in every frame would bury all else, so a repeat is told only the 10th, 100th, ... time. */
    public void report(String message, Throwable cause) {
        count++;
        if (timesSeen.size() > MOST_MESSAGES_REMEMBERED) {
            timesSeen.clear();
        }
        long times = timesSeen.merge(message, 1L, Long::sum);
        if (Math.log10((double) times) % 1 == 0) {
            tell(times == 1 ? message : message + ", " + times + " times so far", cause);
        }
    }

    private void tell(String message, Throwable cause) {
        Log.error(message, cause);
        for (Subscription subscription : subscriptions) {
            try {
                subscription.listener.accept(message, cause);
            } catch (RuntimeException | AssertionError | VirtualMachineError | LinkageError e) {
                // Only logged: telling the listeners could go on for ever.
                Log.error(e + " (in an onError listener)", e);
            }
        }
    }
}
