package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A save as of one moment, but for the groups that are in the store.
 *
 * @param sections the blocks that belong to no cell
 * @param layers the changed cells of each layer of the header
 */
record SaveSnapshot(Header header, Map<Section, byte[]> sections, List<List<CellSnapshot>> layers, Relief relief) {
    /** A cell as the file is to have it. */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, and never compared.
    record SavedCell(int layer, ManifestLine line, byte[] content, byte[] proxy, byte[] originals) {
        SavedCell withContent(byte[] other) {
            return new SavedCell(layer, line, other, proxy, originals);
        }

        void writeTo(NewFile file) {
            file.putCell(layer, line, content, proxy);
            file.put(Section.ORIGINALS, layer, line.key(), originals);
        }
    }

    /** A copy that stays true while the game goes on. */
    SaveSnapshot detached() {
        return new SaveSnapshot(
                header, sections, layers.stream().map(List::copyOf).toList(), relief);
    }

    /** On the store's worker, before any later write. */
    void readCells(Shelves shelves, Consumer<SavedCell> reader) {
        for (int layer = 0; layer < layers.size(); layer++) {
            for (CellSnapshot cell : layers.get(layer)) {
                ManifestLine line = cell.line();
                // An authored proxy that is the world file's own stays there.
                byte[] proxy = line.proxyStored() ? new byte[0] : cell.authoredProxy(shelves);
                Collection<LogEntry> changes = cell.changes(shelves);
                reader.accept(new SavedCell(
                        layer,
                        line.withProxy(
                                line.authoredRecords(), line.authoredBytes(), line.suppressed(), proxy.length > 0),
                        LogEntry.join(changes),
                        proxy,
                        cell.originals(changes, relief, shelves).encode()));
            }
        }
    }

    /** Writes the sections and the header, once the cells have been written. */
    void commit(NewFile file) {
        sections.forEach(file::put);
        file.commit(header);
    }
}
