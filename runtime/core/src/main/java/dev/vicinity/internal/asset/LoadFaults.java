package dev.vicinity.internal.asset;

import com.google.gson.JsonParseException;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetNotFoundException;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.EOFException;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The assets that could not be loaded. Each is warned of once, and not tried again. */
public final class LoadFaults {
    interface Listener {
        void failed(String kind, String name, Exception fault);
    }

    private final Set<String> failed = ConcurrentHashMap.newKeySet();
    private final Listener listener;

    LoadFaults() {
        this((kind, name, fault) -> Log.warn(
                "drawing a placeholder for the " + kind + " " + Values.describe(name) + ": " + explain(fault)));
    }

    LoadFaults(Listener listener) {
        this.listener = listener;
    }

    /** The innermost cause in a line, as the loaders wrap theirs in several layers. */
    public static String explain(Throwable failure) {
        Throwable cause = innermost(failure);
        if (cause instanceof AssetNotFoundException) {
            return "there is no file " + Values.describe(cause.getMessage());
        }
        if (cause instanceof EOFException) {
            return "it is cut off";
        }
        if (cause instanceof ZipException) {
            return "it is damaged: " + cause.getMessage();
        }
        boolean meantForPeople = cause instanceof InputException
                || cause instanceof IOException
                || cause instanceof AssetLoadException
                || cause instanceof JsonParseException;
        return meantForPeople && cause.getMessage() != null
                ? cause.getMessage().lines().findFirst().orElse("")
                : "it is damaged, or of a kind that cannot be read";
    }

    /** Some loaders wrap running out of memory, which is no fault of the file's. */
    public static void rethrowOutOfMemory(Throwable failure) {
        if (innermost(failure) instanceof OutOfMemoryError error) {
            throw error;
        }
    }

    /** Null if the asset cannot be had, and a placeholder is to be drawn. */
    <T> @Nullable T attempt(String kind, String name, Supplier<T> load) {
        if (hasFailed(kind, name)) {
            return null;
        }
        try {
            return load.get();
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException e) {
            rethrowOutOfMemory(e);
            report(kind, name, e);
            return null;
        }
    }

    boolean hasFailed(String kind, String name) {
        return failed.contains(kind + name);
    }

    void report(String kind, String name, Exception fault) {
        if (failed.add(kind + name)) {
            listener.failed(kind, name, fault);
        }
    }

    void forget() {
        failed.clear();
    }

    static Throwable innermost(Throwable failure) {
        return failure.getCause() == null ? failure : innermost(failure.getCause());
    }
}
