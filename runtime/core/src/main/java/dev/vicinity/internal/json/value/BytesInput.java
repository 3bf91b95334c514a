package dev.vicinity.internal.json.value;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.Base64;

/** Reads the fields of a hidden component, where an object whose one name is {@link #KEY} stands for bytes. */
public final class BytesInput {
    public static final String KEY = "$bytes";

    private BytesInput() {}

    public static Table withBytes(String type, Table fields) {
        Table converted = fields;
        for (int i = 0; type.startsWith(Builtin.HIDDEN) && i < fields.size(); i++) {
            Object name = fields.keyAt(i);
            Object value = fields.valueAt(i);
            converted = converted.with(
                    name,
                    value instanceof Table table && table.size() == 1 && table.get(KEY) instanceof String text
                            ? decode(text, name)
                            : Builtin.withoutLatin1(type, name, value));
        }
        return converted;
    }

    private static Blob decode(String text, Object field) {
        try {
            return new Blob(Base64.getDecoder().decode(text));
        } catch (IllegalArgumentException e) {
            throw InputException.expected("bytes in Base64", text).in(field);
        }
    }
}
