package dev.vicinity.lua.table;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaError;
import org.luaj.vm2.LuaInteger;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Every table that a script sees. It uses none of the storage that it inherits, which loses keys and changes values.
 * A subclass that keeps its contents elsewhere overrides {@code rawget}, {@code rawset}, {@code rawlen} and
 * {@code next}.
 */
public class ScriptTable extends LuaTable implements Owner {
    final Entries entries;
    private @Nullable ScriptTable metatable;

    /** What this table's {@code __mode} asks of the tables whose metatable it is. */
    private Mode declaredMode = Mode.STRONG;

    /** Null while this table is not weak. */
    private @Nullable Weakness weakness;

    private @Nullable Dependents dependents;
    private @Nullable WriteWatcher watcher;

    public ScriptTable() {
        this(0, 0);
    }

    /** With room for the keys 1 to {@code items}, and for {@code fields} others. */
    public ScriptTable(int items, int fields) {
        entries = new Entries(items, fields);
    }

    /** The error for a key that is nil or NaN. */
    public static String invalidKey(LuaValue key) {
        return key.isnil() ? "table index is nil" : "table index is NaN";
    }

    @Override
    public LuaValue rawget(LuaValue key) {
        return entries.get(key);
    }

    /** Where a name is, for {@link #valueAt}, or -1 if it is not there. Not for a subclass that keeps its contents elsewhere. */
    public final int placeOf(LuaString name) {
        return entries.hash.find(name);
    }

    /** The value at a place, if this very object is the key there. Otherwise null, which says nothing of the key. */
    public final @Nullable LuaValue valueAt(int place, LuaValue key) {
        return entries.hash.strongValueAt(place, key);
    }

    @Override
    public final LuaValue rawget(int key) {
        return rawget(valueOf(key));
    }

    @Override
    public void rawset(LuaValue key, LuaValue value) {
        if (watcher != null) {
            watcher.beforeWrite(this, value);
        }
        boolean strong = weakness == null && (metatable == null || metatable.declaredMode == Mode.STRONG);
        if (strong && key instanceof LuaString name && !MODE.raweq(name)) {
            entries.setField(name, value);
        } else if (strong && key instanceof LuaInteger) {
            entries.set(key, value);
        } else {
            setAny(key, value);
        }
    }

    private void setAny(LuaValue key, LuaValue value) {
        if (!key.isvalidkey()) {
            throw new LuaError(invalidKey(key));
        }
        followMode();
        if (weakness == null) {
            entries.set(key, value);
        } else {
            weakness.set(key, value);
        }
        if (MODE.raweq(key)) {
            declaredMode = Mode.of(value);
        }
    }

    @Override
    public final void rawset(int key, LuaValue value) {
        rawset(valueOf(key), value);
    }

    @Override
    public int rawlen() {
        return entries.border();
    }

    @Override
    public Varargs next(LuaValue key) {
        if (key.isnil()) {
            followMode();
        }
        return entries.next(key);
    }

    /** How many entries it has, with any weak ones that have been collected. Not for a subclass that keeps them elsewhere. */
    public final int mostEntries() {
        return entries.count();
    }

    @Override
    public final void presize(int items) {
        entries.reserve(items);
    }

    /** For a constructor: sets the keys that follow {@code after} to {@code count} values. */
    public final void setItems(int after, LuaValue[] values, int from, int count) {
        entries.setItems(after, values, from, count);
    }

    @Override
    public final LuaValue get(LuaValue key) {
        return metatable == null ? rawget(key) : gettable(this, key);
    }

    @Override
    public final LuaValue get(int key) {
        return get(valueOf(key));
    }

    @Override
    public final void set(LuaValue key, LuaValue value) {
        if (metatable == null) {
            rawset(key, value);
        } else {
            settable(this, key, value);
        }
    }

    @Override
    public final void set(int key, LuaValue value) {
        set(valueOf(key), value);
    }

    @Override
    public final int length() {
        return len().toint();
    }

    @Override
    public boolean eq_b(LuaValue other) {
        if (raweq(other)) {
            return true;
        }
        return metatable != null
                && other instanceof ScriptTable table
                && table.metatable != null
                && eqmtcall(this, metatable, table, table.metatable);
    }

    @Override
    public final @Nullable LuaValue getmetatable() {
        return metatable;
    }

    @Override
    public final LuaValue setmetatable(@Nullable LuaValue metatable) {
        this.metatable = (ScriptTable) metatable;
        followMode();
        return this;
    }

    @Override
    public final Dependents dependents() {
        if (dependents == null) {
            dependents = new Dependents();
        }
        return dependents;
    }

    /** What notices that this table has become garbage, if it has a {@code __gc} that is yet to be called. */
    public final @Nullable Object finalizerMark() {
        return dependents == null ? null : dependents.finalizerMark;
    }

    public final void setFinalizerMark(@Nullable Object mark) {
        dependents().finalizerMark = mark;
    }

    public final @Nullable WriteWatcher watcher() {
        return watcher;
    }

    public final void setWatcher(@Nullable WriteWatcher watcher) {
        this.watcher = watcher;
    }

    /** A metatable does not know its tables, so each one looks for a change of {@code __mode} as it is used. */
    private void followMode() {
        Mode mode = metatable == null ? Mode.STRONG : metatable.declaredMode;
        if (mode != (weakness == null ? Mode.STRONG : weakness.mode)) {
            Weakness changed = new Weakness(entries, mode);
            changed.storeAllAgain();
            weakness = mode == Mode.STRONG ? null : changed;
        } else if (weakness != null) {
            weakness.dropCollected();
        }
    }
}
