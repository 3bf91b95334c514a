package dev.vicinity.lua.table;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaBoolean;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/**
 * What the host has lately made of small tables of plain values, by their contents. Scripts write the same table out again
 * and again, and it is then read once and held once. For one thread.
 */
public final class RecentTables<T> {
    private static final int PLACES = 256;
    private static final int MOST_PARTS = 64;
    private static final int LONGEST_TEXT = 200;

    /** In a spelling, what stands before and after the entries of a table. */
    private static final LuaValue OPEN = LuaValue.userdataOf("{");

    private static final LuaValue CLOSE = LuaValue.NIL;

    @SuppressWarnings("ArrayRecordComponent") // Never compared as a record.
    private record Entry<T>(LuaValue[] spelling, T result) {}

    @SuppressWarnings({"unchecked", "rawtypes"})
    private final @Nullable Entry<T>[] entries = new Entry[PLACES];

    private final Function<LuaValue, T> read;

    /** {@code read} must depend on nothing but the table's keys and values, and give a result that never changes. */
    public RecentTables(Function<LuaValue, T> read) {
        this.read = read;
    }

    public T get(LuaValue table) {
        LuaValue[] spelling = new LuaValue[MOST_PARTS];
        int length = spell(table, spelling, 0);
        if (length < 0) {
            return read.apply(table);
        }
        int hash = 0;
        for (int i = 0; i < length; i++) {
            hash = 31 * hash
                    + (spelling[i] instanceof LuaString || spelling[i] instanceof LuaNumber
                            ? Hashes.quick(spelling[i])
                            : 0);
        }
        int place = (hash ^ hash >>> 8 ^ hash >>> 16) & (PLACES - 1);
        Entry<T> known = entries[place];
        if (known == null || !isSame(known.spelling, spelling, length)) {
            known = new Entry<>(Arrays.copyOf(spelling, length), read.apply(table));
            entries[place] = known;
        }
        return known.result;
    }

    @SuppressWarnings("ReferenceEquality") // Only a short cut.
    private static boolean isSame(LuaValue[] known, LuaValue[] spelling, int length) {
        boolean same = known.length == length;
        for (int i = 0; i < length && same; i++) {
            same = known[i] == spelling[i] || known[i].raweq(spelling[i]);
        }
        return same;
    }

    /** Returns where the value's parts end, or -1 if it is too large or holds anything that has an identity. */
    private static int spell(LuaValue value, LuaValue[] into, int start) {
        if (start < 0 || start == into.length) {
            return -1;
        }
        if (value.getClass() != ScriptTable.class) {
            into[start] = value;
            boolean plain = value instanceof LuaString text
                    ? text.m_bytes.length <= LONGEST_TEXT
                    : value instanceof LuaNumber || value instanceof LuaBoolean;
            return plain ? start + 1 : -1;
        }
        Entries table = ((ScriptTable) value).entries;
        if (table.capacity() > MOST_PARTS) {
            return -1;
        }
        into[start] = OPEN;
        int end = start + 1;
        for (int index = 1; index <= table.items() && end >= 0; index++) {
            LuaValue key = LuaValue.valueOf(index);
            end = spellEntry(key, table.get(key), into, end);
        }
        for (int entry = 0; entry < table.hash.used() && end >= 0; entry++) {
            end = spellEntry(table.hash.keyAt(entry), table.hash.valueAt(entry), into, end);
        }
        if (end < 0 || end == into.length) {
            return -1;
        }
        into[end] = CLOSE;
        return end + 1;
    }

    private static int spellEntry(LuaValue key, LuaValue value, LuaValue[] into, int start) {
        return key.isnil() || value.isnil() ? start : spell(value, into, spell(key, into, start));
    }
}
