package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.HostTable;
import dev.vicinity.lua.table.ScriptTable;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaNil;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * Reads and writes through {@code __index} and {@code __newindex}, honouring the host's overrides at any link. Each
 * gives an outcome, in the sense of {@link Calls}.
 */
public final class Indexing {
    private static final int MAX_CHAIN = 100;

    private final FrameStack stack;
    private final Calls calls;
    private final Metatables metatables;
    private final Watchdog watchdog;

    Indexing(FrameStack stack, Calls calls, Metatables metatables, Watchdog watchdog) {
        this.stack = stack;
        this.calls = calls;
        this.metatables = metatables;
        this.watchdog = watchdog;
    }

    /** Whether it is a table that the host has not overridden. */
    private static boolean isPlain(LuaValue object) {
        return object.getClass() == ScriptTable.class;
    }

    /**
     * A short cut for when only plain tables are asked, or the host has one. Null if it takes more, such as a function. It
     * notes for the instruction where the table has the name.
     */
    static @Nullable LuaValue getFromTables(LuaValue object, LuaValue key, int[] places, int instruction) {
        if (object instanceof HostTable table) {
            return table.getmetatable() == null ? table.tryGet(key) : null;
        }
        if (key instanceof LuaString name && isPlain(object)) {
            int place = ((ScriptTable) object).placeOf(name);
            if (place >= 0) {
                places[instruction] = place;
            } else if (object.getmetatable() == null) {
                return LuaValue.NIL;
            }
        }
        for (int link = 0; link < MAX_CHAIN && isPlain(object); link++) {
            ScriptTable table = (ScriptTable) object;
            LuaValue value = table.rawget(key);
            if (!(value instanceof LuaNil) || !(table.getmetatable() instanceof ScriptTable metatable)) {
                return value;
            }
            object = metatable.rawget(LuaValue.INDEX);
        }
        return null;
    }

    /** The same for a write, with no regard to a metatable. False if it has done nothing. */
    static boolean setInTable(LuaValue object, LuaValue key, LuaValue value) {
        if (object instanceof HostTable table) {
            return table.getmetatable() == null && table.trySet(key, value);
        }
        if (isPlain(object) && (object.getmetatable() == null || !(object.rawget(key) instanceof LuaNil))) {
            ((ScriptTable) object).rawset(key, value);
            return true;
        }
        return false;
    }

    public Varargs get(LuaValue object, LuaValue key) {
        for (int link = 0; link < MAX_CHAIN; link++) {
            if (isPlain(object)) {
                LuaValue value = ((ScriptTable) object).rawget(key);
                if (!value.isnil()) {
                    return value;
                }
            } else if (belongsToHost(object)) {
                return object.get(key);
            }
            LuaValue handler = handler(object, LuaValue.INDEX, link);
            if (handler.isnil()) {
                return LuaValue.NIL;
            }
            if (handler.isfunction()) {
                return calls.begin(handler, object, key);
            }
            object = handler;
        }
        throw stack.error("loop in gettable");
    }

    Varargs set(LuaValue object, LuaValue key, LuaValue value) {
        for (int link = 0; link < MAX_CHAIN; link++) {
            if (belongsToHost(object)) {
                object.set(valid(key), value);
                watchdog.discountEngineTime();
                return LuaValue.NONE;
            }
            LuaValue handler = handler(object, LuaValue.NEWINDEX, link);
            if (object instanceof ScriptTable table
                    && (handler.isnil() || !table.rawget(key).isnil())) {
                table.rawset(key, value);
                return LuaValue.NONE;
            }
            if (handler.isfunction()) {
                return calls.begin(handler, LuaValue.varargsOf(object, key, value));
            }
            object = handler;
        }
        throw stack.error("loop in settable");
    }

    private static boolean belongsToHost(LuaValue object) {
        return object instanceof LuaUserdata || (object instanceof LuaTable && !isPlain(object));
    }

    /** Nil only for a table. */
    private LuaValue handler(LuaValue object, LuaString event, int link) {
        LuaValue handler = metatables.handler(object, event);
        if (handler.isnil() && !(object instanceof LuaTable)) {
            throw stack.attemptTo("index", object, link == 0 ? nameOfIndexed() : null);
        }
        return handler;
    }

    private @Nullable String nameOfIndexed() {
        if (!(stack.top instanceof LuaFrame frame)) {
            return null;
        }
        int i = frame.instruction();
        return switch (Lua.GET_OPCODE(i)) {
            case Lua.OP_GETTABUP -> VariableNames.ofUpvalue(frame.routine, Lua.GETARG_B(i));
            case Lua.OP_SETTABUP -> VariableNames.ofUpvalue(frame.routine, Lua.GETARG_A(i));
            case Lua.OP_GETTABLE, Lua.OP_SELF -> VariableNames.of(frame, Lua.GETARG_B(i));
            case Lua.OP_SETTABLE -> VariableNames.of(frame, Lua.GETARG_A(i));
            default -> null;
        };
    }

    private LuaValue valid(LuaValue key) {
        if (!key.isvalidkey()) {
            throw stack.error(ScriptTable.invalidKey(key));
        }
        return key;
    }
}
