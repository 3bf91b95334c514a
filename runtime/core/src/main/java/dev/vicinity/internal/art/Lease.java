package dev.vicinity.internal.art;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets art, and holds it until it is closed. One thread at a time gets art through it, and any may close it. */
public final class Lease implements AutoCloseable {
    private final ArtCache cache;

    /** The lease on whose behalf a nested one loads. */
    private final @Nullable Lease asker;

    private final Set<Art> held = new LinkedHashSet<>();
    private final List<Runnable> onClose = new ArrayList<>(0);
    private final List<Object> attached = new ArrayList<>(0);

    /** All that its work had come to need when it was last refused. */
    private volatile Map<Art.Key, Long> wanted = Map.of();

    private volatile boolean refusable;
    private volatile boolean refused;
    private volatile boolean closed;
    private boolean atHandOnly;
    private boolean working;
    private boolean unweighed;

    Lease(ArtCache cache, @Nullable Lease asker, boolean refusable) {
        this.refusable = refusable;
        this.cache = cache;
        this.asker = asker;
    }

    /** The art of a key. If it is not loaded, this thread loads it, or waits for the one that is at it. */
    @SuppressWarnings("unchecked") // A key is always given with the same loader.
    public <T> T get(Art.Key key, Function<ArtLoad, T> loader) {
        return (T) cache.get(key, this, loader);
    }

    /** Call it during its work, with something that was made of its art. {@link #held} then gives that too. */
    public synchronized void attach(Object made) {
        attached.add(made);
    }

    /** Of the art that it holds itself. */
    public synchronized List<Weight> weights() {
        List<Weight> weights = new ArrayList<>(held.size());
        held.forEach(art -> weights.add(art.weight));
        return weights;
    }

    /** The bytes of each piece that its work had come to need when it was last refused. */
    public Map<Art.Key, Long> wanted() {
        return wanted;
    }

    /** Whether its work was broken off at the memory limit, and is not to be run again yet. */
    public boolean isRefused() {
        return refused && !closed;
    }

    /** Lets refused work be run again, and if {@code pastTheLimit}, to its end whatever it takes. */
    public void allow(boolean pastTheLimit) {
        if (pastTheLimit) {
            refusable = false;
        }
        refused = false;
    }

    /** What it holds of one class. */
    public synchronized <T> List<T> held(Class<T> type) {
        return Stream.concat(held.stream().map(art -> art.value), attached.stream())
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    /** Runs work on another thread than the closer's. What it uses stays until it has ended. */
    public <T> T work(Supplier<T> work) {
        synchronized (this) {
            checkWanted();
            working = true;
        }
        cache.limit.working.incrementAndGet();
        try {
            return work.get();
        } finally {
            synchronized (this) {
                working = false;
            }
            try {
                if (closed) {
                    close();
                }
            } finally {
                cache.limit.endWork();
            }
        }
    }

    /** As {@link #work}, for a thread that others wait behind. Returns false, part done, at anything slow. */
    public boolean workIfAtHand(Runnable work) {
        atHandOnly = true;
        try {
            return work(() -> {
                work.run();
                return true;
            });
        } catch (NotAtHand e) {
            return false;
        } finally {
            atHandOnly = false;
        }
    }

    /** Call it before each slow piece of work. It throws a {@link CancellationException} if that is not to be done. */
    public void beforeSlowWork() {
        beforeWaiting();
        for (Lease each = this; each != null; each = each.asker) {
            each.checkWanted();
        }
    }

    /** Says that the art which needs this lease refers to the game's objects, of unknown size. It is not cached. */
    public void markUnweighed() {
        unweighed = true;
    }

    /** A lease that holds its own art, and is as pressed for time and as wanted as this one. */
    public Lease nested() {
        return new Lease(cache, this, false);
    }

    /** Call it during its work. The action runs once, on the thread that closes it, before the art is let go. */
    public synchronized void onClose(Runnable action) {
        onClose.add(action);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            if (working) {
                return;
            }
            onClose.forEach(Runnable::run);
            onClose.clear();
            attached.clear();
        }
        cache.release(takeHeld());
    }

    void beforeWaiting() {
        if (atHandOnly) {
            throw new NotAtHand();
        }
        if (asker != null) {
            asker.beforeWaiting();
        }
    }

    /** The lease for which all the nested ones load. */
    Lease root() {
        return asker == null ? this : asker.root();
    }

    boolean isRefusable() {
        return refusable;
    }

    /** Notes in the root all that is held on the way up to it, since the nested leases are about to let go. */
    void refuse(List<Weight> unfinished) {
        List<Weight> needed = new ArrayList<>(unfinished);
        for (Lease each = this; each != null; each = each.asker) {
            needed.addAll(each.weights());
        }
        root().wanted = Weight.byKey(needed);
        root().refused = true;
    }

    boolean isUnweighed() {
        return unweighed;
    }

    /** Returns false if it holds the art already. */
    synchronized boolean add(Art art) {
        return held.add(art);
    }

    synchronized List<Art> takeHeld() {
        List<Art> taken = new ArrayList<>(held);
        held.clear();
        return taken;
    }

    private void checkWanted() {
        if (closed || cache.isClosed()) {
            throw new CancellationException("the art is no longer wanted");
        }
    }

    private static final class NotAtHand extends CancellationException {
        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }
}
