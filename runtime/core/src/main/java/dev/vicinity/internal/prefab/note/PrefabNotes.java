package dev.vicinity.internal.prefab.note;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which entities of a world file are the roots of copies, and of what. Playing never reads it. */
public final class PrefabNotes {
    public static final PrefabNotes NONE = new PrefabNotes(List.of(), new CopyIds());

    /** The key of the block that lists the copies. The prefabs are in the section's block for the whole file. */
    static final CellKey COPIES = new CellKey(1, 0);

    /** The attributes of the record that comes before each prefab's. */
    static final String GROUP = "group";

    static final String IN_PROXY = "inProxy";

    private final List<Definition> definitions;
    private final CopyIds copies;
    private final Map<String, Definition> ofProxies = new HashMap<>();

    private PrefabNotes(List<Definition> definitions, CopyIds copies) {
        this.definitions = definitions;
        this.copies = copies;
    }

    public static PrefabNotes of(ContentSource world) {
        byte[] block = world.section(Section.PREFABS);
        if (block.length == 0) {
            return NONE;
        }
        RecordReader reader = new RecordReader();
        List<EntityRecord> records = reader.records(block);
        long entities = world.header().layers().stream()
                .mapToLong(layer -> layer.totals().entities())
                .sum();
        PrefabNotes notes = new PrefabNotes(
                new ArrayList<>(),
                CopyIds.decode(world.section(Section.PREFABS, 0, COPIES), records.size() / 2, entities));
        for (int i = 0; i + 1 < records.size(); i += 2) {
            EntityRecord head = records.get(i);
            Definition definition = head.attributes().get(GROUP) instanceof EntityRef root
                    ? Definition.restored(head.name(), records.get(i + 1), reader.group(groupOf(root.id(), world)))
                    : new Definition(head.name(), records.get(i + 1));
            notes.definitions.add(definition);
            if (head.attributes().get(IN_PROXY) != null) {
                notes.ofProxies.put(head.name(), definition);
            }
        }
        return notes;
    }

    public List<Definition> definitions() {
        return Collections.unmodifiableList(definitions);
    }

    /** Null unless the entity is the root of a copy. */
    public @Nullable Definition ofCopy(long id) {
        int number = copies.get(id);
        return number == 0 ? null : definitions.get(number - 1);
    }

    /** A copy in a proxy has no id, and so keeps the mark that names its file. */
    public @Nullable Definition ofProxy(@Nullable String file) {
        return file == null ? null : ofProxies.get(file);
    }

    private static LogEntry groupOf(long root, ContentSource world) {
        for (int layer = 0; layer < world.header().layers().size(); layer++) {
            CellKey cell = world.cellOf(layer, root);
            List<LogEntry> found = cell == null ? List.of() : world.entriesWith(layer, cell, id -> id == root);
            if (!found.isEmpty()) {
                return found.get(0);
            }
        }
        throw new DamagedDataException("the copy " + root + " of a prefab is missing");
    }
}
