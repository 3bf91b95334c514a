package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.Coroutine;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Thrown;
import dev.vicinity.lua.vm.Utf8;
import org.luaj.vm2.LuaValue;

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
            try {
                return LuaValue.varargsOf(LuaValue.TRUE, machine.protect(function, arguments.from(2)));
            } catch (Thrown error) {
                return LuaValue.varargsOf(LuaValue.FALSE, error.getMessageObject());
            }
        });
        base.add("xpcall", arguments -> {
            LuaValue handler = arguments.any(2);
            try {
                return LuaValue.varargsOf(LuaValue.TRUE, machine.protect(arguments.get(1), arguments.from(3)));
            } catch (Thrown error) {
                return LuaValue.varargsOf(LuaValue.FALSE, machine.handle(error, handler));
            }
        });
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
