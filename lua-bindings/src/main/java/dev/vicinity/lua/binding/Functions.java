package dev.vicinity.lua.binding;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.SharedNames;
import java.util.function.Consumer;
import java.util.function.Function;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Builds a table of functions that work with a dot or a colon. */
public final class Functions {
    /** For a function that takes any number of arguments. */
    public static final int ANY_NUMBER = Integer.MAX_VALUE;

    private final String name;
    private final LuaTable table;

    public Functions(String name) {
        this(name, new ScriptTable());
    }

    /** Adds to a table that exists. */
    public Functions(String name, LuaTable table) {
        this.name = name;
        this.table = table;
    }

    public Functions query(String function, int takes, Function<Call, ? extends Varargs> body) {
        table.rawset(SharedNames.of(function), Call.function(name + "." + function, takes, table::equals, body));
        return this;
    }

    public Functions action(String function, int takes, Consumer<Call> body) {
        return query(function, takes, call -> {
            body.accept(call);
            return LuaValue.NONE;
        });
    }

    public LuaTable table() {
        return table;
    }
}
