package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.Coroutine;
import dev.vicinity.lua.vm.Coroutines;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Thrown;
import org.luaj.vm2.LuaValue;

/** The {@code coroutine} table. */
final class CoroutineFunctions {
    private CoroutineFunctions() {}

    static void addTo(Functions functions, Machine machine) {
        Coroutines coroutines = machine.coroutines();
        functions.add("create", arguments -> coroutines.create(arguments.function(1)));
        functions.add("yield", arguments -> coroutines.suspend(arguments.from(1)));
        functions.add(
                "status", arguments -> LuaValue.valueOf(coroutine(arguments).status()));
        functions.add(
                "running",
                arguments -> LuaValue.varargsOf(coroutines.running(), LuaValue.valueOf(!coroutines.inCoroutine())));
        functions.add("resume", arguments -> {
            Coroutine coroutine = coroutine(arguments);
            try {
                return LuaValue.varargsOf(LuaValue.TRUE, coroutines.resume(coroutine, arguments.from(2)));
            } catch (Thrown error) {
                return LuaValue.varargsOf(LuaValue.FALSE, error.getMessageObject());
            }
        });
        functions.add("wrap", arguments -> {
            Coroutine coroutine = coroutines.create(arguments.function(1));
            return functions.create("wrap", passed -> {
                try {
                    return coroutines.resume(coroutine, passed.from(1));
                } catch (Thrown error) {
                    throw machine.stack().error(error.getMessageObject(), 1);
                }
            });
        });
    }

    private static Coroutine coroutine(Arguments arguments) {
        if (arguments.get(1) instanceof Coroutine coroutine) {
            return coroutine;
        }
        throw arguments.bad(1, "coroutine expected");
    }
}
