package dev.vicinity.internal.stream.persist;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets one call on world files and saves run at a time, since its hooks would find the store half done. */
public final class FileCallLock {
    private @Nullable String underWay;

    private final List<Runnable> preparations = new ArrayList<>();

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
