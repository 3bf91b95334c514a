package dev.vicinity.internal.entity;

import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A large table of attributes and the changes to it, which are merged only when all of it is asked for. */
final class ChangedAttributes {
    /** A table of fewer keys is cheaper to copy. */
    static final int WORTHWHILE_FROM = 32;

    private final Table base;

    /** Null is a key of the base that was removed. */
    private final Map<String, @Nullable Object> changes = new HashMap<>();

    private long weight;

    ChangedAttributes(Table base) {
        this.base = base;
        this.weight = base.weight();
    }

    @Nullable
    Object get(String key) {
        return changes.containsKey(key) ? changes.get(key) : base.get(key);
    }

    void set(String key, @Nullable Object stored) {
        long total = weight + weightOf(key, stored) - weightOf(key, get(key));
        if (total > Limits.TABLE_VALUES) {
            throw Limits.tooManyValues();
        }
        weight = total;
        if (stored == null && base.get(key) == null) {
            changes.remove(key);
        } else {
            changes.put(key, stored);
        }
    }

    Table toTable() {
        Table.Builder all = new Table.Builder();
        for (int i = 0; i < base.size(); i++) {
            if (!(base.keyAt(i) instanceof String key && changes.containsKey(key))) {
                all.put(base.keyAt(i), base.valueAt(i));
            }
        }
        changes.forEach((key, stored) -> {
            if (stored != null) {
                all.put(key, stored);
            }
        });
        return all.build();
    }

    private static int weightOf(String key, @Nullable Object stored) {
        return stored == null ? 0 : Table.of(key, stored).weight();
    }
}
