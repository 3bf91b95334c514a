package dev.vicinity.lua.navigation;

import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.LuaModule;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.navigation.NavPath;
import dev.vicinity.navigation.NavSettings;
import dev.vicinity.navigation.Navigation;
import org.luaj.vm2.LuaValue;

/** {@code @builtin::systems.navigation}, and the event of a {@code NavAgent}. */
public final class NavigationModule implements LuaModule {
    private static final Fields.Shape SETTINGS =
            new Fields.Shape("option", "radius", "height", "step", "slope", "loadRadius");

    @Override
    public void install(Context context) {
        Navigation navigation = Navigation.of(context.world);
        context.addEvent("arrived");
        context.sandbox.provide(
                "@builtin::systems.navigation",
                new Functions("nav")
                        .action("configure", 1, call -> navigation.configure(settings(call.raw())))
                        .query("path", 2, call -> {
                            NavPath path = navigation.path(
                                    call.get("from", Vectors::position), call.get("to", Vectors::position));
                            return LuaValue.varargsOf(context.toLua(path.corners()), context.toLua(path.result()));
                        })
                        .query(
                                "nearest",
                                1,
                                call -> context.toLua(navigation.nearest(call.get("position", Vectors::position))))
                        .query(
                                "isReady",
                                1,
                                call -> context.toLua(navigation.isReady(call.get("position", Vectors::position))))
                        .query("stats", 0, call -> context.toLua(navigation.stats()))
                        .table());
    }

    private static NavSettings settings(LuaValue options) {
        NavSettings settings = new NavSettings();
        SETTINGS.readOptional(options)
                .give("radius", Read::number, settings::radius)
                .give("height", Read::number, settings::height)
                .give("step", Read::number, settings::step)
                .give("slope", Read::number, settings::slope)
                .give("loadRadius", Read::number, settings::loadRadius);
        return settings;
    }
}
