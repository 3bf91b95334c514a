package dev.vicinity.lua.binding;

/** A set of Lua functions over an optional part of a world. The rest of the bindings know nothing of that part. */
public interface LuaModule {
    /** Adds its globals, what {@code require} gives, and its components' methods. Runs once, before any script. */
    void install(Context context);
}
