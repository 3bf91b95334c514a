package dev.vicinity.lua.library;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.vm.Machine;
import java.util.Arrays;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code table} table. As in Lua 5.2 it honours {@code __len} and no other metamethod. */
final class TableFunctions {
    static final int MAX_RESULTS = 1_000_000;

    private final Machine machine;

    private TableFunctions(Machine machine) {
        this.machine = machine;
    }

    static void addTo(Functions functions, Machine machine) {
        TableFunctions tables = new TableFunctions(machine);
        functions.add("insert", arguments -> tables.withLength(arguments, tables::insert));
        functions.add("remove", arguments -> tables.withLength(arguments, tables::remove));
        functions.add("concat", arguments -> tables.withLast(arguments, 4, tables::concat));
        functions.add("sort", arguments -> tables.withLength(arguments, tables::sort));
        functions.add("pack", TableFunctions::pack);
        functions.add("unpack", arguments -> tables.withLast(arguments, 3, TableFunctions::unpack));
        functions.add("maxn", TableFunctions::maxn);
    }

    private Varargs insert(Arguments arguments, int length) {
        LuaTable table = arguments.table(1);
        int end = length + 1;
        if (arguments.count() != 2 && arguments.count() != 3) {
            throw arguments.error("wrong number of arguments to 'insert'");
        }
        int position = arguments.count() == 3 ? arguments.integer(2) : end;
        arguments.check(arguments.count() == 2 || (position >= 1 && position <= end), 2, "position out of bounds");
        for (int i = end; i > position; i--) {
            put(table, i, get(table, i - 1));
        }
        put(table, position, arguments.get(arguments.count()));
        return LuaValue.NONE;
    }

    private LuaValue remove(Arguments arguments, int length) {
        LuaTable table = arguments.table(1);
        int position = arguments.integer(2, length);
        arguments.check(position == length || (position >= 1 && position - 1 <= length), 2, "position out of bounds");
        LuaValue removed = get(table, position);
        for (; position < length; position++) {
            put(table, position, get(table, position + 1));
        }
        put(table, position, LuaValue.NIL);
        return removed;
    }

    private LuaValue concat(Arguments arguments, int last) {
        LuaString separator = arguments.string(2, LuaValue.EMPTYSTRING);
        LuaTable table = arguments.table(1);
        int first = arguments.integer(3, 1);
        Bytes joined = new Bytes();
        for (long i = first; i <= last; i++) {
            machine.watchdog().charge(1);
            LuaValue item = get(table, (int) i);
            if (!item.isstring()) {
                throw arguments.error(
                        "invalid value (" + item.typename() + ") at index " + i + " in table for 'concat'");
            }
            joined.add(Numerals.asString(item));
            if (i < last) {
                joined.add(separator);
            }
        }
        return joined.toLua();
    }

    private static LuaValue pack(Arguments arguments) {
        LuaTable table = new ScriptTable(arguments.count(), 1);
        for (int i = 1; i <= arguments.count(); i++) {
            table.rawset(i, arguments.get(i));
        }
        table.rawset("n", arguments.count());
        return table;
    }

    private static Varargs unpack(Arguments arguments, int last) {
        LuaTable table = arguments.table(1);
        int first = arguments.integer(2, 1);
        long count = last - (long) first + 1;
        if (count > MAX_RESULTS) {
            throw arguments.error("too many results to unpack");
        }
        LuaValue[] values = new LuaValue[(int) Math.max(0, count)];
        Arrays.setAll(values, i -> get(table, first + i));
        return LuaValue.varargsOf(values);
    }

    private static LuaValue maxn(Arguments arguments) {
        double largest = 0;
        for (LuaValue key : arguments.table(1).keys()) {
            if (key instanceof LuaNumber) {
                largest = Math.max(largest, key.todouble());
            }
        }
        return LuaValue.valueOf(largest);
    }

    private Varargs sort(Arguments arguments, int length) {
        LuaTable table = arguments.table(1);
        LuaValue[] items = new LuaValue[Math.max(0, length)];
        LuaValue order = arguments.has(2) ? arguments.function(2) : LuaValue.NIL;
        Arrays.setAll(items, i -> get(table, i + 1));
        return new MergeSort(machine, items, order, sorted -> putAll(table, sorted)).proceed();
    }

    private Varargs putAll(LuaTable table, LuaValue[] items) {
        for (int i = 0; i < items.length; i++) {
            put(table, i + 1, items[i]);
        }
        return LuaValue.NONE;
    }

    /** Runs the body with the argument at {@code index}, which defaults to the table's length. */
    private Varargs withLast(Arguments arguments, int index, Body body) {
        return arguments.get(1).istable() && arguments.has(index)
                ? body.apply(arguments, arguments.integer(index))
                : withLength(arguments, body);
    }

    private Varargs withLength(Arguments arguments, Body body) {
        LuaTable table = arguments.table(1);
        LuaValue handler = table.metatag(LuaValue.LEN);
        if (handler.isnil()) {
            return body.apply(arguments, table.rawlen());
        }
        machine.calls().await(results -> {
            LuaValue length = Numerals.asNumber(results.arg1());
            if (length.isnil()) {
                throw arguments.error("object length is not a number");
            }
            return body.apply(arguments, (int) length.todouble());
        });
        return machine.calls().begin(handler, LuaValue.varargsOf(table, table));
    }

    private static LuaValue get(LuaTable table, int index) {
        return table.rawget(index);
    }

    private void put(LuaTable table, int index, LuaValue value) {
        machine.watchdog().charge(1);
        table.rawset(index, value);
    }

    private interface Body {
        Varargs apply(Arguments arguments, int length);
    }
}
