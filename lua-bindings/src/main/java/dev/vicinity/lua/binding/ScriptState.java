package dev.vicinity.lua.binding;

import dev.vicinity.Component;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.record.InputException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** What a script component holds while it stands, beside its stored fields. */
final class ScriptState {
    /** A field's table as the script holds it, and the stored value that it was last the same as. */
    private record LiveTable(LuaValue table, Object stored) {}

    final LiveComponent self;

    /** The keys that are no fields. */
    final LuaTable locals = new ScriptTable();

    private final Map<String, LiveTable> tables = new LinkedHashMap<>();
    private final Set<String> reported = new HashSet<>();

    ScriptState(LiveComponent self) {
        this.self = self;
    }

    /** The script's table for a field, unless the field has been set by other means since. */
    @Nullable
    LuaValue table(String field, @Nullable Object stored) {
        LiveTable live = tables.get(field);
        return live != null && live.stored().equals(stored) ? live.table() : null;
    }

    void keepTable(String field, LuaValue table, Object stored) {
        tables.put(field, new LiveTable(table, stored));
    }

    void forgetTable(String field) {
        tables.remove(field);
    }

    /** Copies what the script has done to its tables into the component's fields. */
    void store(Component component) {
        for (String field : List.copyOf(tables.keySet())) {
            LuaValue table = table(field, component.get(field));
            if (table == null) {
                forgetTable(field);
                continue;
            }
            try {
                Object stored = ToStored.salvage(table, problem -> report(component, field, problem));
                if (!stored.equals(component.get(field))) {
                    component.set(field, stored);
                    keepTable(field, table, stored);
                }
            } catch (InputException e) {
                report(component, field, e);
            }
        }
    }

    private void report(Component component, String field, InputException problem) {
        String message = problem.in(field).in(component.type()).describe(1);
        if (reported.add(message)) {
            LogModule.LOGGER.warning("left out of what is stored of " + component.entity() + ": " + message);
        }
    }
}
