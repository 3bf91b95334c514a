package dev.vicinity.lua.table;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Stores into one table as its mode asks, and frees the slots of what has been collected. */
final class Weakness {
    final Mode mode;

    private final Entries entries;
    private final ReferenceQueue<LuaValue> queue = new ReferenceQueue<>();
    private int collected;

    Weakness(Entries entries, Mode mode) {
        this.entries = entries;
        this.mode = mode;
    }

    void set(LuaValue key, LuaValue value) {
        if (!isCollectable(key)) {
            entries.set(key, weakIf(mode.weakValues(), value));
            return;
        }
        LuaValue owner = representative(key);
        try {
            setForObject(owner, value);
        } finally {
            Reference.reachabilityFence(owner);
        }
    }

    private void setForObject(LuaValue key, LuaValue value) {
        Dependents dependents = Dependents.of(key);
        LuaValue storedKey = weakIf(mode.weakKeys(), key);
        if (dependents != null
                && mode == Mode.WEAK_KEYS
                && (isCollectable(value) || value.type() == LuaValue.TSTRING)) {
            Weak storedValue = new Weak(value, queue);
            dependents.hold(entries, value);
            entries.set(storedKey, storedValue);
        } else {
            entries.set(storedKey, weakIf(mode.weakValues(), value));
            if (dependents != null) {
                dependents.release(entries);
            }
        }
    }

    /** Brings the entries that were stored under another mode into this one. None of them moves. */
    void storeAllAgain() {
        for (Varargs entry = entries.next(LuaValue.NIL); !entry.arg1().isnil(); entry = entries.next(entry.arg1())) {
            set(entry.arg1(), entry.arg(2));
        }
        entries.dropCollected();
    }

    /** Waits until enough has been collected to pay for a pass over the table. */
    void dropCollected() {
        while (queue.poll() != null) {
            collected++;
        }
        if (collected > entries.capacity() / 8) {
            collected = 0;
            entries.dropCollected();
        }
    }

    private LuaValue weakIf(boolean weak, LuaValue value) {
        return weak && isCollectable(value) ? new Weak(representative(value), queue) : value;
    }

    private static LuaValue representative(LuaValue value) {
        return value instanceof Owner owner ? owner.representative() : value;
    }

    private static boolean isCollectable(LuaValue value) {
        return switch (value.type()) {
            case LuaValue.TTABLE, LuaValue.TFUNCTION, LuaValue.TUSERDATA, LuaValue.TTHREAD -> true;
            default -> false;
        };
    }
}
