package dev.vicinity.internal.callback;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;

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

    /** Replaced, never changed. */
    private List<Subscription<T>> subscriptions = List.of();

    public Subscribers(Callbacks callbacks, String what) {
        this.callbacks = callbacks;
        this.what = what;
    }

    /** Returns what cancels it. */
    public Runnable add(T callback) {
        Subscription<T> subscription = new Subscription<>(requireNonNull(callback, "callback"));
        subscriptions = new ArrayList<>(subscriptions);
        subscriptions.add(subscription);
        return () -> {
            subscription.cancelled = true;
            subscriptions = new ArrayList<>(subscriptions);
            subscriptions.remove(subscription);
        };
    }

    public boolean isEmpty() {
        return subscriptions.isEmpty();
    }

    /** Calls each through {@code call}, with a number. It allocates nothing, since it is done in every frame. */
    public void tell(ObjDoubleConsumer<T> call, double number) {
        List<Subscription<T>> current = subscriptions;
        for (int i = 0; i < current.size(); i++) {
            if (!current.get(i).cancelled) {
                callbacks.run(what, call, current.get(i).callback, number);
            }
        }
    }

    public void tell(Consumer<T> call) {
        tell((callback, unused) -> call.accept(callback), 0);
    }
}
