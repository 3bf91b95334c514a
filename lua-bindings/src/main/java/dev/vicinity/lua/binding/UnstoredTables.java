package dev.vicinity.lua.binding;

import dev.vicinity.Component;
import dev.vicinity.lua.sandbox.ScriptError;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables of fields that scripts have changed while their entities were away. */
public final class UnstoredTables {
    private final Map<Component, Set<FieldTable>> tables = new LinkedHashMap<>();

    void add(FieldTable table) {
        tables.computeIfAbsent(table.component, unused -> new LinkedHashSet<>()).add(table);
    }

    void remove(FieldTable table) {
        tables.computeIfPresent(table.component, (unused, own) -> own.remove(table) && own.isEmpty() ? null : own);
    }

    /** Gives a standing component its tables back. */
    public void revive(Component component) {
        if (!tables.isEmpty()) {
            List.copyOf(tables.getOrDefault(component, Set.of())).forEach(this::store);
        }
    }

    public void storeAll() {
        tables.values().stream().flatMap(Set::stream).toList().forEach(this::store);
    }

    /** Asking revives it, within an edit if it is away. */
    private void store(FieldTable table) {
        try {
            table.status();
        } catch (ScriptError unreadable) {
            Context.LOGGER.warning("a change to a table is dropped: " + unreadable.getMessage());
        }
        remove(table);
    }
}
