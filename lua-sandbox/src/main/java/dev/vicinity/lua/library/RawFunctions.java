package dev.vicinity.lua.library;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Metatables;
import dev.vicinity.lua.vm.TableIterator;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The base functions that walk tables, pass by metamethods, and get and set metatables. */
final class RawFunctions {
    private static final LuaString PAIRS = LuaValue.valueOf("__pairs");
    private static final LuaString IPAIRS = LuaValue.valueOf("__ipairs");

    private RawFunctions() {}

    static void addTo(Functions base, Machine machine) {
        LuaValue next = next(machine);
        LuaValue nextIndex = nextIndex(machine);
        base.table().rawset("next", next);
        base.add("pairs", arguments -> iterate(machine, arguments, PAIRS, next, LuaValue.NIL));
        base.add("ipairs", arguments -> iterate(machine, arguments, IPAIRS, nextIndex, LuaValue.ZERO));
        base.add("rawequal", arguments -> LuaValue.valueOf(arguments.any(1).raweq(arguments.any(2))));
        base.add("rawget", arguments -> arguments.table(1).rawget(arguments.any(2)));
        base.add("rawset", RawFunctions::rawset);
        base.add("rawlen", RawFunctions::rawlen);
        base.add("getmetatable", arguments -> getMetatable(machine.metatables(), arguments.any(1)));
        base.add("setmetatable", arguments -> setMetatable(machine, arguments));
    }

    private static Varargs iterate(
            Machine machine, Arguments arguments, LuaString event, LuaValue step, LuaValue start) {
        LuaValue handler = machine.metatables().handler(arguments.get(1), event);
        if (handler.isnil()) {
            return LuaValue.varargsOf(step, arguments.table(1), start);
        }
        machine.calls().await(loop -> LuaValue.varargsOf(loop.arg(1), loop.arg(2), loop.arg(3)));
        return machine.calls().begin(handler, arguments.get(1));
    }

    private static LuaValue next(Machine machine) {
        return new TableIterator(machine) {
            @Override
            protected Varargs apply(Varargs values) {
                return step(new Arguments(machine.stack(), "next", values).table(1), values.arg(2));
            }

            @Override
            protected Varargs step(LuaTable table, LuaValue key) {
                return table.next(key);
            }
        };
    }

    private static LuaValue nextIndex(Machine machine) {
        return new TableIterator(machine) {
            @Override
            protected Varargs apply(Varargs values) {
                Arguments arguments = new Arguments(machine.stack(), "ipairs", values);
                LuaValue index = LuaValue.valueOf(arguments.integer(2));
                return step(arguments.table(1), index);
            }

            @Override
            protected Varargs step(LuaTable table, LuaValue key) {
                if (!(key instanceof LuaInteger previous)) {
                    return apply(LuaValue.varargsOf(table, key));
                }
                LuaValue index = LuaValue.valueOf(previous.v + 1);
                LuaValue value = table.rawget(index);
                return value.isnil() ? LuaValue.NIL : LuaValue.varargsOf(index, value);
            }
        };
    }

    private static LuaValue rawset(Arguments arguments) {
        LuaTable table = arguments.table(1);
        LuaValue key = arguments.any(2);
        LuaValue value = arguments.any(3);
        if (!key.isvalidkey()) {
            throw arguments.error(ScriptTable.invalidKey(key));
        }
        table.rawset(key, value);
        return table;
    }

    private static LuaValue rawlen(Arguments arguments) {
        LuaValue value = arguments.get(1);
        arguments.check(value.istable() || value instanceof LuaString, 1, "table or string expected");
        return LuaValue.valueOf(value.rawlen());
    }

    private static LuaValue getMetatable(Metatables metatables, LuaValue value) {
        LuaValue metatable = metatables.of(value);
        if (metatable == null) {
            return LuaValue.NIL;
        }
        LuaValue standIn = metatable.rawget(LuaValue.METATABLE);
        return standIn.isnil() ? metatable : standIn;
    }

    private static Varargs setMetatable(Machine machine, Arguments arguments) {
        LuaTable table = arguments.table(1);
        LuaValue metatable = arguments.get(2);
        arguments.check(
                arguments.count() >= 2 && (metatable.isnil() || metatable.istable()), 2, "nil or table expected");
        if (!table.metatag(LuaValue.METATABLE).isnil()) {
            throw arguments.error("cannot change a protected metatable");
        }
        table.setmetatable(metatable.isnil() ? null : metatable);
        return machine.finalizers().markIfAsked((ScriptTable) table);
    }
}
