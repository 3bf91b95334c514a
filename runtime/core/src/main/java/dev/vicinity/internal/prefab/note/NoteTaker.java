package dev.vicinity.internal.prefab.note;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes the marks of copies out of a bake's groups, so that cells and hash are those of content that was written out. */
public final class NoteTaker {
    private static final byte[] MARK = Builtin.PREFAB.getBytes(StandardCharsets.ISO_8859_1);

    /** So many runs of copies fit in the page that holds the header. */
    private static final int FREE_RUNS = 100;

    /** A prefab of the new file, and the first group that holds a copy of it. */
    private static final class Used {
        final Definition definition;
        final int number;

        @Nullable
        LogEntry group;

        boolean inProxy;

        Used(Definition definition, int number) {
            this.definition = definition;
            this.number = number;
        }
    }

    private final Prefabs prefabs;

    private final PrefabNotes earlier;
    private final Map<String, Optional<Definition>> ofThisRun = new HashMap<>();
    private final Map<Definition, Used> used = new LinkedHashMap<>();

    /** Saves hashing a whole prefab for each copy. */
    private final IdentityHashMap<Definition, Used> met = new IdentityHashMap<>();

    private final CopyIds copies = new CopyIds();
    private final RecordReader reader = new RecordReader();
    private final RecordWriter writer = new RecordWriter();

    private long lastId;
    private long lastStep;
    private int lastPrefab;
    private long runs;

    /** The copies that came from the {@code open} world stay copies of their prefabs as that has them. */
    public NoteTaker(Prefabs prefabs, @Nullable ContentSource open) {
        this.prefabs = prefabs;

        this.earlier = open == null ? PrefabNotes.NONE : PrefabNotes.of(open);
    }

    /** The groups have their baked ids. */
    public List<LogEntry> unmark(List<LogEntry> groups) {
        return groups.stream().map(this::unmark).toList();
    }

    /** Whether the notes will take pages of their own, which tighter cells must then make up for. */
    public boolean needRoom() {
        return runs > FREE_RUNS;
    }

    public void noteProxy(byte[] records) {
        for (EntityRecord record : reader.records(records)) {
            for (EntityRecord part : Parts.of(record)) {
                String file = Prefabs.fileOf(part);
                Definition definition = earlier.ofProxy(file);
                if (file != null && (definition == null || prefabs.ifRead(file) != null)) {
                    definition = definitionOf(file);
                }
                if (definition != null) {
                    use(definition).inProxy = true;
                }
            }
        }
    }

    public void writeTo(NewFile file) {
        List<EntityRecord> records = new ArrayList<>();
        for (Used each : used.values()) {
            LogEntry group = each.group;
            Table head = Table.EMPTY
                    .with(PrefabNotes.GROUP, group == null ? null : new EntityRef(group.rootId()))
                    .with(PrefabNotes.IN_PROXY, each.inProxy ? true : null);
            records.add(new EntityRecord(each.definition.file(), Transform.IDENTITY, Table.EMPTY, head, List.of()));
            records.add(group == null ? each.definition.record() : each.definition.shortenedBy(reader.group(group)));
        }
        file.put(Section.PREFABS, writer.records(records, false));
        file.put(Section.PREFABS, 0, PrefabNotes.COPIES, copies.encode());
    }

    private LogEntry unmark(LogEntry group) {
        long[] ids = group.ids();
        if (!group.mentions(MARK)) {
            for (int i = 0; i < ids.length && !earlier.definitions().isEmpty(); i++) {
                note(ids[i], earlier.ofCopy(ids[i]), group);
            }
            return group;
        }
        String[] files = new String[ids.length];
        LogEntry plain = writer.group(ids, Parts.map(reader.group(group), (number, part) -> {
            files[number] = Prefabs.fileOf(part);
            return files[number] == null ? part : Parts.withComponent(part, Builtin.PREFAB, null);
        }));
        for (int i = 0; i < ids.length; i++) {
            note(ids[i], files[i] == null ? earlier.ofCopy(ids[i]) : definitionOf(files[i]), plain);
        }
        return plain;
    }

    private void note(long id, @Nullable Definition definition, LogEntry group) {
        if (definition != null) {
            Used prefab = use(definition);
            copies.put(id, prefab.number);
            runs += id - lastId == lastStep && prefab.number == lastPrefab ? 0 : 1;
            lastStep = id - lastId;
            lastId = id;
            lastPrefab = prefab.number;
            prefab.group = prefab.group == null ? group : prefab.group;
        }
    }

    private Used use(Definition definition) {
        return met.computeIfAbsent(
                definition,
                unused -> used.computeIfAbsent(definition, first -> {
                    if (used.size() == CopyIds.MOST_PREFABS) {
                        throw new InputException("a world may use at most " + CopyIds.MOST_PREFABS + " prefabs");
                    }
                    return new Used(definition, used.size() + 1);
                }));
    }

    private @Nullable Definition definitionOf(String file) {
        return ofThisRun.computeIfAbsent(file, this::read).orElse(null);
    }

    /** A copy that came from a save may be of a file that this run has not read, or that is gone. */
    private Optional<Definition> read(String file) {
        try {
            return Optional.of(
                    new Definition(file, Parts.withComponent(prefabs.asWritten(file), Builtin.PREFAB, null)));
        } catch (InputException e) {
            Log.warn("the copies of " + file + " are baked as plain content: " + e.getMessage());
            return Optional.empty();
        }
    }
}
