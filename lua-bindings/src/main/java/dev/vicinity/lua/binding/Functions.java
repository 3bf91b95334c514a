package dev.vicinity.lua.binding;

import dev.vicinity.lua.table.ScriptTable;
import java.util.function.Consumer;
import java.util.function.Function;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** Builds a table of functions that work with a dot or a colon. */
final class Functions {
    private final String name;
    private final LuaTable table = new ScriptTable();

    Functions(String name) {
        this.name = name;
    }

    Functions query(String function, Function<Call, LuaValue> body) {
        table.set(function, Call.function(name + "." + function, table::equals, body));
        return this;
    }

    Functions action(String function, Consumer<Call> body) {
        return query(function, call -> {
            body.accept(call);
            return LuaValue.NONE;
        });
    }

    LuaTable table() {
        return table;
    }
}
