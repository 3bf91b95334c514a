package dev.vicinity.lua.table;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Stands in a table's slot for a key or a value that may be collected. It never leaves this package. */
final class Weak extends LuaValue {
    private final WeakReference<LuaValue> target;

    Weak(LuaValue target, ReferenceQueue<LuaValue> collected) {
        this.target = new WeakReference<>(target, collected);
    }

    /** What a slot holds: nil if it is empty or that has been collected. */
    static LuaValue read(@Nullable LuaValue slot) {
        LuaValue value = slot instanceof Weak weak ? weak.target.get() : slot;
        return value == null ? NIL : value;
    }

    static boolean isPresent(@Nullable LuaValue slot) {
        return slot instanceof Weak weak ? !weak.target.refersTo(null) : slot != null;
    }

    @Override
    public int type() {
        return TVALUE;
    }

    @Override
    public String typename() {
        return "weak reference";
    }
}
