package dev.vicinity.lua.binding;

import dev.vicinity.lua.binding.FieldTable.Status;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.table.WriteWatcher;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Sees that a write to a table in some fields, at any depth, reaches those fields or is refused. */
final class TableWatch implements WriteWatcher {
    /** A table in more fields than this is a shared constant, and would keep every entity that ever had it in memory. */
    private static final int MOST_FIELDS = 8;

    private static final WriteWatcher SHARED_BY_MANY = (table, value) -> {};

    private final List<FieldTable> fields = new ArrayList<>(1);

    /** A table that the script made itself has a life of its own, so a release does not make writing to it an error. */
    private final boolean readFromField;

    private TableWatch(boolean readFromField) {
        this.readFromField = readFromField;
    }

    /** Watches a value and the tables in it, but for those that are watched for that field already. */
    static void watch(FieldTable field, LuaValue value, boolean readFromField) {
        walk(value, table -> {
            if (table.watcher() == null) {
                table.setWatcher(new TableWatch(readFromField));
            }
            return table.watcher() instanceof TableWatch watch && watch.add(field, table);
        });
    }

    /**
     * Whether a table could be told from a fresh copy of its field only by a script that holds it. No other may take the
     * copy's place, or what scripts see would depend on when garbage is collected.
     */
    static boolean isLike(FieldTable kept, LuaValue copy) {
        return !kept.isDisowned() && isLike(kept, kept.root, copy, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static boolean isLike(FieldTable field, LuaValue kept, LuaValue copy, Set<LuaValue> seen) {
        if (!copy.istable()) {
            return copy.raweq(kept);
        }
        if (!(kept instanceof ScriptTable table && table.watcher() instanceof TableWatch watch)
                || watch.fields.stream().anyMatch(other -> other != field && !other.isDisowned() && other.holds(table))
                || !seen.add(table)
                || table.getmetatable() != null
                || table.rawlen() != copy.rawlen()) {
            return false;
        }
        Varargs own = table.next(LuaValue.NIL);
        for (Varargs entry = copy.next(LuaValue.NIL); !entry.arg1().isnil(); entry = copy.next(entry.arg1())) {
            if (!entry.arg1().raweq(own.arg1()) || !isLike(field, own.arg(2), entry.arg(2), seen)) {
                return false;
            }
            own = table.next(own.arg1());
        }
        return own.arg1().isnil();
    }

    @Override
    public void beforeWrite(ScriptTable table, LuaValue value) {
        boolean settled = true;
        boolean anyLive = false;
        for (int i = 0; i < fields.size(); i++) {
            boolean live = fields.get(i).isLive();
            settled &= live || fields.get(i).isUnstored();
            anyLive |= live;
        }
        if (!settled || (readFromField && !anyLive && !fields.isEmpty())) {
            reviveOrRefuse(table);
        }
        if (readFromField && fields.size() == 1 && !fields.get(0).isUnstored()) {
            fields.get(0).refuseIfOfProxy();
        }
        if (value.istable()) {
            List.copyOf(fields).forEach(field -> watch(field, value, false));
        }
        for (int i = 0; i < fields.size(); i++) {
            fields.get(i).noteWrite();
        }
    }

    private void reviveOrRefuse(ScriptTable table) {
        fields.removeIf(field -> field.isDisowned() || !field.holds(table));
        List<FieldTable> owners = List.copyOf(fields);
        List<Status> statuses = owners.stream().map(FieldTable::status).toList();
        boolean isKept = statuses.contains(Status.LIVE) || (!readFromField && statuses.contains(Status.AWAY));
        for (int i = 0; i < owners.size() && !isKept; i++) {
            if (statuses.get(i) != Status.DISOWNED) {
                throw owners.get(i).refusal(statuses.get(i));
            }
        }
        for (int i = 0; i < owners.size(); i++) {
            if (statuses.get(i) == Status.AWAY) {
                owners.get(i).changeFromAfar();
            } else if (statuses.get(i) != Status.LIVE) {
                fields.remove(owners.get(i));
            }
        }
    }

    /** Returns whether the field is new to it. */
    private boolean add(FieldTable field, ScriptTable table) {
        if (fields.contains(field)) {
            return false;
        }
        fields.removeIf(FieldTable::isDisowned);
        if (fields.size() == MOST_FIELDS && !fields.removeIf(other -> !other.holds(table))) {
            table.setWatcher(SHARED_BY_MANY);
        }
        fields.add(field);
        return true;
    }

    /** All the tables in a value, and itself. */
    static Set<ScriptTable> tablesIn(LuaValue value) {
        Set<ScriptTable> tables = Collections.newSetFromMap(new IdentityHashMap<>());
        walk(value, tables::add);
        return tables;
    }

    /** Goes into each table for which the visitor returns true. */
    private static void walk(LuaValue top, Predicate<ScriptTable> visitor) {
        Deque<LuaValue> due = new ArrayDeque<>(List.of(top));
        while (!due.isEmpty()) {
            if (due.pop() instanceof ScriptTable table && !(table instanceof LiveComponent) && visitor.test(table)) {
                for (Varargs entry = table.next(LuaValue.NIL);
                        !entry.arg1().isnil();
                        entry = table.next(entry.arg1())) {
                    if (entry.arg(2).istable()) {
                        due.push(entry.arg(2));
                    }
                }
            }
        }
    }
}
