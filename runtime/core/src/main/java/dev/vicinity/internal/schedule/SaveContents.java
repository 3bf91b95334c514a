package dev.vicinity.internal.schedule;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LastingFile;
import dev.vicinity.internal.file.Line;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongIterators;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A save that has been read through once and found whole, so that restoring it cannot stop halfway. */
final class SaveContents {
    final LastingFile file;
    final Header header;
    final @Nullable Table data;
    final List<LogEntry> included;

    /** The names of the included roots, in groups or not, by id. */
    final Long2ObjectMap<String> includedNames = new Long2ObjectLinkedOpenHashMap<>();

    /** The saved entities whose ids are in use now, with their names. */
    final Long2ObjectMap<String> clashing = new Long2ObjectLinkedOpenHashMap<>();

    private final LongPredicate inUse;
    private final Stage stage;

    /** The roots of what the restore itself will stand. */
    private final LongSet standAtOnce = new LongOpenHashSet();

    SaveContents(LastingFile file, Stage stage, LongPredicate inUse) {
        this.file = file;
        this.header = file.header();
        this.inUse = inUse;
        this.stage = stage;
        // A checksum cannot speak for a block that a damaged index hides.
        if (!file.structuralFaults().isEmpty()) {
            throw new DamagedDataException("its tables and their indexes do not agree");
        }
        if (header.nextId() > Ids.MOST_OF_A_SAVE) {
            throw new DamagedDataException("it claims more ids than a run can use");
        }
        byte[] encodedData = file.read(Section.EXTRAS, 0, Section.DATA);
        data = encodedData == null ? null : RecordReader.table(encodedData);
        included = entries(Section.EXTRAS, 0, Section.INCLUDED);
        included.forEach(entry -> standAtOnce.add(entry.rootId()));
        header.standing().forEach(root -> standAtOnce.add(root.id()));
        included.forEach(entry -> includedNames.put(
                entry.rootId(), check(entry, new RecordReader()).name()));
        readIncludedMembers();
        if (included.stream()
                        .flatMapToLong(entry -> Arrays.stream(entry.ids()))
                        .distinct()
                        .count()
                != included.stream().mapToLong(entry -> entry.ids().length).sum()) {
            throw new DamagedDataException("two entities have one id");
        }
        for (int i = 0; i < header.layers().size(); i++) {
            int layer = i;
            file.forEachLine(layer, line -> {
                RecordReader reader = new RecordReader();
                content(layer, line).stream()
                        .filter(entry -> !entry.isTombstone())
                        .forEach(entry -> check(entry, reader));
                proxy(layer, line);
            });
        }
    }

    /** Refuses a tree that cannot be drawn. */
    static void checkDrawable(LiveEntity top, Stage stage) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            stage.checkDrawable(each);
        }
    }

    List<LogEntry> content(int layer, Line line) {
        return entries(Section.CELLS, layer, line.key());
    }

    List<EntityRecord> proxy(int layer, Line line) {
        return line.proxyStored()
                ? new RecordReader().records(file.require(Section.PROXIES, layer, line.key()))
                : List.of();
    }

    private void readIncludedMembers() {
        byte[] encoded = file.read(Section.EXTRAS, 0, Section.INCLUDED_MEMBERS);
        Table members = encoded == null ? Table.EMPTY : RecordReader.table(encoded);
        for (int i = 0; i < members.size(); i++) {
            if (!(members.keyAt(i) instanceof EntityRef member && members.valueAt(i) instanceof String name)) {
                throw new DamagedDataException("an included entity has no name");
            }
            includedNames.put(member.id(), name);
        }
    }

    private List<LogEntry> entries(Section section, int layer, CellKey key) {
        byte[] log = file.read(section, layer, key);
        return log == null ? List.of() : LogEntry.split(log);
    }

    private EntityRecord check(LogEntry entry, RecordReader reader) {
        EntityRecord root = reader.group(entry);
        note(root, LongIterators.wrap(entry.ids()));
        if (standAtOnce.contains(entry.rootId())) {
            checkDrawable(Group.build(entry, reader), stage);
        }
        return root;
    }

    private void note(EntityRecord record, LongIterator ids) {
        long id = ids.nextLong();
        if (id >= header.nextId() && !Ids.isLasting(id)) {
            throw new DamagedDataException("the id " + id + " is not one of its run's");
        }
        if (inUse.test(id)) {
            clashing.put(id, record.name());
        }
        record.children().forEach(child -> note(child, ids));
    }
}
