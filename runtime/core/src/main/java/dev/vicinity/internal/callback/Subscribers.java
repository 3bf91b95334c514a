package dev.vicinity.internal.callback;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Callbacks in the order in which they were added. One may add or cancel others while it runs. */
public final class Subscribers<T> {
    private static final class Subscription<T> {
        final T callback;
        boolean cancelled;

        Subscription(T callback) {
            this.callback = callback;
        }
    }

    private final Callbacks callbacks;
    private final String what;
    private final List<Subscription<T>> subscriptions = new CopyOnWriteArrayList<>();

    public Subscribers(Callbacks callbacks, String what) {
        this.callbacks = callbacks;
        this.what = what;
    }

    /** Returns what cancels it. */
    public Runnable add(T callback) {
        Subscription<T> subscription = new Subscription<>(requireNonNull(callback, "callback"));
        subscriptions.add(subscription);
        return () -> {
            subscription.cancelled = true;
            subscriptions.remove(subscription);
        };
    }

    public boolean isEmpty() {
        return subscriptions.isEmpty();
    }

    public void tell(Consumer<T> call) {
        for (Subscription<T> each : subscriptions) {
            if (!each.cancelled) {
                callbacks.run(what, () -> call.accept(each.callback));
            }
        }
    }
}
