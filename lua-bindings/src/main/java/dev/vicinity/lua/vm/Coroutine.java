package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.Dependents;
import dev.vicinity.lua.table.Owner;
import java.lang.ref.ReferenceQueue;
import java.util.Locale;
import org.luaj.vm2.LuaValue;

/** A coroutine as a script holds it. Its thread does not refer to this, so an abandoned one can be noticed. */
public final class Coroutine extends LuaValue implements Owner {
    private final Dependents dependents = new Dependents();
    final Fiber fiber;

    Coroutine(LuaValue body, ReferenceQueue<Coroutine> abandoned) {
        fiber = new Fiber(this, body, abandoned);
    }

    public String status() {
        return fiber.status.name().toLowerCase(Locale.ROOT);
    }

    /** Where it yielded, or where it failed. */
    public String traceback() {
        return fiber.top.traceback();
    }

    @Override
    public int type() {
        return TTHREAD;
    }

    @Override
    public String typename() {
        return "thread";
    }

    @Override
    public boolean isthread() {
        return true;
    }

    @Override
    public Dependents dependents() {
        return dependents;
    }
}
