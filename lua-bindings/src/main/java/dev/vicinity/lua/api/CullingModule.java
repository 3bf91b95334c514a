package dev.vicinity.lua.api;

import dev.vicinity.Culling;
import dev.vicinity.Entity;
import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.record.InputException;
import java.util.List;
import java.util.function.Consumer;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code @builtin::systems.culling}. */
final class CullingModule {
    private static final List<String> KINDS = List.of("visible", "invisible");

    private CullingModule() {}

    static LuaTable table(Context context) {
        Culling culling = context.world.culling();
        return new Functions("culling")
                .query("on", 2, call -> {
                    boolean visible = call.get("kind", CullingModule::kind).equals("visible");
                    Callback callback = call.get("fn", function -> new Callback(context, function));
                    Consumer<List<Entity>> tell = entities -> callback.call(context.toLua(entities));
                    return Callback.canceller(visible ? culling.onVisible(tell) : culling.onInvisible(tell));
                })
                .query("changes", 0, call -> context.toLua(culling.changes()))
                .table();
    }

    private static String kind(LuaValue value) {
        String kind = Read.text(value);
        if (!KINDS.contains(kind)) {
            throw InputException.unknown("event", kind, KINDS);
        }
        return kind;
    }
}
