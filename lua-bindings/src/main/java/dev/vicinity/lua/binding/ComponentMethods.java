package dev.vicinity.lua.binding;

import dev.vicinity.Component;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** The functions that scripts call on the components of one type, as in {@code character:jump()}. */
public interface ComponentMethods {
    /** Null if the component has no such method. {@code self} is the component as scripts hold it. */
    @Nullable
    LuaValue find(Component component, LuaValue self, String name);
}
