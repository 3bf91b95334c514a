package dev.vicinity.lua.library;

import dev.vicinity.lua.value.SharedNames;
import dev.vicinity.lua.vm.Builtin;
import dev.vicinity.lua.vm.FrameStack;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.NumberFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A table of library functions under construction. Each gives an outcome, in the sense of {@code Calls}. */
final class Functions {
    /** The body of a {@link NumberFunction}. */
    interface OnNumbers {
        @Nullable
        LuaValue applyTo(LuaValue[] numbers, int first, int count);
    }

    private final Machine machine;
    private final LuaTable table;

    Functions(Machine machine, LuaTable table) {
        this.machine = machine;
        this.table = table;
    }

    void add(String name, Function<Arguments, Varargs> body) {
        table.rawset(SharedNames.of(name), create(name, body));
    }

    /** As {@link #add}, with a short cut for calls whose arguments are all numbers. */
    void add(String function, Function<Arguments, Varargs> body, OnNumbers shortCut) {
        FrameStack stack = machine.stack();
        table.rawset(SharedNames.of(function), new NumberFunction(machine) {
            @Override
            protected Varargs apply(Varargs values) {
                return body.apply(new Arguments(stack, function, values));
            }

            @Override
            protected @Nullable LuaValue applyTo(LuaValue[] numbers, int first, int count) {
                return shortCut.applyTo(numbers, first, count);
            }
        });
    }

    /** As {@link #add}, for a module that is not Lua's own: it may be called with a colon too. */
    void addForDotOrColon(String name, Function<Arguments, Varargs> body) {
        add(
                name,
                given -> body.apply(
                        given.get(1).raweq(table) ? new Arguments(machine.stack(), name, given.from(2)) : given));
    }

    /** A function that is not put in the table, such as an iterator. */
    LuaValue create(String function, Function<Arguments, Varargs> body) {
        FrameStack stack = machine.stack();
        return new Builtin(machine) {
            @Override
            protected Varargs apply(Varargs values) {
                return body.apply(new Arguments(stack, function, values));
            }
        };
    }

    LuaTable table() {
        return table;
    }
}
