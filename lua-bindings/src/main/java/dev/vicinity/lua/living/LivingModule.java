package dev.vicinity.lua.living;

import dev.vicinity.living.Living;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.LuaModule;

/** The types {@code Animator}, {@code Sound} and {@code Particles}, with their methods and events. */
public final class LivingModule implements LuaModule {
    @Override
    public void install(Context context) {
        Living living = Living.of(context.world);
        AnimatorMethods.install(context, living.animators());
    }
}
