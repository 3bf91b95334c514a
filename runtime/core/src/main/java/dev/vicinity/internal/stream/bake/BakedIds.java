package dev.vicinity.internal.stream.bake;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.generate.HandleCells;
import dev.vicinity.internal.reference.NamedRefs;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Gives entities their baked ids: in the file's order, so that the same content gets the same ids however it was made.
 * The numbering says which have one already. Only the ids that something refers to are remembered. Worker only.
 */
final class BakedIds {
    /** The ids that something refers to and that no group has. A baked id is listed only if its entity stands. */
    final LongSet unstored = new LongLinkedOpenHashSet();

    final Numbering numbering;

    private final Long2LongLinkedOpenHashMap referred = new Long2LongLinkedOpenHashMap(0);
    private NamedRefs names = new NamedRefs();
    private long next;
    private long end;

    /** How many entities the present pass over the cells has met. */
    private long rows;

    BakedIds(Numbering numbering) {
        this.numbering = numbering;
        next = numbering.firstNewId();
    }

    /** Passes twice over all cells: to find the ids that are referred to, and then the id that each will get. */
    void resolveReferences(Collection<LayerSnapshot> layers, NamedRefs named, World world, Shelves shelves) {
        names = named;
        LongConsumer note = given -> {
            long id = names.redirect(given);
            if (!numbering.isSettled(id) && !names.isPlaceholder(id)) {
                referred.put(id, 0);
            } else if (Optional.ofNullable(world.built(id))
                    .filter(entity -> entity.owner == null)
                    .isPresent()) {
                unstored.add(id);
            }
        };
        forEach(layers, cell -> {
            RecordReader reader = new RecordReader();
            cell.groups(shelves).stream()
                    .filter(LogEntry::refersToEntities)
                    .forEach(entry -> References.forEach(reader.group(entry), note));
            reader.records(cell.authoredProxy(shelves)).forEach(record -> References.forEach(record, note));
        });
        end = next;
        forEach(layers, cell -> {
            RecordReader reader = new RecordReader();
            for (LogEntry entry : cell.groups(shelves)) {
                long[] ids = entry.ids().clone();
                for (int i = 0; i < ids.length; i++) {
                    long known = numbering.idOf(rows++, ids[i]);
                    long id = known == 0 ? end++ : known;
                    referred.replace(ids[i], id);
                    ids[i] = id;
                }
                if (!names.isEmpty()) {
                    names.offer(reader.group(entry), Arrays.stream(ids).iterator()::nextLong);
                }
            }
        });
        rows = 0;
        names.check();
        referred.forEach((given, id) -> {
            if (id == 0) {
                unstored.add(given);
            }
        });
    }

    /** A reference to what is not stored gets an id that no entity will have, unless a generator makes its entity. */
    void numberUnstored(HandleCells generated) {
        PrimitiveIterator.OfLong ofNothing = numbering.idsOfNothing().iterator();
        for (Long2LongMap.Entry entry : referred.long2LongEntrySet()) {
            if (entry.getLongValue() == 0) {
                long given = entry.getLongKey();
                boolean stays = generated.of(given) != null || numbering.staysIfLost(given);
                entry.setValue(stays ? given : ofNothing.hasNext() ? ofNothing.nextLong() : end++);
            }
        }
    }

    /** Call it for every cell in order. Returns the groups in the order of their new ids. */
    List<LogEntry> renumber(List<LogEntry> groups) {
        List<LogEntry> renumbered = new ArrayList<>(groups.size());
        for (LogEntry entry : groups) {
            long[] ids = entry.ids().clone();
            for (int i = 0; i < ids.length; i++) {
                long known = numbering.idOf(rows++, ids[i]);
                ids[i] = known == 0 ? next++ : known;
                numbering.numbered(entry.ids()[i], ids[i]);
            }
            renumbered.add(entry.renumbered(ids, this::reference));
        }
        renumbered.sort(Comparator.comparingLong(LogEntry::rootId));
        return renumbered;
    }

    byte[] renumberProxy(byte[] records) {
        if (referred.isEmpty() && names.isEmpty() && !names.redirects()) {
            return records;
        }
        return new RecordWriter()
                .records(
                        new RecordReader()
                                .records(records).stream()
                                        .map(record -> References.map(record, this::reference))
                                        .toList(),
                        false);
    }

    /** The first id that the file does not use. */
    long nextId() {
        return Math.max(next, end);
    }

    private long reference(long given) {
        long id = names.redirect(given);
        return names.isPlaceholder(id) ? names.resolve(id) : referred.getOrDefault(id, id);
    }

    private static void forEach(Collection<LayerSnapshot> layers, Consumer<CellSnapshot> visitor) {
        layers.forEach(cells -> cells.forEach(visitor));
    }
}
