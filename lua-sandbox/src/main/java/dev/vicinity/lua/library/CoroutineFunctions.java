package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.Coroutine;
import dev.vicinity.lua.vm.Coroutines;
import dev.vicinity.lua.vm.Machine;
import java.util.function.UnaryOperator;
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
                arguments -> LuaValue.varargsOf(coroutines.running(), LuaValue.valueOf(coroutines.depth() == 0)));
        functions.add("resume", arguments -> {
            Coroutine coroutine = coroutine(arguments);
            ErrorFunctions.protect(machine);
            return coroutines.resume(coroutine, arguments.from(2));
        });
        functions.add("wrap", arguments -> {
            Coroutine coroutine = coroutines.create(arguments.function(1));
            return functions.create("wrap", passed -> {
                machine.calls().await(UnaryOperator.identity(), error -> {
                    throw machine.stack().error(error.getMessageObject(), 1);
                });
                return coroutines.resume(coroutine, passed.from(1));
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
