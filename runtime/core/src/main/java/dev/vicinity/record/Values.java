package dev.vicinity.record;

import dev.vicinity.internal.text.Blob;
import dev.vicinity.internal.text.Numeral;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What attributes and fields hold: a Boolean, a finite Double, a String, an {@link EntityRef} or a {@link Table}. */
public final class Values {
    private static final int LONGEST_TEXT_SHOWN = 200;
    private static final double LARGEST_EXACT_WHOLE = 0x1p53;

    private Values() {}

    /** The stored form of a value. Any Number becomes a Double, a handle a reference, and a List or Map a table. */
    public static Object of(@Nullable Object value) {
        return value instanceof String || (value instanceof Double number && Double.isFinite(number))
                ? value
                : convert(value, 1);
    }

    /** A value as an error message shows it. */
    public static String describe(@Nullable Object value) {
        if (value instanceof String text) {
            boolean cut = text.length() > LONGEST_TEXT_SHOWN;
            String shown = cut ? text.substring(0, LONGEST_TEXT_SHOWN) + "..." : text;
            return '"' + shown.replace("\n", "\\n").replace("\r", "\\r") + '"';
        }
        if (value instanceof Double number) {
            boolean whole = number == Math.rint(number) && Math.abs(number) <= LARGEST_EXACT_WHOLE;
            return whole ? Long.toString(number.longValue()) : number.toString().replace('E', 'e');
        }
        if (value instanceof EntityRef) {
            return "an entity";
        }
        return value instanceof Table ? "a table" : Objects.toString(value, "nil");
    }

    private static Object convert(@Nullable Object value, int level) {
        if (value instanceof String
                || value instanceof Boolean
                || value instanceof EntityRef
                || value instanceof Blob) {
            return value;
        }
        if (value instanceof Number number) {
            if (!Double.isFinite(number.doubleValue())) {
                throw InputException.expected("a finite number", number.doubleValue());
            }
            if (Numeral.losesDigits(number)) {
                throw new InputException(
                        number + " has more digits than a number holds, and would be rounded: make it a string");
            }
            return number instanceof Double ? number : Double.valueOf(number.doubleValue());
        }
        if (value instanceof EntityRef.Target target) {
            return new EntityRef(target.id());
        }
        if (level + (value instanceof Table table ? table.depth() - 1 : 0) > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        if (value instanceof Table) {
            return value;
        }
        Table.Builder table = new Table.Builder();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> put(table, key, item, level));
        } else if (value instanceof List<?> list) {
            int position = 1;
            for (Object item : list) {
                put(table, position++, item, level);
            }
        } else {
            String got = value == null ? "null" : "a " + value.getClass().getName();
            throw new InputException("expected a boolean, number, string, entity or table, got " + got);
        }
        return table.build();
    }

    private static void put(Table.Builder table, Object key, @Nullable Object item, int level) {
        Object stored;
        try {
            stored = convert(item, level + 1);
        } catch (InputException e) {
            throw e.in(Table.key(key));
        }
        table.put(key, stored);
    }
}
