package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.WorldKeys;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongCollection;
import java.util.List;

/** {@link KeyHints} for all that has been written to each shelf. Only the frame thread uses it. */
public final class WrittenKeys {
    private final Int2ObjectMap<KeyHints> byShelf = new Int2ObjectLinkedOpenHashMap<>();
    private final RecordReader reader = new RecordReader();

    WrittenKeys() {}

    public void note(int shelf, LogEntry entry) {
        List<WorldKeys.Keyed> keyed = WorldKeys.in(entry, reader);
        for (int i = 0; i < keyed.size(); i++) {
            byShelf.computeIfAbsent(shelf, unused -> new KeyHints())
                    .add(keyed.get(i).key(), entry.ids()[keyed.get(i).place()]);
        }
    }

    public void addIdsOf(int shelf, String key, LongCollection ids) {
        if (byShelf.containsKey(shelf)) {
            byShelf.get(shelf).addIdsOf(key, ids);
        }
    }

    public void forget(int shelf, String key, long id) {
        if (byShelf.containsKey(shelf)) {
            byShelf.get(shelf).remove(key, id);
        }
    }

    public void forget(int shelf, LogEntry entry) {
        WorldKeys.in(entry, reader).forEach(each -> forget(shelf, each.key(), entry.ids()[each.place()]));
    }

    void drop(int shelf) {
        byShelf.remove(shelf);
    }
}
