package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.ScriptError;
import dev.vicinity.lua.table.ScriptTable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A table inside a field of a component that is not a script's: each change to it sets the whole field at once. */
final class WriteThrough extends ScriptTable {
    /** Shared by the tables of one field. It is empty while they are being filled, and while a change is under way. */
    private final AtomicReference<@Nullable Runnable> commit;

    private WriteThrough(AtomicReference<@Nullable Runnable> commit) {
        this.commit = commit;
    }

    static LuaValue of(Context context, Object stored, Consumer<LuaValue> setField) {
        AtomicReference<@Nullable Runnable> commit = new AtomicReference<>();
        LuaValue table = new ToLua(context, () -> new WriteThrough(commit)).convert(stored);
        commit.set(() -> setField.accept(table));
        return table;
    }

    @Override
    public void rawset(LuaValue key, LuaValue value) {
        Runnable setField = commit.getAndSet(null);
        if (setField == null) {
            super.rawset(key, value);
            return;
        }
        LuaValue before = rawget(key);
        try {
            super.rawset(key, value);
            setField.run();
        } catch (ScriptError refused) {
            super.rawset(key, before);
            throw refused;
        } finally {
            commit.set(setField);
        }
    }
}
