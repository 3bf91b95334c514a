package dev.vicinity.internal.stream.farfield;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.Set;

/** All that the worker needs to derive one version of a cell's proxy, and where that is to be stored. */
record DeriveJob(
        Derivation derivation,
        Address content,
        Set<Store> stores,
        double side,
        Address proxy,
        int version,
        Store store,
        Relief relief) {
    /** A proxy goes where its content is, so that a world in "vfs" does not fill the heap with boxes. */
    static DeriveJob of(Cell cell, Derivation derivation, Relief relief) {
        Store store = cell.proxySlot().storeIn(cell.stored().isInVfs() ? Store.VFS : Store.MEMORY);
        return new DeriveJob(
                derivation,
                cell.address(),
                cell.stored().stores(),
                cell.size(),
                cell.proxyAddress(),
                cell.proxySlot().version(),
                store,
                relief);
    }

    static List<EntityRecord> groups(Shelves shelves, Address content, Set<Store> stores, RecordReader reader) {
        return shelves.groups(content, stores).stream()
                .map(StoredGroup::entry)
                .map(reader::group)
                .toList();
    }

    byte[] derive(Shelves shelves, DeferredDerivations deferred) {
        return deferred.derive(List.of(proxy, version), () -> {
            List<EntityRecord> groups = groups(shelves, content, stores, deferred.reader);
            return lease -> derivation.derive(groups, side, relief, lease);
        });
    }
}
