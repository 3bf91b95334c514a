package dev.vicinity.lua;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function of the game's that scripts can call: see {@link LuaLevel#register}. */
@FunctionalInterface
public interface JavaFunction {
    /**
     * Each argument is null, a {@code Boolean}, a {@code Double}, a {@code String}, a {@code Table}, an {@code Entity}, a
     * {@code Component} or a {@link ScriptFunction}. Inside a table an entity is an {@code EntityRef}. The result may be any
     * of those, and also any number, a vector, a quaternion, or a {@code List} or {@code Map} of such values. A runtime
     * exception becomes an error in the script, with the function's name.
     */
    @Nullable
    Object call(List<@Nullable Object> arguments);
}
