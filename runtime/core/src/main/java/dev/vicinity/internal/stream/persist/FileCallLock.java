package dev.vicinity.internal.stream.persist;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets one call on world files and saves run at a time, since its hooks would find the store half done. */
public final class FileCallLock {
    private @Nullable String underWay;

    private final List<Runnable> preparations = new ArrayList<>();
    private final Consumer<String> beforeReset;

    /** {@code beforeReset} is told the name of each call that replaces the store's content, and may refuse it. */
    public FileCallLock(Consumer<String> beforeReset) {
        this.beforeReset = beforeReset;
    }

    /** Adds work to run before each call, to store the changes that are held outside the kernel. */
    public void beginWith(Runnable preparation) {
        preparations.add(preparation);
    }

    public <T> T call(String call, Supplier<T> work) {
        if (underWay != null) {
            throw new IllegalStateException("a hook cannot do this in the middle of " + underWay);
        }
        underWay = call;
        try {
            preparations.forEach(Runnable::run);
            return work.get();
        } finally {
            underWay = null;
        }
    }

    /** As {@link #call}, for one that replaces the store's content. */
    public <T> T reset(String call, Supplier<T> work) {
        beforeReset.accept(call);
        return call(call, work);
    }

    public void reset(String call, Runnable work) {
        beforeReset.accept(call);
        run(call, work);
    }

    public void run(String call, Runnable work) {
        call(call, () -> {
            work.run();
            return true;
        });
    }

    /** Runs work whose hooks would find the store half emptied. It may itself run inside a call. */
    public void barCallsDuring(String name, Runnable work) {
        String outer = underWay;
        underWay = outer == null ? name : outer;
        try {
            work.run();
        } finally {
            underWay = outer;
        }
    }
}
