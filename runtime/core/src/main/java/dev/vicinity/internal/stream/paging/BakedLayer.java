package dev.vicinity.internal.stream.paging;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Base;
import dev.vicinity.option.Store;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One layer of the open world file, as the base of its shelves. */
public record BakedLayer(ContentSource file, int number, Store storeOfChanges) implements Base {
    @Override
    public List<LogEntry> entries(CellKey key) {
        return file.entries(number, key);
    }

    @Override
    public List<LogEntry> entriesWith(CellKey key, LongPredicate member) {
        return file.entriesWith(number, key, member);
    }

    @Override
    public Columns columns(CellKey key, RecordReader reader) {
        return file.columns(number, key, reader);
    }

    @Override
    public byte[] proxy(CellKey key) {
        return file.proxy(number, key);
    }

    @Override
    public @Nullable CellKey indexed(long id) {
        return Ids.isBaked(id) ? file.cellOf(number, id) : null;
    }

    @Override
    public boolean mayHold(long rootId) {
        return Ids.isBaked(rootId);
    }
}
