package dev.vicinity.internal.json;

import static dev.vicinity.internal.text.RecordFields.with;
import static java.util.Objects.requireNonNull;

import com.google.gson.stream.JsonToken;
import dev.vicinity.internal.json.value.BytesInput;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.json.value.TransformInput;
import dev.vicinity.internal.json.value.ValueInput;
import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.reference.IdClaims;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.internal.text.RecordFields;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and checks one record with its descendants. */
final class RecordInput {
    /**
     * Where records are being read.
     *
     * @param bake takes their ids; null where they may have none
     * @param nesting the references of the prefab that they are in, if any
     * @param outlines those of the export that they are in, if any
     */
    record Context(
            InputChecks checks,
            Prefabs prefabs,
            @Nullable IdClaims bake,
            @Nullable OwnRefs nesting,
            @Nullable Outlines outlines) {}

    private static final List<String> OF_OVERRIDE = with(RecordFields.OF_AN_OVERRIDE, TransformInput.EXACT);
    private static final List<String> OF_PREFAB = with(RecordFields.OF_A_RECORD, TransformInput.EXACT);
    private static final List<String> OF_PROXY = with(OF_PREFAB, "parts");
    private static final List<String> OF_CHILD = with(OF_PROXY, "id", "ids");
    private static final List<String> OF_ROOT = with(OF_CHILD, "layer");

    private static final String AN_OVERRIDE = "what is to differ, or false to leave the child out";

    private final JsonInput in;
    private final Context context;
    private final ValueInput values;
    private final boolean isProxy;

    /** Each parent's before its children's; 0 where a record has none. */
    private final LongArrayList ids = new LongArrayList(1);

    private @Nullable String layer;

    RecordInput(JsonInput in, Context context, boolean isProxy) {
        this.in = in;
        this.context = context;
        this.values = new ValueInput(in, context.checks());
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

    /** Reads the value of a copy's {@code overrides}. */
    void readOverrides(RecordDraft copy, int level) throws IOException {
        String what = "an object of overrides by the path of a child";
        if (in.peek() == JsonToken.BEGIN_ARRAY) {
            values.emptyArray(what);
            return;
        }
        in.object(what, path -> {
            JsonToken next = in.peek();
            RecordDraft changes = new RecordDraft(in.mark());
            if (next == JsonToken.BOOLEAN && in.flag()) {
                throw new InputException("expected " + AN_OVERRIDE + ", got true");
            }
            if (next != JsonToken.BOOLEAN) {
                in.fields(AN_OVERRIDE, OF_OVERRIDE, field -> read(field, changes, level + 1));
            }
            copy.overrides.add(new RecordDraft.OfChild(path, changes.mark, next == JsonToken.BOOLEAN ? null : changes));
        });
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
        in.peek();
        RecordDraft draft = new RecordDraft(in.mark());
        IdClaims bake = context.bake();
        in.fields(
                "a record", isProxy ? OF_PROXY : bake == null ? OF_PREFAB : level == 1 ? OF_ROOT : OF_CHILD, field -> {
                    if (field.equals("id")) {
                        ids.set(slot, requireNonNull(bake).claim(in.number()));
                    } else {
                        read(field, draft, level);
                    }
                });
        try {
            if (draft.prefab != null) {
                return copy(draft, draft.prefab, slot);
            }
            CopyInput.refuseInPlain(draft);
            draft.migrate(isProxy || ids.getLong(slot) != 0, Table.EMPTY, in, context.checks());
            draft.checkComponents(draft.components, in, context.checks());
            return draft.record();
        } catch (InputException e) {
            throw in.blame(draft.mark, e);
        }
    }

    private void read(String field, RecordDraft draft, int level) throws IOException {
        switch (field) {
            case "layer" -> layer = layerName(in);
            case "key" -> draft.key = key();
            case "name" -> draft.name = in.text();
            case "onGround" -> draft.onGround = in.flag();
            case "components" -> draft.components = components(draft);
            case "attributes" -> draft.attributes = attributes();
            case "children" ->
                in.array("an array of records", index -> {
                    draft.slotsOfChildren.add(ids.size());
                    draft.children.add(record(level + 1));
                });
            case "prefab" -> draft.prefab = context.prefabs().get(in.text(), context.checks());
            case "overrides" -> readOverrides(draft, level);
            case "without" -> in.array("an array of properties", index -> draft.without.add(in.text()));
            case "parts" -> draft.parts = in.text();
            case "ids" -> draft.offsets = offsets();
            default -> draft.placing.add(new TransformInput(in).read(field));
        }
    }

    private EntityRecord copy(RecordDraft draft, EntityRecord prefab, int slot) {
        OwnRefs nesting = context.nesting();
        CopyInput copy =
                new CopyInput(in, context, draft, nesting == null ? prefab : nesting.nest(prefab), ids.getLong(slot));
        EntityRecord record = copy.record();
        LongList spelt = copy.ids(ids);
        ids.size(slot);
        ids.addAll(spelt);
        return record;
    }

    private LongList offsets() throws IOException {
        LongList offsets = new LongArrayList();
        in.array("an array of whole numbers", index -> {
            double offset = in.number();
            if (offset != Math.rint(offset)) {
                throw InputException.expected("a whole number", offset);
            }
            offsets.add((long) offset);
        });
        return offsets;
    }

    private String key() throws IOException {
        String key = in.text();
        if (key.isEmpty()) {
            throw InputException.expected("a string that is not empty", key);
        }
        return key;
    }

    /** They are checked later, since those of a copy are not whole. */
    private Table components(RecordDraft draft) throws IOException {
        String what = "an object of components by type";
        if (in.peek() == JsonToken.BEGIN_ARRAY) {
            return values.emptyArray(what);
        }
        Table.Builder components = new Table.Builder();
        in.object(what, type -> {
            String start = in.mark();
            Table written = values.fields("an object of fields");
            try {
                components.put(type, BytesInput.withBytes(type, written));
                draft.marksOfComponents.put(type, start);
                if (context.bake() != null) {
                    context.bake().noteIfUnknown(type, () -> in.place(start));
                }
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
