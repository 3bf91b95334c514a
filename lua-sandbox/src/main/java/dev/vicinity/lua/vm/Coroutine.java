package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.Dependents;
import dev.vicinity.lua.table.Owner;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A chain of frames that can be set aside. Nothing else holds it, so it is collected like a table. */
public final class Coroutine extends LuaValue implements Owner {
    enum Status {
        SUSPENDED,
        RUNNING,
        NORMAL,
        DEAD
    }

    private final Dependents dependents = new Dependents();

    /** Its outermost frame, whose caller is whichever frame is resuming it. */
    final Frame base;

    /** Its innermost frame, while it is not running. */
    Frame top;

    Status status = Status.SUSPENDED;

    /** Null once it has started. */
    @Nullable
    LuaValue body;

    @Nullable
    Coroutine resumer;

    /** The machine's nesting when it was resumed: it can yield only from that same call. */
    int nesting;

    Coroutine(LuaValue body, Frame base) {
        this.body = body;
        this.base = base;
        top = base;
    }

    public String status() {
        return status.name().toLowerCase(Locale.ROOT);
    }

    /** Where it yielded, resumed another, or failed. */
    public String traceback() {
        return Traceback.from(top);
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
