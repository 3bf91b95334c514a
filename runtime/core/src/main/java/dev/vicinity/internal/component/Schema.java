package dev.vicinity.internal.component;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one type of component. What is stored is only what was set, so a field that a type gains later takes
 * its default.
 */
public final class Schema {
    /** Under this key, which no field can have, lie the names of fields that were set to nil. */
    static final Boolean CLEARED = false;

    private static final int MOST_SCANNED = 32;

    private final Table defaults;
    private final Map<String, Consumer<Object>> checks;
    private final Set<String> sortedFields;
    private final String[] fieldOrder;
    private final Consumer<Table> wholeCheck;
    private final boolean nilIsDefault;

    private Schema(
            Table defaults, Map<String, Consumer<Object>> checks, Consumer<Table> wholeCheck, boolean nilIsDefault) {
        this.defaults = defaults;
        this.checks = new HashMap<>(checks);
        this.sortedFields = Collections.unmodifiableSet(new TreeSet<>(checks.keySet()));
        this.fieldOrder = sortedFields.stream().map(String::intern).toArray(String[]::new);
        this.wholeCheck = wholeCheck;
        this.nilIsDefault = nilIsDefault;
    }

    /** A game's own type: each field of {@code defaults} holds any stored value. */
    public static Schema open(Table defaults) {
        Map<String, Consumer<Object>> checks = new HashMap<>();
        for (int i = 0; i < defaults.size(); i++) {
            checks.put(fieldName(defaults.keyAt(i)), value -> {});
        }
        Schema schema = new Schema(defaults, checks, fields -> {}, false);
        schema.check(defaults);
        return schema;
    }

    public static Schema typed(Table defaults, Map<String, Consumer<Object>> checks, Consumer<Table> wholeCheck) {
        return new Schema(defaults, checks, wholeCheck, true);
    }

    /** The same with a check of all the fields, defaults included. */
    public Schema checkedBy(Consumer<Table> check) {
        return new Schema(defaults, checks, stored -> check.accept(snapshot(stored)), nilIsDefault);
    }

    public Set<String> fields() {
        return sortedFields;
    }

    /** A field's place in the order of {@link #fields}, or -1. */
    @SuppressWarnings("ReferenceEquality") // A short cut: the name is most often a literal.
    public int indexOf(String field) {
        for (int i = 0; i < Math.min(fieldOrder.length, MOST_SCANNED); i++) {
            if (fieldOrder[i] == field) {
                return i;
            }
        }
        return field == null ? -1 : Math.max(-1, Arrays.binarySearch(fieldOrder, field));
    }

    public String fieldAt(int index) {
        return fieldOrder[index];
    }

    /** Checks the fields of a new component. */
    public void check(Table given) {
        for (int i = 0; i < given.size(); i++) {
            checkField(fieldName(given.keyAt(i)), given.valueAt(i));
        }
        wholeCheck.accept(given);
    }

    public @Nullable Object get(Table stored, String field) {
        checkOf(field);
        Object value = stored.get(field);
        return value != null || cleared(stored).get(field) != null ? value : defaults.get(field);
    }

    /** What is stored once the given fields have been checked and set. */
    public Table setAll(Table stored, Table given) {
        Table changed = stored;
        for (int i = 0; i < given.size(); i++) {
            String field = fieldName(given.keyAt(i));
            checkField(field, given.valueAt(i));
            changed = markCleared(changed.with(field, given.valueAt(i)), field, false);
        }
        wholeCheck.accept(changed);
        return changed;
    }

    /** Checked fields in place of all that is stored. A field that was set to nil stays so, unless it is given. */
    Table replace(Table stored, Table given) {
        check(given);
        Table changed = given;
        for (String field : cleared(stored).names()) {
            changed = checks.containsKey(field) && given.get(field) == null ? clear(changed, field) : changed;
        }
        return changed;
    }

    /** What is stored once a field has been set to nil. */
    public Table clear(Table stored, String field) {
        checkOf(field);
        return markCleared(stored.with(field, null), field, !nilIsDefault);
    }

    /** Every field's value, defaults included. */
    public Table snapshot(Table stored) {
        Table.Builder all = new Table.Builder();
        for (String field : sortedFields) {
            Object value = get(stored, field);
            if (value != null) {
                all.put(field, value);
            }
        }
        return all.build();
    }

    private void checkField(String field, Object value) {
        Consumer<Object> check = checkOf(field);
        try {
            check.accept(Values.of(value));
        } catch (InputException e) {
            throw e.in(field);
        }
    }

    Consumer<Object> checkOf(String field) {
        Consumer<Object> check = checks.get(field);
        if (check == null) {
            throw checks.isEmpty()
                    ? new InputException("unknown field " + Values.describe(field)
                            + "; the type has no fields (a default of nil declares none: use false)")
                    : InputException.unknown("field", field, sortedFields);
        }
        return check;
    }

    private static String fieldName(Object key) {
        if (key instanceof String name) {
            return name;
        }
        throw InputException.expected("a field's name", key);
    }

    private static Table cleared(Table stored) {
        return stored.get(CLEARED) instanceof Table names ? names : Table.EMPTY;
    }

    private static Table markCleared(Table stored, String field, boolean isCleared) {
        Table before = cleared(stored);
        if (!isCleared && before.isEmpty()) {
            return stored;
        }
        Table names = before.with(field, isCleared ? Boolean.TRUE : null);
        return stored.with(CLEARED, names.isEmpty() ? null : names);
    }
}
