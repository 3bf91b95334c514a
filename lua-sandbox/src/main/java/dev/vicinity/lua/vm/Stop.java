package dev.vicinity.lua.vm;

import org.jspecify.annotations.Nullable;

/** Unwinds Lua for good. It is an {@code Error} so that neither the engine nor {@code pcall} catches it. */
public final class Stop extends Error {
    private final @Nullable Thrown timeout;

    Stop(@Nullable Thrown timeout) {
        super(null, null, false, false);
        this.timeout = timeout;
    }

    /** What to report if a time limit was the reason. */
    public @Nullable Thrown timeout() {
        return timeout;
    }
}
