package dev.vicinity.internal.stream.paging;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.Base;
import dev.vicinity.option.Store;
import org.jspecify.annotations.Nullable;

/** One section of one layer of the open world file, as the base of a shelf. */
public record BakedLayer(ContentSource file, int number, Section section, Store storeOfChanges) implements Base {
    @Override
    public byte[] read(CellKey key) {
        byte[] block = file.read(section, number, key);
        return block == null ? new byte[0] : block;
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
