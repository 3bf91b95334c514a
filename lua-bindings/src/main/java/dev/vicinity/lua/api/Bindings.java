package dev.vicinity.lua.api;

import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.DiscardedCopy;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.LuaModule;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.sandbox.Sandbox;
import dev.vicinity.lua.table.ScriptTable;
import java.util.List;
import java.util.OptionalInt;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Installs the kernel's Lua API in a sandbox, and then any further modules. */
public final class Bindings {
    private final Sandbox sandbox;
    private final EngineModule engine;
    private final InputModule input;
    private final LuaTable streaming;

    public Bindings(Context context, List<String> arguments, List<LuaModule> modules) {
        sandbox = context.sandbox;
        engine = new EngineModule(context);
        input = new InputModule(context);
        LuaTable globals = sandbox.globals();
        globals.set("engine", engine.table(arguments));
        globals.set("input", input.table());
        LuaValue vfs = globals.get("vfs");
        vfs.set(
                "exists",
                Call.function(
                        "vfs.exists", 1, vfs::equals, call -> LuaValue.valueOf(call.get("path", context::exists))));
        checkArity("vfs", "read");
        checkArity("json", "encode");
        checkArity("json", "decode");

        sandbox.provide("@builtin::systems.culling", CullingModule.table(context));
        sandbox.provide(
                "@builtin::assets",
                new Functions("assets")
                        .query(
                                "bounds",
                                1,
                                call -> context.toLua(context.world.art().bounds(call.get("name", Read::text))))
                        .table());
        globals.set("log", LogModule.table(sandbox));
        globals.set("entity", new EntityModule(context).table());
        globals.set("component", new ComponentModule(context).table());
        globals.set(
                "component_snapshot",
                Call.function(
                        "component_snapshot",
                        1,
                        call -> DiscardedCopy.orCopy(
                                context,
                                call.get("entity", Read::entity).componentSnapshot(),
                                "component_snapshot",
                                "write to what component.get gives")));
        streaming = new StreamingModule(context).table();
        sandbox.provide("@builtin::systems.spatialStreaming.spatialStreaming", streaming);
        modules.forEach(module -> module.install(context));
    }

    /** For a function of the sandbox's that takes one argument and is not Lua's own. */
    private void checkArity(String module, String name) {
        LuaValue table = sandbox.globals().get(module);
        LuaValue unchecked = table.get(name);
        table.set(
                name,
                Call.function(
                        module + "." + name,
                        1,
                        table::equals,
                        call -> unchecked.invoke(call.rest()).arg1()));
    }

    /** The globals, and {@code streaming} unless the level has a global of that name. */
    public LuaTable consoleEnvironment() {
        LuaTable globals = sandbox.globals();
        LuaTable environment = new ScriptTable();
        if (globals.rawget("streaming").isnil()) {
            environment.set("streaming", streaming);
        }
        LuaTable toGlobals = new ScriptTable();
        toGlobals.rawset(LuaValue.INDEX, globals);
        toGlobals.rawset(LuaValue.NEWINDEX, globals);
        environment.setmetatable(toGlobals);
        return environment;
    }

    public void keyChanged(int code, boolean down) {
        input.keyChanged(code, down);
    }

    public OptionalInt exitCode() {
        return engine.exitCode();
    }
}
