package dev.vicinity.internal.json;

import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.prefab.note.Definition;
import dev.vicinity.internal.prefab.note.PrefabNotes;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The prefabs of an export, with what all the copies of each have in common. */
final class PrefabTexts {
    static final PrefabTexts NONE = new PrefabTexts(PrefabNotes.NONE);

    /**
     * @param outline its name; null if the prefab has no children
     * @param paths of its parts, by number
     */
    record Prefab(Definition definition, @Nullable String outline, List<String> paths) {
        static Prefab of(Definition prefab) {
            String outline = prefab.record().children().isEmpty() ? null : Outlines.nameOf(prefab);
            return new Prefab(prefab, outline, Parts.paths(prefab.record()));
        }
    }

    interface Finder {
        @Nullable
        Prefab of(EntityRecord record, long id);
    }

    private final Finder finder;
    private final List<Prefab> listed = new ArrayList<>();

    /** Those of a world file. */
    PrefabTexts(PrefabNotes notes) {
        IdentityHashMap<Definition, Prefab> prefabs = new IdentityHashMap<>();
        for (Definition each : notes.definitions()) {
            Prefab prefab = Prefab.of(each);
            prefabs.put(each, prefab);
            listed.add(prefab);
        }
        finder = (record, id) -> prefabs.isEmpty()
                ? null
                : prefabs.get(id == 0 ? notes.ofProxy(Prefabs.fileOf(record)) : notes.ofCopy(id));
    }

    PrefabTexts(Finder finder) {
        this.finder = finder;
    }

    /** Null unless the entity is the root of a copy. Its id is 0 in a proxy. */
    @Nullable
    Prefab of(EntityRecord record, long id) {
        return finder.of(record, id);
    }

    void visitOutlines(ExportFiles.Visitor visitor) throws IOException {
        Set<String> seen = new HashSet<>();
        for (Prefab each : listed) {
            if (each.outline != null && seen.add(each.outline)) {
                visitor.visit(Outlines.fileOf(each.outline), Outlines.text(each.definition));
            }
        }
    }
}
