package dev.vicinity.lua.library;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import dev.vicinity.lua.vm.Machine;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code require} and the {@code package} table. It searches {@code preload}, the project, and what the host provides. */
final class Modules {
    private final Machine machine;
    private final Host host;
    private final Functions packageTable;
    private final LuaTable loaded = new ScriptTable();
    private final LuaTable preload = new ScriptTable();
    private final ModuleFiles files;
    private final Map<String, LuaValue> provided = new HashMap<>();

    /** The standard tables that have not been required yet. A project's file of the same name comes before one. */
    private final Map<LuaString, LuaValue> standard = new HashMap<>();

    Modules(Machine machine, Host host, Functions base, ProjectFiles projectFiles, Chunks chunks) {
        this.machine = machine;
        this.host = host;
        packageTable = new Functions(machine, new ScriptTable());
        files = new ModuleFiles(machine, projectFiles, chunks, loaded);
        base.add("require", arguments -> require(arguments.string(1)));

        LuaTable searchers = new ScriptTable();
        searchers.rawset(
                1, base.create("searcher", arguments -> machine.indexing().get(preload, arguments.string(1))));
        searchers.rawset(2, base.create("searcher", arguments -> searchProject(arguments.text(1))));
        searchers.rawset(3, base.create("searcher", arguments -> searchProvided(arguments.text(1))));
        LuaTable fields = packageTable.table();
        fields.rawset("loaded", loaded);
        fields.rawset("preload", preload);
        fields.rawset("searchers", searchers);
        fields.rawset("loaders", searchers);
        fields.rawset("path", "?.lua;?/init.lua");
        fields.rawset("cpath", "");
        fields.rawset("config", "/\n;\n?\n!\n-\n");
        packageTable.add("searchpath", files::searchPath);
        packageTable.add(
                "loadlib",
                arguments -> LuaValue.varargsOf(
                        LuaValue.NIL, LuaValue.valueOf("scripts cannot load native code"), LuaValue.valueOf("absent")));
    }

    LuaTable packageTable() {
        return packageTable.table();
    }

    void provide(String name, LuaValue module) {
        provided.put(name, module);
    }

    void addStandard(String name, LuaValue module) {
        standard.put(Utf8.encode(name), module);
        loaded.rawset(name, module);
    }

    private Varargs require(LuaString name) {
        LuaValue module = loaded.get(name);
        if (module.equals(standard.remove(name)) && files.exists(Utf8.decode(name), path())) {
            loaded.set(name, LuaValue.NIL);
        } else if (module.toboolean()) {
            return module;
        }
        if (!(packageTable().get("searchers") instanceof LuaTable searchers)) {
            throw machine.stack().error("'package.searchers' must be a table");
        }
        return search(name, searchers, 1, "");
    }

    private Varargs search(LuaString name, LuaTable searchers, int index, String tried) {
        LuaValue searcher = searchers.rawget(index);
        if (searcher.isnil()) {
            throw machine.stack().error("module '" + Utf8.decode(name) + "' not found:" + tried);
        }
        machine.calls().await(found -> {
            LuaValue loader = found.arg1();
            if (loader.isfunction()) {
                machine.calls().await(results -> keep(name, results.arg1()));
                return machine.calls().begin(loader, LuaValue.varargsOf(name, found.arg(2)));
            }
            String why = loader.isstring() ? Utf8.decode(Numerals.asString(loader)) : "";
            return search(name, searchers, index + 1, tried + why);
        });
        return machine.calls().begin(searcher, name);
    }

    private LuaValue keep(LuaString name, LuaValue result) {
        if (!result.isnil()) {
            loaded.set(name, result);
        } else if (loaded.get(name).isnil()) {
            loaded.set(name, LuaValue.TRUE);
        }
        return loaded.get(name);
    }

    private Varargs searchProject(String name) {
        return host.reservesModule(name) ? LuaValue.NONE : files.search(name, path());
    }

    private String path() {
        LuaValue path = packageTable().get("path");
        if (!path.isstring()) {
            throw machine.stack().error("'package.path' must be a string");
        }
        return Utf8.decode(Numerals.asString(path));
    }

    private Varargs searchProvided(String name) {
        LuaValue module = provided.get(name);
        if (module != null) {
            return machine.function(() -> module);
        }
        if (host.reservesModule(name)) {
            String advice = host.adviceOnMissingModule(name, new TreeSet<>(provided.keySet()));
            throw machine.stack().error("module '" + name + "' not found" + advice);
        }
        return LuaValue.NONE;
    }
}
