package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.Dependents;
import dev.vicinity.lua.table.Owner;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** A function that only the interpreter can run. Any other function is the engine's. */
public abstract class ScriptFunction extends VarArgFunction implements Owner {
    public final Machine machine;
    private @Nullable Dependents dependents;

    ScriptFunction(Machine machine) {
        this.machine = machine;
    }

    /** For Java code that waits for the results, such as LuaJ's own use of a metamethod. */
    @Override
    public final Varargs invoke(Varargs arguments) {
        return machine.runInline(this, arguments);
    }

    @Override
    public final Dependents dependents() {
        if (dependents == null) {
            dependents = new Dependents();
        }
        return dependents;
    }
}
