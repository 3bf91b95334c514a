package dev.vicinity.internal.callback;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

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

    private final Set<Subscription<T>> subscriptions = new LinkedHashSet<>();

    /** A copy of that set, made when it has changed. */
    private @Nullable List<Subscription<T>> toTell;

    public Subscribers(Callbacks callbacks, String what) {
        this.callbacks = callbacks;
        this.what = what;
    }

    /** Returns what cancels it. */
    public Runnable add(T callback) {
        Subscription<T> subscription = new Subscription<>(requireNonNull(callback, "callback"));
        subscriptions.add(subscription);
        toTell = null;
        return () -> {
            subscription.cancelled = true;
            subscriptions.remove(subscription);
            toTell = null;
        };
    }

    public boolean isEmpty() {
        return subscriptions.isEmpty();
    }

    /** Calls each through {@code call}, with a number. It allocates nothing, since it is done in every frame. */
    public void tell(ObjDoubleConsumer<T> call, double number) {
        if (toTell == null) {
            toTell = List.copyOf(subscriptions);
        }
        List<Subscription<T>> current = toTell;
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
