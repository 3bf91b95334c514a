package dev.vicinity.lua.library;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Numerals;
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
        functions.add("insert", tables::insert);
        functions.add("remove", tables::remove);
        functions.add("concat", tables::concat);
        functions.add("sort", tables::sort);
        functions.add("pack", TableFunctions::pack);
        functions.add("unpack", TableFunctions::unpack);
        functions.add("maxn", TableFunctions::maxn);
    }

    private Varargs insert(Arguments arguments) {
        LuaTable table = arguments.table(1);
        int end = length(arguments) + 1;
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

    private LuaValue remove(Arguments arguments) {
        LuaTable table = arguments.table(1);
        int length = length(arguments);
        int position = arguments.integer(2, length);
        arguments.check(position == length || (position >= 1 && position - 1 <= length), 2, "position out of bounds");
        LuaValue removed = get(table, position);
        for (; position < length; position++) {
            put(table, position, get(table, position + 1));
        }
        put(table, position, LuaValue.NIL);
        return removed;
    }

    private LuaValue concat(Arguments arguments) {
        LuaString separator = arguments.string(2, LuaValue.EMPTYSTRING);
        LuaTable table = arguments.table(1);
        int first = arguments.integer(3, 1);
        int last = arguments.has(4) ? arguments.integer(4) : length(arguments);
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

    private static Varargs unpack(Arguments arguments) {
        LuaTable table = arguments.table(1);
        int first = arguments.integer(2, 1);
        long count = (arguments.has(3) ? arguments.integer(3) : length(arguments)) - (long) first + 1;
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

    private Varargs sort(Arguments arguments) {
        LuaTable table = arguments.table(1);
        LuaValue[] items = new LuaValue[Math.max(0, length(arguments))];
        LuaValue order = arguments.has(2) ? arguments.function(2) : LuaValue.NIL;
        Arrays.setAll(items, i -> get(table, i + 1));
        mergeSort(items.clone(), items, 0, items.length, order);
        for (int i = 0; i < items.length; i++) {
            put(table, i + 1, items[i]);
        }
        return LuaValue.NONE;
    }

    /** Java's sort wants a three-way comparison, which would double the calls, and throws on a sloppy order. */
    private void mergeSort(LuaValue[] spare, LuaValue[] sorted, int start, int end, LuaValue order) {
        if (end - start < 2) {
            return;
        }
        int middle = (start + end) >>> 1;
        mergeSort(sorted, spare, start, middle, order);
        mergeSort(sorted, spare, middle, end, order);
        int left = start;
        int right = middle;
        for (int i = start; i < end; i++) {
            boolean takeRight = left == middle || (right < end && precedes(spare[right], spare[left], order));
            sorted[i] = takeRight ? spare[right++] : spare[left++];
        }
    }

    private boolean precedes(LuaValue a, LuaValue b, LuaValue order) {
        machine.watchdog().charge(1);
        return order.isnil() ? machine.operators().less(a, b) : order.call(a, b).toboolean();
    }

    private static int length(Arguments arguments) {
        LuaValue length = Numerals.asNumber(arguments.table(1).len());
        if (length.isnil()) {
            throw arguments.error("object length is not a number");
        }
        return (int) length.todouble();
    }

    private static LuaValue get(LuaTable table, int index) {
        return table.rawget(index);
    }

    private void put(LuaTable table, int index, LuaValue value) {
        machine.watchdog().charge(1);
        table.rawset(index, value);
    }
}
