package dev.vicinity.internal.json;

import com.google.gson.stream.JsonWriter;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.joml.Quaterniond;

/** Writes records and tables as single lines of JSON that read back bit for bit. */
final class JsonText {
    private interface Content {
        void write(JsonText text) throws IOException;
    }

    private final JsonWriter out;

    private JsonText(JsonWriter out) {
        this.out = out;
    }

    /** {@code ids} are its entities', each parent before its children; a proxy has none. */
    static String of(EntityRecord record, long... ids) throws IOException {
        return line("", text -> text.record(record, Arrays.stream(ids).iterator()));
    }

    /** A whole file, with a line for each entry. */
    static String page(Table table) throws IOException {
        return line("  ", text -> text.table(table)) + "\n";
    }

    private static String line(String indent, Content content) throws IOException {
        StringWriter text = new StringWriter();
        JsonWriter out = new JsonWriter(text);
        out.setIndent(indent);
        content.write(new JsonText(out));
        return RawUnits.escape(text.toString());
    }

    private void record(EntityRecord record, PrimitiveIterator.OfLong ids) throws IOException {
        out.beginObject();
        if (ids.hasNext()) {
            out.name("id").value(ids.nextLong());
        }
        if (record.key() != null) {
            out.name("key").value(record.key());
        }
        if (!record.name().isEmpty()) {
            out.name("name").value(record.name());
        }
        transform(record.transform());
        Table components = record.components().with(Builtin.ON_GROUND, null).with(Builtin.KEY, null);
        if (record.components().get(Builtin.ON_GROUND) != null) {
            out.name("onGround").value(true);
        }
        if (!components.isEmpty()) {
            out.name("components");
            components(components);
        }
        if (!record.attributes().isEmpty()) {
            out.name("attributes");
            fields(record.attributes());
        }
        if (!record.children().isEmpty()) {
            out.name("children").beginArray();
            for (EntityRecord child : record.children()) {
                record(child, ids);
            }
            out.endArray();
        }
        out.endObject();
    }

    private void transform(Transform t) throws IOException {
        if (!passesUnchanged(t)) {
            numbers(TransformInput.EXACT, t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw(), t.sx(), t.sy(), t.sz());
            return;
        }
        if (!t.withPosition(0, 0, 0).equals(t)) {
            numbers("position", t.x(), t.y(), t.z());
        }
        if (!t.withRotation(new Quaterniond()).equals(t)) {
            numbers("rotation", t.qx(), t.qy(), t.qz(), t.qw());
        }
        if (!t.withScale(t.sx(), t.sx(), t.sx()).equals(t)) {
            numbers("scale", t.sx(), t.sy(), t.sz());
        } else if (t.sx() != 1) {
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
            out.beginObject().name(ValueInput.REF).value(entity.id()).endObject();
        } else if (value instanceof Blob blob) {
            out.beginObject()
                    .name(BytesInput.KEY)
                    .value(Base64.getEncoder().encodeToString(blob.bytes()))
                    .endObject();
        } else {
            table((Table) value);
        }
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
    private void fields(Table table) throws IOException {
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

    private void components(Table components) throws IOException {
        out.beginObject();
        for (int i = 0; i < components.size(); i++) {
            out.name((String) components.keyAt(i));
            fields((Table) components.valueAt(i));
        }
        out.endObject();
    }
}
