package dev.vicinity.lua.living;

import dev.vicinity.Component;
import dev.vicinity.living.Animators;
import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.ComponentMethods;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Read;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** What scripts call on an {@code Animator}. */
record AnimatorMethods(Context context, Animators animators) implements ComponentMethods {
    private static final Fields.Shape PLAY = new Fields.Shape("option", "fade");

    static void install(Context context, Animators animators) {
        context.addMethods(Animators.TYPE, new AnimatorMethods(context, animators));
        context.addEvent(Animators.ENDED);
    }

    @Override
    public @Nullable LuaValue find(Component component, LuaValue self, String name) {
        if (!animators.isAnimator(component)) {
            return null;
        }
        return switch (name) {
            case "play" ->
                Call.function("Animator.play", 2, self::equals, call -> {
                    String clip = call.get("clip", Read::text);
                    double fade =
                            call.optional("options", given -> PLAY.read(given).get("fade", Read::number, 0.0), 0.0);
                    animators.play(component, clip, fade);
                    return LuaValue.NONE;
                });
            case "clips" ->
                Call.function("Animator.clips", 0, self::equals, call -> context.toLua(animators.clips(component)));
            default -> null;
        };
    }
}
