package dev.vicinity.lua.api;

import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import java.util.List;
import java.util.OptionalInt;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The global {@code engine}. */
final class EngineModule {
    private static final double DEFAULT_FRAME_SECONDS = 1.0 / 60;
    private static final int HIGHEST_EXIT_CODE = 255;

    private final Context context;
    private OptionalInt exitCode = OptionalInt.empty();

    EngineModule(Context context) {
        this.context = context;
    }

    OptionalInt exitCode() {
        return exitCode;
    }

    LuaTable table(List<String> arguments) {
        LuaTable table = new Functions("engine")
                .query("onUpdate", 1, call -> {
                    Callback callback = call.get("fn", function -> new Callback(context, function));
                    return Callback.canceller(context.world.onUpdate(dt -> callback.call(LuaValue.valueOf(dt))));
                })
                .action(
                        "step",
                        2,
                        call -> step(
                                call.optional("n", Read::whole, 1L),
                                call.optional("dt", Read::number, DEFAULT_FRAME_SECONDS)))
                .action("quit", 1, call -> quit(call.optional("code", Read::whole, 0L)))
                .query("time", 0, call -> LuaValue.valueOf(context.world.time()))
                .table();
        table.set("args", context.toLua(arguments));
        table.set("side", context.toLua(context.world.side()));
        return table;
    }

    private void step(long frames, double dt) {
        Limits.notNegative((double) frames, "n");
        Limits.notNegative(dt, "dt");
        for (long frame = 0; frame < frames && exitCode.isEmpty(); frame++) {
            context.sandbox.checkTime();
            context.world.step(dt);
        }
    }

    private void quit(long code) {
        if (code < 0 || code > HIGHEST_EXIT_CODE) {
            throw InputException.expected("a whole number from 0 to " + HIGHEST_EXIT_CODE, code)
                    .in("code");
        }
        exitCode = OptionalInt.of((int) code);
        context.sandbox.halt();
    }
}
