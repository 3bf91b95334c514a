package dev.vicinity.lua.sandbox;

import dev.vicinity.lua.vm.Thrown;

/**
 * An error that no script caught, with the message {@code "file:line: text"}. Thrown on through a Java function that a
 * script called, it becomes an ordinary Lua error with the same message.
 */
public final class ScriptFailure extends RuntimeException {
    private final boolean timedOut;
    private final String traceback;

    ScriptFailure(Thrown error, String traceback, boolean timedOut) {
        super(error.getMessage(), error);
        this.traceback = traceback;
        this.timedOut = timedOut;
    }

    public boolean timedOut() {
        return timedOut;
    }

    /** The Lua functions that were running, innermost first, each on a line that starts with a tab. May be empty. */
    public String traceback() {
        return traceback;
    }
}
