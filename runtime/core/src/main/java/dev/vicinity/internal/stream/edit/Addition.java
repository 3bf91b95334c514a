package dev.vicinity.internal.stream.edit;

import dev.vicinity.info.Added;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.RecentAdditions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongLists;
import java.util.Arrays;
import java.util.List;

/** One call of {@code add}, which stores all its checked records or none. */
final class Addition {
    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final List<EntityRecord> records;
    private final String layer;
    private final Store store;
    private final long firstId;
    private final boolean layerIsNew;

    /** The root ids, and the sizes in bytes, of the groups that their cells count so far. */
    private final LongList roots;

    private final int[] sizes;

    /** How many groups had been added when the archive's buffer first went to the worker; 0 before that. */
    private int inFirstBuffer;

    Addition(
            World world,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            List<EntityRecord> records,
            String layer,
            Store store) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.records = records;
        this.layer = layer;
        this.store = store;
        this.layerIsNew = !manifest.layerNames().contains(layer);
        this.firstId = world.ids.take(0);
        this.roots = new LongArrayList(records.size());
        this.sizes = new int[records.size()];
    }

    Added run() {
        Added added = null;
        try {
            for (int next = 0; next < records.size(); ) {
                next = addAllInOneCell(next);
            }
            archive.keepPace();
            added = new Added(roots.size(), world.ids.take(0) - firstId, LongLists.unmodifiable(roots));
            return added;
        } finally {
            if (added == null) {
                undo();
            }
        }
    }

    /** Adds a record and those after it in the same cell, which is reviewed once. Returns the index of the next. */
    private int addAllInOneCell(int from) {
        Headroom.checkToGrow(0);
        Cell cell = manifest.cellAt(layer, records.get(from).transform());
        int next = from;
        cell.beginChange();
        try {
            do {
                add(records.get(next++), cell);
            } while (next < records.size()
                    && manifest.existingCellAt(layer, records.get(next).transform()) == cell);
        } finally {
            cell.endChange();
        }
        manifest.packer.packIfDue();
        return next;
    }

    private void add(EntityRecord record, Cell cell) {
        Headroom.checkToGrow(0);
        long first = world.ids.take(record.size());
        long[] ids = new long[record.size()];
        Arrays.setAll(ids, i -> first + i);
        LogEntry entry = ledger.logs.prepare(cell, ids, record);
        ledger.logs.addStored(cell, store, entry);
        sizes[roots.size()] = entry.size();
        roots.add(first);
        RecentAdditions.note(cell, store, entry);
        Headroom.check(0);
        if (!staysInBuffer() && archive.keepPace() && inFirstBuffer == 0) {
            inFirstBuffer = roots.size();
        }
    }

    /**
     * Whether further entries stay in the buffer. They would end up in the heap anyway, and there a failed call frees
     * them at once.
     */
    private boolean staysInBuffer() {
        return store == Store.MEMORY && inFirstBuffer > 0;
    }

    private void undo() {
        if (staysInBuffer()) {
            archive.discardBuffer();
        }
        long endId = world.ids.take(0);
        archive.retract(firstId, endId);
        manifest.layers(layer).forEach(storey -> storey.wide.forget(firstId, endId));
        // The record at which the call failed may have left an empty cell.
        for (int i = Math.min(roots.size(), records.size() - 1); i >= 0; i--) {
            Cell cell = manifest.existingCellAt(layer, records.get(i).transform());
            if (cell == null) {
                continue;
            }

            if (i < roots.size()) {
                ledger.logs.subtract(cell, 1, records.get(i).size(), sizes[i]);
            }
            if (inFirstBuffer == 0 || i < inFirstBuffer) {
                ledger.logs.reviewAndCompact(cell);
            } else {
                cell.review();
            }
            manifest.packer.packIfDue();
        }
        if (layerIsNew) {
            manifest.remove(layer);
        }
    }
}
