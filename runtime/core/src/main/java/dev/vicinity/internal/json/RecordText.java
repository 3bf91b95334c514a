package dev.vicinity.internal.json;

import static java.util.Objects.requireNonNull;

import com.google.gson.stream.JsonWriter;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import org.joml.Quaterniond;

/** Writes one group or one record of a proxy, and each copy in it as its prefab and the differences. */
final class RecordText {
    private final JsonText text;
    private final JsonWriter out;
    private final PrefabTexts prefabs;

    /** By an entity's place: each parent before its children. A proxy has none. */
    private final long[] ids;

    RecordText(JsonText text, JsonWriter out, PrefabTexts prefabs, long[] ids) {
        this.text = text;
        this.out = out;
        this.prefabs = prefabs;
        this.ids = ids;
    }

    void record(EntityRecord record, int place) throws IOException {
        out.beginObject();
        if (ids.length > 0) {
            out.name("id").value(ids[place]);
        }
        if (record.key() != null) {
            out.name("key").value(record.key());
        }
        PrefabTexts.Prefab prefab = prefabs.of(record, idAt(place));
        CopyDiff copy = prefab == null ? null : new CopyDiff(prefabs, prefab, record, place, this::idAt);
        if (copy != null && copy.canBeWritten()) {
            copy(copy);
        } else {
            if (!record.name().isEmpty()) {
                out.name("name").value(record.name());
            }
            text.transform(record.transform(), part -> differsFromIdentity(record.transform(), part));
            tables(record.components(), record.attributes());
            children(record, place, 0);
        }
        out.endObject();
    }

    private long idAt(int place) {
        return ids.length == 0 ? 0 : ids[place];
    }

    private void copy(CopyDiff copy) throws IOException {
        out.name("prefab").value(copy.prefab.definition().file());
        changes(requireNonNull(copy.parts[0]), true);
        boolean any = false;
        for (int number = 1; number < copy.parts.length; number++) {
            CopyDiff.Part part = copy.parts[number];
            if (part == null ? !copy.leftOut.contains(number) : part.isEmpty()) {
                continue;
            }
            if (!any) {
                out.name("overrides").beginObject();
                any = true;
            }
            out.name(copy.prefab.paths().get(number));
            if (part == null) {
                out.value(false);
            } else {
                out.beginObject();
                changes(part, false);
                out.endObject();
            }
        }
        if (any) {
            out.endObject();
        }
        if (copy.prefab.outline() != null) {
            out.name("parts").value(copy.prefab.outline());
        }
        long[] offsets = copy.offsets();
        if (offsets.length > 0) {
            out.name("ids").beginArray();
            for (long offset : offsets) {
                out.value(offset);
            }
            out.endArray();
        }
    }

    /** A root always has its position, which no change to the prefab is to move. */
    private void changes(CopyDiff.Part part, boolean isRoot) throws IOException {
        EntityRecord own = part.own();
        Table components = Table.EMPTY;
        Table attributes = Table.EMPTY;
        for (Property property : part.changed()) {
            if (property instanceof Property.Attribute attribute) {
                attributes = attributes.with(attribute.key(), own.attributes().get(attribute.key()));
            } else if (property instanceof Property.Component component) {
                components = components.with(component.type(), own.components().get(component.type()));
            } else if (property instanceof Property.Field field) {
                Table all = (Table) requireNonNull(own.components().get(field.type()));
                Table given = components.get(field.type()) instanceof Table begun
                        ? begun
                        : Table.EMPTY.with(Versions.FIELD, all.get(Versions.FIELD));
                components = components.with(field.type(), given.with(field.key(), all.get(field.key())));
            }
        }
        if (!isRoot && components.get(Builtin.KEY) != null) {
            out.name("key").value(own.key());
        }
        if (part.changed().contains(Property.Basic.NAME)) {
            out.name("name").value(own.name());
        }
        text.transform(
                own.transform(),
                each -> part.changed().contains(each) || (isRoot && each.equals(Property.Basic.POSITION)));
        tables(components, attributes);
        if (!part.without().isEmpty()) {
            out.name("without").beginArray();
            for (String property : part.without()) {
                out.value(property);
            }
            out.endArray();
        }
        children(own, part.place(), part.firstAdded());
    }

    private void tables(Table all, Table attributes) throws IOException {
        if (all.get(Builtin.ON_GROUND) != null) {
            out.name("onGround").value(true);
        }
        Table components = all.with(Builtin.ON_GROUND, null).with(Builtin.KEY, null);
        if (!components.isEmpty()) {
            out.name("components");
            text.components(components);
        }
        if (!attributes.isEmpty()) {
            out.name("attributes");
            text.fields(attributes);
        }
    }

    private void children(EntityRecord parent, int place, int first) throws IOException {
        if (first < parent.children().size()) {
            int[] places = Parts.numbersOfChildren(parent, place);
            out.name("children").beginArray();
            for (int i = first; i < places.length; i++) {
                record(parent.children().get(i), places[i]);
            }
            out.endArray();
        }
    }

    private static boolean differsFromIdentity(Transform t, Property part) {
        Transform without = part.equals(Property.Basic.POSITION)
                ? t.withPosition(0, 0, 0)
                : part.equals(Property.Basic.ROTATION) ? t.withRotation(new Quaterniond()) : t.withScale(1, 1, 1);
        return !without.equals(t);
    }
}
