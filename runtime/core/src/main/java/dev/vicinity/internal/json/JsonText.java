package dev.vicinity.internal.json;

import com.google.gson.stream.JsonWriter;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.json.value.BytesInput;
import dev.vicinity.internal.json.value.RawUnits;
import dev.vicinity.internal.json.value.TransformInput;
import dev.vicinity.internal.json.value.ValueInput;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes records and tables as single lines of JSON that read back bit for bit. */
final class JsonText {
    private interface Content {
        void write(JsonText text) throws IOException;
    }

    static final LongFunction<@Nullable Object> BY_ID = id -> null;

    private final JsonWriter out;

    /** For a reference's id: the name to write in its place, the cell of its generated entity, or null. */
    private final LongFunction<@Nullable Object> targets;

    private JsonText(JsonWriter out, LongFunction<@Nullable Object> targets) {
        this.targets = targets;
        this.out = out;
    }

    /** {@code ids} are its entities', each parent before its children; a proxy has none. */
    static String of(EntityRecord record, PrefabTexts prefabs, LongFunction<@Nullable Object> targets, long... ids)
            throws IOException {
        return line("", targets, text -> new RecordText(text, text.out, prefabs, ids).record(record, 0));
    }

    /** A whole file, with a line for each entry. */
    static String page(Table table) throws IOException {
        return line("  ", BY_ID, text -> text.table(table)) + "\n";
    }

    /** A table with no handle in it, on one line. */
    static String line(Table table) {
        try {
            return line("", BY_ID, text -> text.table(table));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A whole file that is one record, whose entities have no ids. */
    static String page(EntityRecord record, PrefabTexts prefabs, LongFunction<@Nullable Object> targets)
            throws IOException {
        return line("  ", targets, text -> new RecordText(text, text.out, prefabs, new long[0]).record(record, 0))
                + "\n";
    }

    static String of(Object value, LongFunction<@Nullable Object> targets) throws IOException {
        return line("", targets, text -> text.value(value));
    }

    private static String line(String indent, LongFunction<@Nullable Object> targets, Content content)
            throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter out = new JsonWriter(text);
        out.setIndent(indent);
        content.write(new JsonText(out, targets));
        return RawUnits.escape(text.toString());
    }

    /** The parts of a transform that are {@code wanted}, or all of one that they could not give exactly. */
    void transform(Transform t, Predicate<Property> wanted) throws IOException {
        if (!passesUnchanged(t)) {
            numbers(TransformInput.EXACT, t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw(), t.sx(), t.sy(), t.sz());
            return;
        }
        if (wanted.test(Property.Basic.POSITION)) {
            numbers("position", t.x(), t.y(), t.z());
        }
        if (wanted.test(Property.Basic.ROTATION)) {
            numbers("rotation", t.qx(), t.qy(), t.qz(), t.qw());
        }
        if (!wanted.test(Property.Basic.SCALE)) {
            return;
        }
        if (!t.withScale(t.sx(), t.sx(), t.sx()).equals(t)) {
            numbers("scale", t.sx(), t.sy(), t.sz());
        } else {
            out.name("scale");
            number(t.sx());
        }
    }

    private static boolean passesUnchanged(Transform t) {
        try {
            return t.withPosition(t.x(), t.y(), t.z())
                    .withScale(t.sx(), t.sy(), t.sz())
                    .withRotation(t.rotation())
                    .equals(t);
        } catch (InputException e) {
            return false;
        }
    }

    private void numbers(String name, double... numbers) throws IOException {
        out.name(name).beginArray();
        for (double number : numbers) {
            number(number);
        }
        out.endArray();
    }

    private void number(double number) throws IOException {
        if (Double.compare(number, (double) (long) number) == 0 && Math.abs(number) <= 0x1p53) {
            out.value((long) number);
        } else {
            out.value(number);
        }
    }

    private void value(Object value) throws IOException {
        if (value instanceof String text) {
            out.value(text);
        } else if (value instanceof Double number) {
            number(number);
        } else if (value instanceof Boolean flag) {
            out.value(flag);
        } else if (value instanceof EntityRef entity) {
            handle(entity.id());
        } else if (value instanceof Blob blob) {
            out.beginObject()
                    .name(BytesInput.KEY)
                    .value(Base64.getEncoder().encodeToString(blob.bytes()))
                    .endObject();
        } else {
            table((Table) value);
        }
    }

    private void handle(long id) throws IOException {
        Object target = targets.apply(id);
        out.beginObject().name(ValueInput.REF);
        if (target == null) {
            out.value(id);
        } else if (target instanceof String name) {
            out.value(name);
        } else {
            out.beginObject()
                    .name("id")
                    .value(id)
                    .name("cell")
                    .value(target.toString())
                    .endObject();
        }
        out.endObject();
    }

    private void table(Table table) throws IOException {
        if (table.isEmpty()
                || !IntStream.range(0, table.size())
                        .allMatch(i -> table.keyAt(i).equals(i + 1.0))) {
            fields(table);
            return;
        }
        out.beginArray();
        for (int i = 0; i < table.size(); i++) {
            value(table.valueAt(i));
        }
        out.endArray();
    }

    /** As an object, be it one of pairs. */
    void fields(Table table) throws IOException {
        List<String> names = table.names();
        out.beginObject();
        if (names.size() == table.size()
                && !names.contains(ValueInput.PAIRS)
                && !names.equals(List.of(ValueInput.REF))) {
            for (int i = 0; i < table.size(); i++) {
                out.name(names.get(i));
                value(table.valueAt(i));
            }
        } else {
            out.name(ValueInput.PAIRS).beginArray();
            for (int i = 0; i < table.size(); i++) {
                out.beginArray();
                value(table.keyAt(i));
                value(table.valueAt(i));
                out.endArray();
            }
            out.endArray();
        }
        out.endObject();
    }

    void components(Table components) throws IOException {
        out.beginObject();
        for (int i = 0; i < components.size(); i++) {
            out.name((String) components.keyAt(i));
            fields((Table) components.valueAt(i));
        }
        out.endObject();
    }
}
