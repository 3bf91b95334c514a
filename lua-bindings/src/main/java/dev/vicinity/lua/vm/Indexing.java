package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.ScriptTable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaUserdata;
import org.luaj.vm2.LuaValue;

/** Reads and writes through {@code __index} and {@code __newindex}, honouring the host's overrides at any link. */
final class Indexing {
    private static final int MAX_CHAIN = 100;

    private final FrameStack stack;
    private final Operators operators;

    Indexing(FrameStack stack, Operators operators) {
        this.stack = stack;
        this.operators = operators;
    }

    boolean allows(LuaValue object, LuaString event) {
        return object instanceof LuaTable
                || object instanceof LuaUserdata
                || !operators.metamethod(object, event).isnil();
    }

    LuaValue get(LuaValue object, LuaValue key) {
        return isBare(object) ? object.rawget(key) : getThroughChain(object, key);
    }

    private LuaValue getThroughChain(LuaValue object, LuaValue key) {
        for (int i = 0; i < MAX_CHAIN; i++) {
            if (isPlain(object)) {
                LuaValue value = object.rawget(key);
                if (!value.isnil() || object.getmetatable() == null) {
                    return value;
                }
            } else if (belongsToHost(object)) {
                return object.get(key);
            }
            LuaValue handler = handler(object, LuaValue.INDEX);
            if (handler.isnil()) {
                return LuaValue.NIL;
            }
            if (handler.isfunction()) {
                return handler.call(object, key);
            }
            object = handler;
        }
        throw stack.error("loop in gettable");
    }

    void set(LuaValue object, LuaValue key, LuaValue value) {
        if (isBare(object)) {
            object.rawset(key, value);
        } else {
            setThroughChain(object, key, value);
        }
    }

    private void setThroughChain(LuaValue object, LuaValue key, LuaValue value) {
        for (int i = 0; i < MAX_CHAIN; i++) {
            if (belongsToHost(object)) {
                object.set(valid(key), value);
                return;
            }
            LuaValue handler = handler(object, LuaValue.NEWINDEX);
            if (object instanceof LuaTable table
                    && (handler.isnil() || !table.rawget(key).isnil())) {
                table.rawset(valid(key), value);
                return;
            }
            if (handler.isfunction()) {
                handler.call(object, key, value);
                return;
            }
            object = handler;
        }
        throw stack.error("loop in settable");
    }

    private static boolean isBare(LuaValue object) {
        return isPlain(object) && object.getmetatable() == null;
    }

    private static boolean isPlain(LuaValue object) {
        return object.getClass() == ScriptTable.class;
    }

    private static boolean belongsToHost(LuaValue object) {
        return object instanceof LuaUserdata || (object instanceof LuaTable && !isPlain(object));
    }

    /** Nil only for a table. */
    private LuaValue handler(LuaValue object, LuaString event) {
        LuaValue handler = operators.metamethod(object, event);
        if (handler.isnil() && !(object instanceof LuaTable)) {
            throw stack.error("attempt to index a " + object.typename() + " value");
        }
        return handler;
    }

    private LuaValue valid(LuaValue key) {
        if (!key.isvalidkey()) {
            throw stack.error(ScriptTable.invalidKey(key));
        }
        return key;
    }
}
