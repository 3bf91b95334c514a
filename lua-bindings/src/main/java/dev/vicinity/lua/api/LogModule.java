package dev.vicinity.lua.api;

import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.sandbox.Sandbox;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.Varargs;

/** The global {@code log}, which writes to the logger {@code dev.vicinity.script}. */
final class LogModule {
    private LogModule() {}

    static LuaTable table(Sandbox sandbox) {
        return new Functions("log")
                .action("info", Functions.ANY_NUMBER, call -> Context.LOGGER.info(line(sandbox, call.rest())))
                .action("warn", Functions.ANY_NUMBER, call -> Context.LOGGER.warning(line(sandbox, call.rest())))
                .action("error", Functions.ANY_NUMBER, call -> Context.LOGGER.severe(line(sandbox, call.rest())))
                .table();
    }

    private static String line(Sandbox sandbox, Varargs values) {
        return IntStream.rangeClosed(1, values.narg())
                .mapToObj(i -> sandbox.toText(values.arg(i)))
                .collect(Collectors.joining(" "));
    }
}
