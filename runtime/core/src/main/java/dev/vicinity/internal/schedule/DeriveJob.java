package dev.vicinity.internal.schedule;

import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.option.Store;
import java.util.Set;

/** All that the worker needs to derive one cell's proxy, and where that is to be stored. */
record DeriveJob(Derivation derivation, Address content, Set<Store> stores, Address proxy, Store store, Relief relief) {
    /** A proxy goes where its content is, so that a world in "vfs" does not fill the heap with boxes. */
    static DeriveJob of(Cell cell, Derivation derivation, Parts parts) {
        Store store = cell.inVfs ? Store.VFS : Store.MEMORY;
        if (cell.proxySlot().store != store) {
            parts.manifest().eraseProxy(cell);
            cell.proxySlot().store = store;
        }
        return new DeriveJob(
                derivation, cell.address(), cell.stores(), cell.proxyAddress(), store, parts.world().relief);
    }

    byte[] derive(Shelves shelves) {
        return derivation.derive(
                shelves.groups(content, stores).stream().map(StoredGroup::entry).toList(), relief);
    }
}
