package dev.vicinity.internal.json;

import com.google.gson.stream.JsonToken;
import dev.vicinity.internal.reference.BakeChecks;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks one record with its descendants. */
final class RecordInput {
    private static final List<String> OF_PROXY = List.of(
            "name",
            "position",
            "rotation",
            "scale",
            "components",
            "attributes",
            "children",
            "onGround",
            TransformInput.EXACT);
    private static final List<String> OF_CHILD =
            Stream.concat(OF_PROXY.stream(), Stream.of("id", "key")).toList();
    private static final List<String> OF_ROOT =
            Stream.concat(OF_CHILD.stream(), Stream.of("layer")).toList();

    /** One entity, as far as it has been read. */
    private static final class Draft {
        String name = "";

        @Nullable
        String key;

        boolean onGround;
        Table components = Table.EMPTY;
        Table attributes = Table.EMPTY;
        final List<UnaryOperator<Transform>> placing = new ArrayList<>();
        final List<EntityRecord> children = new ArrayList<>(0);
    }

    private final JsonInput in;
    private final BakeChecks checks;
    private final ValueInput values;
    private final boolean isProxy;

    /** Each parent's before its children's; 0 where a record has none. */
    private final LongArrayList ids = new LongArrayList(1);

    private @Nullable String layer;

    RecordInput(JsonInput in, BakeChecks checks, boolean isProxy) {
        this.in = in;
        this.checks = checks;
        this.values = new ValueInput(in, checks);
        this.isProxy = isProxy;
    }

    static String layerName(JsonInput in) throws IOException {
        String name = in.text();
        if (name.isEmpty()) {
            throw InputException.expected("a layer's name", name);
        }
        return name;
    }

    EntityRecord read() throws IOException {
        return record(1);
    }

    long[] ids() {
        return ids.toLongArray();
    }

    @Nullable
    String layer() {
        return layer;
    }

    private EntityRecord record(int level) throws IOException {
        if (level > Limits.NESTING) {
            throw Limits.tooDeep();
        }
        int slot = ids.size();
        if (slot >= Limits.GROUP_ENTITIES) {
            throw Limits.tooManyEntities();
        }
        ids.add(0);
        Draft draft = new Draft();
        in.peek();
        String start = in.mark();
        in.fields("a record", isProxy ? OF_PROXY : level == 1 ? OF_ROOT : OF_CHILD, field -> {
            switch (field) {
                case "id" -> ids.set(slot, checks.claim(in.number()));
                case "layer" -> layer = layerName(in);
                case "key" -> draft.key = key();
                case "name" -> draft.name = in.text();
                case "onGround" -> draft.onGround = in.flag();
                case "components" -> draft.components = components(isProxy || ids.getLong(slot) != 0);
                case "attributes" -> draft.attributes = attributes();
                case "children" -> in.array("an array of records", index -> draft.children.add(record(level + 1)));
                default -> draft.placing.add(new TransformInput(in).read(field));
            }
        });
        Transform transform = Transform.IDENTITY;
        try {
            for (UnaryOperator<Transform> change : draft.placing) {
                transform = change.apply(transform);
            }
        } catch (InputException e) {
            throw in.blame(start, e);
        }
        EntityRecord record =
                new EntityRecord(draft.name, transform, draft.components, draft.attributes, draft.children);
        record = draft.key == null ? record : record.withKey(draft.key);
        return draft.onGround ? record.onGround() : record;
    }

    private String key() throws IOException {
        String key = in.text();
        if (key.isEmpty()) {
            throw InputException.expected("a string that is not empty", key);
        }
        return key;
    }

    private Table components(boolean exported) throws IOException {
        String what = "an object of components by type";
        if (in.peek() == JsonToken.BEGIN_ARRAY) {
            return values.emptyArray(what);
        }
        Table.Builder components = new Table.Builder();
        in.object(what, type -> {
            String start = in.mark();
            Table written = values.fields("an object of fields");
            try {
                Table fields = checks.migrated(type, BytesInput.withBytes(type, written), exported);
                checks.component(type, fields, () -> in.place(start));
                components.put(type, fields);
            } catch (InputException e) {
                throw in.blame(start, e);
            }
        });
        return components.build();
    }

    private Table attributes() throws IOException {
        Table attributes = values.fields("an object of attributes");
        for (int i = 0; i < attributes.size(); i++) {
            if (!(attributes.keyAt(i) instanceof String)) {
                throw InputException.expected("an attribute's name as a key", attributes.keyAt(i));
            }
        }
        return attributes;
    }
}
