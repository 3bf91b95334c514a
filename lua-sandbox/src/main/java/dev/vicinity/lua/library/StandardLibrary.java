package dev.vicinity.lua.library;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.SharedNames;
import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.vm.Machine;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Function;
import org.luaj.vm2.LuaFunction;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The globals that every script starts with. */
public final class StandardLibrary {
    private final Machine machine;
    private final LuaTable globals = new ScriptTable();
    private final Chunks chunks;
    private final Modules modules;

    /** {@code resolve} turns a script's path into one under {@code root}, or throws. */
    public StandardLibrary(
            Machine machine, Host host, Path root, Function<String, Path> resolve, OutputStream printTo) {
        this.machine = machine;
        ProjectFiles files = new ProjectFiles(machine, root, resolve);
        chunks = new Chunks(machine, globals, files);

        Functions base = new Functions(machine, globals);
        modules = new Modules(machine, host, base, files, chunks);
        BaseFunctions.addTo(base, machine, printTo);
        RawFunctions.addTo(base, machine);
        ErrorFunctions.addTo(base, machine);
        chunks.addTo(base);

        StringFunctions.addTo(module("string"), machine);
        TableFunctions.addTo(module("table"), machine);
        MathFunctions.addTo(module("math"));
        BitFunctions.addTo(module("bit32"));
        CoroutineFunctions.addTo(module("coroutine"), machine);
        TimeFunctions.addTo(module("os"));
        module("debug").add("traceback", arguments -> ErrorFunctions.traceback(machine, arguments));
        module("vfs").addForDotOrColon("read", arguments -> files.read(arguments.text(1)));
        Functions json = module("json");
        json.addForDotOrColon("encode", arguments -> JsonEncoder.encode(machine, arguments.any(1)));
        json.addForDotOrColon("decode", arguments -> JsonDecoder.decode(machine, host, arguments.text(1)));

        addStandard("package", modules.packageTable());
        addStandard("_G", globals);
        globals.rawset("_VERSION", "Lua 5.2");
        globals.rawset("unpack", globals.get("table").get("unpack"));
    }

    private Functions module(String name) {
        LuaTable table = new ScriptTable();
        addStandard(name, table);
        return new Functions(machine, table);
    }

    private void addStandard(String name, LuaTable table) {
        globals.rawset(SharedNames.of(name), table);
        modules.addStandard(name, table);
    }

    public LuaTable globals() {
        return globals;
    }

    public void provide(String name, LuaValue module) {
        modules.provide(name, module);
    }

    public LuaFunction load(String source, String chunkName, LuaValue environment) {
        return chunks.compile(Utf8.encode(source), chunkName, environment);
    }

    public LuaFunction loadFile(Path file, String chunkName) {
        return chunks.loadFile(file, chunkName, globals);
    }
}
