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

/** What a script component holds while it stands, beside its stored fields. */
public final class ScriptState {
    final LiveComponent self;

    /** The keys that are no fields. */
    final LuaTable locals = new ScriptTable();

    private final Map<String, FieldTable> tables = new LinkedHashMap<>();
    private final Set<String> reported = new HashSet<>();

    ScriptState(LiveComponent self) {
        this.self = self;
    }

    /** The script's table for a field with this present value, unless the field has been set by other means since. */
    @Nullable
    FieldTable table(String field, @Nullable Object present) {
        FieldTable table = tables.get(field);
        return table != null && table.isCurrent(present) ? table : null;
    }

    void keep(FieldTable table) {
        tables.put(table.field, table);
    }

    /** Copies what the script has done to its tables into the component's fields. */
    public void store(Component component) {
        tables.values().removeIf(table -> !table.isCurrent());
        for (FieldTable table : List.copyOf(tables.values())) {
            try {
                table.storeAs(ToStored.salvage(table.root, problem -> report(component, table.field, problem)));
            } catch (InputException e) {
                report(component, table.field, e);
            }
        }
    }

    private void report(Component component, String field, InputException problem) {
        String message = problem.in(field).in(component.type()).describe(1);
        if (reported.add(message)) {
            Context.LOGGER.warning("left out of what is stored of " + component.entity() + ": " + message);
        }
    }
}
