package dev.vicinity.internal.codec;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.function.LongUnaryOperator;

/** The entities that records and tables refer to. */
public final class References {
    private References() {}

    public static boolean anyIn(EntityRecord record) {
        return record.components().refersToEntities()
                || record.attributes().refersToEntities()
                || record.children().stream().anyMatch(References::anyIn);
    }

    public static void forEach(EntityRecord record, java.util.function.LongConsumer visitor) {
        map(record, id -> {
            visitor.accept(id);
            return id;
        });
    }

    public static EntityRecord map(EntityRecord record, LongUnaryOperator newId) {
        return new EntityRecord(
                record.name(),
                record.transform(),
                map(record.components(), newId),
                map(record.attributes(), newId),
                record.children().stream().map(child -> map(child, newId)).toList());
    }

    public static Table map(Table table, LongUnaryOperator newId) {
        if (!table.refersToEntities()) {
            return table;
        }
        Table.Builder mapped = new Table.Builder();
        for (int i = 0; i < table.size(); i++) {
            mapped.put(value(table.keyAt(i), newId), value(table.valueAt(i), newId));
        }
        return mapped.build();
    }

    private static Object value(Object value, LongUnaryOperator newId) {
        if (value instanceof EntityRef entity) {
            return new EntityRef(newId.applyAsLong(entity.id()));
        }
        return value instanceof Table table ? map(table, newId) : value;
    }
}
