package dev.vicinity.internal.stream.agenda;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.port.Step;
import java.util.concurrent.Future;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** One job at a time for the worker, whose result a step takes when it is there. After a failure, none begins for a while. */
final class Search<T> {
    private final String subject;
    private final DoubleSupplier engineTime;
    private @Nullable Future<T> job;
    private @Nullable Backoff retry;

    /** {@code subject} is what a warning says cannot be read. */
    Search(String subject, DoubleSupplier engineTime) {
        this.subject = subject;
        this.engineTime = engineTime;
    }

    boolean isUnderWay() {
        return job != null;
    }

    boolean isBarred() {
        return retry != null && engineTime.getAsDouble() < retry.dueAt();
    }

    boolean mayBegin() {
        return job == null && !isBarred();
    }

    void begin(Future<T> next) {
        job = next;
    }

    void abandon() {
        job = null;
    }

    /** Null while it is under way, and if it has failed. */
    @Nullable
    T take(Step step) {
        Future<T> ending = job;
        if (ending == null || !(step.waits() || ending.isDone())) {
            return null;
        }
        job = null;
        step.notePrepared(1);
        try {
            T result = Archive.await(ending);
            retry = null;
            return result;
        } catch (StoreException e) {
            if (retry == null) {
                Log.warn(subject + " cannot be read, and will be tried again: " + e.getMessage());
            }
            retry = Backoff.after(retry, engineTime.getAsDouble());
            return null;
        }
    }
}
