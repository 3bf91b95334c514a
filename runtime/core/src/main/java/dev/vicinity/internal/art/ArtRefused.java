package dev.vicinity.internal.art;

import java.util.concurrent.CancellationException;

/** Breaks off work under a lease whose art would pass the memory limit. The work may be run again. */
public final class ArtRefused extends CancellationException {
    ArtRefused() {
        super("the art would pass the memory limit");
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
