package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.value.Values;
import dev.vicinity.lua.vm.Coroutine;
import dev.vicinity.lua.vm.Machine;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Raising and catching errors. */
final class ErrorFunctions {
    private ErrorFunctions() {}

    static void addTo(Functions base, Machine machine) {
        base.add("error", arguments -> {
            throw machine.stack().error(arguments.get(1), arguments.integer(2, 1));
        });
        base.add("assert", arguments -> {
            if (arguments.get(1).toboolean()) {
                return arguments.from(1);
            }
            LuaValue message = arguments.has(2) ? arguments.get(2) : LuaValue.valueOf("assertion failed!");
            throw machine.stack().error(message, 1);
        });
        base.add("pcall", arguments -> {
            LuaValue function = arguments.any(1);
            protect(machine);
            return machine.calls().begin(function, arguments.from(2));
        });
        base.add("xpcall", arguments -> {
            LuaValue handler = arguments.any(2);
            machine.reserveMemory();
            machine.calls().await(ErrorFunctions::succeeded, error -> {
                machine.calls().await(ErrorFunctions::failed);
                return machine.calls().handle(error, handler);
            });
            return machine.calls().begin(arguments.get(1), arguments.from(3));
        });
    }

    /** Has the next outcome end in true and its results, or else in false and its error. */
    static void protect(Machine machine) {
        machine.reserveMemory();
        machine.calls().await(ErrorFunctions::succeeded, error -> failed(error.getMessageObject()));
    }

    private static Varargs succeeded(Varargs results) {
        return Values.prepend(LuaValue.TRUE, results);
    }

    private static Varargs failed(Varargs error) {
        return LuaValue.varargsOf(LuaValue.FALSE, error.arg1());
    }

    /** {@code debug.traceback([coroutine,] [message [, level]])}. */
    static LuaValue traceback(Machine machine, Arguments arguments) {
        int message = arguments.get(1).isthread() ? 2 : 1;
        if (arguments.has(message) && !arguments.get(message).isstring()) {
            return arguments.get(message);
        }
        String frames = arguments.get(1) instanceof Coroutine other
                        && !other.raweq(machine.coroutines().running())
                ? other.traceback()
                : machine.stack().traceback(arguments.integer(message + 1, 1));
        String heading = arguments.has(message) ? arguments.text(message) + "\n" : "";
        return Utf8.encode(heading + "stack traceback:" + (frames.isEmpty() ? "" : "\n" + frames));
    }
}
