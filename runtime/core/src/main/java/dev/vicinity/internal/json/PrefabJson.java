package dev.vicinity.internal.json;

import com.google.gson.stream.JsonToken;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.prefab.PrefabSyntax;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.record.EntityRecord;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads the JSON of prefabs. */
public final class PrefabJson implements PrefabSyntax {
    public PrefabJson() {}

    /** Whether an input of a bake is a prefab. An array of records is none, whatever its file is called. */
    public static boolean isPrefab(Path input) {
        if (!Prefabs.isPrefab(input.toString()) || !Files.isRegularFile(input)) {
            return false;
        }
        boolean[] isObject = {false};
        JsonInput.document(input, in -> {
            isObject[0] = in.peek() == JsonToken.BEGIN_OBJECT;
            in.skip();
        });
        return isObject[0];
    }

    @Override
    public EntityRecord record(String file, byte[] text, InputChecks checks, Prefabs library, OwnRefs refs) {
        List<EntityRecord> read = new ArrayList<>(1);
        RecordInput.Context context = new RecordInput.Context(checks, library, null, refs, null);
        JsonInput.document(file, text, in -> read.add(new RecordInput(in, context, false).read()));
        return read.get(0);
    }

    @Override
    public void overrides(String json, EntityRecord prefab, Overrides changes, InputChecks checks, Prefabs library) {
        RecordInput.Context context = new RecordInput.Context(checks, library, null, null, null);
        JsonInput.document("the text", json.getBytes(StandardCharsets.UTF_8), in -> {
            RecordDraft copy = new RecordDraft(in.mark());
            new RecordInput(in, context, false).readOverrides(copy, 1);
            new CopyInput(in, context, copy, prefab, 0).addOverrides(changes);
        });
    }
}
