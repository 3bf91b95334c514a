package dev.vicinity.internal.store;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Both stores as a job on the worker sees them: with every write that was asked for before the job. */
public final class Shelves {
    private final Map<Store, Keeper> keepers = new EnumMap<>(Store.class);

    Shelves(Function<Store, Backend> backends) {
        for (Store store : Store.values()) {
            keepers.put(store, new Keeper(backends.apply(store)));
        }
    }

    /** A cell's groups in some of the stores, in order of id. */
    public List<StoredGroup> groups(Address address, Set<Store> stores) {
        List<StoredGroup> groups = new ArrayList<>();
        for (Store store : stores) {
            keeper(store).groups(address).forEach(entry -> groups.add(new StoredGroup(store, address, entry)));
        }
        groups.sort(Comparator.comparingLong(group -> group.entry().rootId()));
        return groups;
    }

    /** The groups on a shelf that held an entity when they were last written. */
    public List<StoredGroup> holding(int shelf, long id) {
        List<StoredGroup> found = new ArrayList<>();
        keepers.forEach((store, keeper) -> {
            CellKey key = keeper.indexed(shelf, id);
            if (key != null) {
                groups(new Address(shelf, key), EnumSet.of(store)).stream()
                        .filter(group -> LongArrayList.wrap(group.entry().ids()).contains(id))
                        .forEach(found::add);
            }
        });
        return found;
    }

    public byte[] read(Store store, Address address) {
        return keeper(store).read(address);
    }

    /** Replaces what lies at each address, in one write. */
    public void replace(Store store, Map<Address, byte[]> contents) {
        Batch batch = new Batch();
        contents.forEach(batch::replace);
        keeper(store).write(batch);
    }

    Keeper keeper(Store store) {
        return requireNonNull(keepers.get(store));
    }
}
