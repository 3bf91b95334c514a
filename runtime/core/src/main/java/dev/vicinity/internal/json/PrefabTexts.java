package dev.vicinity.internal.json;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.prefab.note.Definition;
import dev.vicinity.internal.prefab.note.PrefabNotes;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The prefabs of a world that is being exported, with what all the copies of each have in common. */
final class PrefabTexts {
    static final PrefabTexts NONE = new PrefabTexts(PrefabNotes.NONE);

    /**
     * @param outline its name; null if the prefab has no children
     * @param paths of its parts, by number
     */
    record Prefab(Definition definition, @Nullable String outline, List<String> paths) {}

    private final PrefabNotes notes;
    private final IdentityHashMap<Definition, Prefab> prefabs = new IdentityHashMap<>();

    PrefabTexts(PrefabNotes notes) {
        this.notes = notes;
        for (Definition each : notes.definitions()) {
            String outline = each.record().children().isEmpty() ? null : Outlines.nameOf(each);
            prefabs.put(each, new Prefab(each, outline, Parts.paths(each.record())));
        }
    }

    /** Null unless the entity is the root of a copy. Its id is 0 in a proxy. */
    @Nullable
    Prefab of(EntityRecord record, long id) {
        return prefabs.isEmpty()
                ? null
                : prefabs.get(id == 0 ? notes.ofProxy(Prefabs.fileOf(record)) : notes.ofCopy(id));
    }

    void visitOutlines(ExportFiles.Visitor visitor) throws IOException {
        Set<String> seen = new HashSet<>();
        for (Definition each : notes.definitions()) {
            String outline = requireNonNull(prefabs.get(each)).outline;
            if (outline != null && seen.add(outline)) {
                visitor.visit(Outlines.fileOf(outline), Outlines.text(each));
            }
        }
    }
}
