package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.FrameStack;
import java.util.function.Function;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** A table of library functions under construction. */
final class Functions {
    private final FrameStack stack;
    private final LuaTable table;

    Functions(FrameStack stack, LuaTable table) {
        this.stack = stack;
        this.table = table;
    }

    void add(String name, Function<Arguments, Varargs> body) {
        table.rawset(name, create(name, body));
    }

    /** As {@link #add}, for a module that is not Lua's own: it may be called with a colon too. */
    void addForDotOrColon(String name, Function<Arguments, Varargs> body) {
        add(name, given -> body.apply(given.get(1).raweq(table) ? new Arguments(stack, name, given.from(2)) : given));
    }

    /** A function that is not put in the table, such as an iterator. */
    LuaValue create(String name, Function<Arguments, Varargs> body) {
        return new Builtin(stack, name, body);
    }

    LuaTable table() {
        return table;
    }

    private static final class Builtin extends VarArgFunction {
        private final FrameStack stack;
        private final Function<Arguments, Varargs> body;

        Builtin(FrameStack stack, String name, Function<Arguments, Varargs> body) {
            this.stack = stack;
            this.name = name;
            this.body = body;
        }

        @Override
        public Varargs invoke(Varargs values) {
            return body.apply(new Arguments(stack, name, values));
        }
    }
}
