package dev.vicinity.lua.sandbox;

import org.luaj.vm2.LuaError;

/** Thrown by a Java function that a script called. The script sees {@code "file:line: message"}, of its own call. */
public class ScriptError extends LuaError {
    public ScriptError(String message) {
        super(message);
    }
}
