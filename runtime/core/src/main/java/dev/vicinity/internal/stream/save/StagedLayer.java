package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.AwayGroups;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A save's layer with its groups copied to a shelf that no layer uses yet, so that running out of memory changes nothing. */
final class StagedLayer {
    final int shelf;

    /** For each line in turn: the bytes of its entries, and how many of those bytes renumbering added. */
    final LongList sizes = new LongArrayList();

    final LongList growths = new LongArrayList();

    /** The world file's manifest wherever the save has changes, by page. */
    final Map<CellKey, List<ManifestLine>> bakedPages = new LinkedHashMap<>();

    boolean refersToEntities;
    long proxyBytes;

    private final boolean allInVfs;

    StagedLayer(int shelf, boolean allInVfs) {
        this.shelf = shelf;
        this.allInVfs = allInVfs;
    }

    Store storeOf(ManifestLine line) {
        return allInVfs || line.inVfs() ? Store.VFS : Store.MEMORY;
    }

    void copy(SaveContents save, int number, SavedIds ids, Archive archive, AwayGroups away) {
        save.file.forEachLine(number, line -> {
            long size = 0;
            long growth = 0;
            for (LogEntry saved : save.content(number, line)) {
                LogEntry entry = ids.renumber(saved);
                size += entry.size();
                growth += entry.size() - saved.size();
                refersToEntities |= entry.refersToEntities();
                Address address = new Address(shelf, line.key());
                archive.append(storeOf(line), address, entry);
                away.wentAway(new StoredGroup(storeOf(line), address, entry));
            }
            sizes.add(size);
            growths.add(growth);
            proxyBytes += line.proxyStored() ? line.authoredBytes() : 0;
            archive.keepPace();
        });
    }

    /** Reads the pages that the save has changed, or all of them. */
    void readPages(SaveContents save, int number, ContentSource world, int numberInWorld, Archive archive) {
        boolean needsAll = save.header.layers().get(number).changes().rederived();
        List<CellKey> changed = save.file.pages(number, Span.ALL);
        archive.call(unused -> {
            if (needsAll) {
                world.pages(numberInWorld, Span.ALL)
                        .forEach(page -> bakedPages.put(page, world.page(numberInWorld, page)));
            }
            changed.forEach(page -> bakedPages.computeIfAbsent(page, key -> world.page(numberInWorld, key)));
            return true;
        });
    }
}
