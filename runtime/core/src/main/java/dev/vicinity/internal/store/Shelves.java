package dev.vicinity.internal.store;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Both stores as a job on the worker sees them: with every write that was asked for before the job. */
public final class Shelves {
    /** The groups with roots from {@code first} to before {@code end}, on the shelves under a number. */
    record Retracted(long first, long end, int shelves) {}

    private static final int MOST_GLANCED = 16;

    private final Map<Store, Keeper> keepers = new EnumMap<>(Store.class);

    private final Map<Integer, Base> bases = new HashMap<>();
    final RecentCells recent = new RecentCells();
    private final List<Retracted> retracted = new ArrayList<>();

    /** The cells in which {@link #glance} has lately looked, oldest first. */
    private final ObjectLinkedOpenHashSet<Address> glanced = new ObjectLinkedOpenHashSet<>();

    Shelves(Function<Store, Backend> backends) {
        for (Store store : Store.values()) {
            keepers.put(store, new Keeper(backends.apply(store)));
        }
    }

    /** A cell's groups in some of the stores and in the base under them, in order of id. */
    public List<StoredGroup> groups(Address address, Set<Store> stores) {
        List<StoredGroup> groups = new ArrayList<>();
        LongSet overridden = new LongOpenHashSet(0);
        Base base = bases.get(address.shelf());
        for (Store store : stores) {
            for (LogEntry entry : changes(address, store)) {
                if (base != null) {
                    overridden.add(entry.rootId());
                }
                if (!entry.isTombstone()) {
                    groups.add(new StoredGroup(store, address, entry));
                }
            }
        }
        if (base != null) {
            for (LogEntry entry : base.entries(address.key())) {
                if (overridden.isEmpty() || !overridden.contains(entry.rootId())) {
                    groups.add(new StoredGroup(base.storeOfChanges(), address, entry));
                }
            }
        }
        groups.sort(Comparator.comparingLong(group -> group.entry().rootId()));
        return groups;
    }

    /** The same groups as columns. A cell that only the base has costs nothing for each entity, if it is stored so. */
    public StoredColumns columns(Address address, Set<Store> stores, RecordReader reader) {
        Base base = bases.get(address.shelf());
        if (base != null && stores.isEmpty()) {
            Store store = base.storeOfChanges();
            return new StoredColumns(base.columns(address.key(), reader), group -> store);
        }
        return StoredColumns.of(groups(address, stores), reader);
    }

    /** The groups on a shelf that held an entity when they were last written. */
    public List<StoredGroup> holding(int shelf, long id) {
        List<StoredGroup> found = new ArrayList<>();
        Base base = bases.get(shelf);
        Stream.concat(
                        keepers.values().stream().map(keeper -> keeper.indexed(shelf, id)),
                        Stream.ofNullable(base == null ? null : base.indexed(id)))
                .filter(Objects::nonNull)
                .distinct()
                .map(key -> new Address(shelf, key))
                .forEach(cell -> found.addAll(recent.holding(cell, id, () -> groups(cell, keepers.keySet()))));
        return found;
    }

    /** The same on several shelves, in their order. */
    public List<StoredGroup> holding(int[] shelves, long id) {
        List<StoredGroup> found = new ArrayList<>(1);
        for (int shelf : shelves) {
            found.addAll(holding(shelf, id));
        }
        return found;
    }

    /** As {@link #holding(int, long)}, but it decodes only one group of an unchanged cell, unless that cell is asked for again soon. */
    public List<StoredGroup> glance(int shelf, long id) {
        Base base = bases.get(shelf);
        CellKey key = base == null ? null : base.indexed(id);
        Address cell = key == null ? null : new Address(shelf, key);
        if (base == null || cell == null || !glanced.addAndMoveToLast(cell)) {
            return holding(shelf, id);
        }
        if (glanced.size() > MOST_GLANCED) {
            glanced.removeFirst();
        }
        return keepers.values().stream().anyMatch(keeper -> keeper.read(cell).length > 0)
                ? holding(shelf, id)
                : base.entriesWith(cell.key(), member -> member == id).stream()
                        .map(entry -> new StoredGroup(base.storeOfChanges(), cell, entry))
                        .toList();
    }

    /** What one store lays over a cell's base: groups, and tombstones for groups that the base may hold. */
    public Collection<LogEntry> changes(Address address, Store store) {
        Base base = bases.get(address.shelf());
        return keeper(store)
                .latest(
                        address,
                        entry -> entry.isTombstone()
                                ? base == null || !base.mayHold(entry.rootId())
                                : isRetracted(address, entry.rootId()));
    }

    /** The groups that the base of a shelf has in a cell, of those with some roots. */
    public List<LogEntry> baseGroups(Address address, LongSet roots) {
        Base base = bases.get(address.shelf());
        return base == null || roots.isEmpty()
                ? List.of()
                : base.entriesWith(address.key(), roots::contains).stream()
                        .filter(entry -> roots.contains(entry.rootId()))
                        .toList();
    }

    /** All the groups that the base of a shelf has in a cell. */
    public List<LogEntry> baseGroups(Address address) {
        Base base = bases.get(address.shelf());
        return base == null ? List.of() : base.entries(address.key());
    }

    /** The proxy that the base of a shelf has for a cell. */
    public byte[] readBase(Address address) {
        return requireNonNull(bases.get(address.shelf())).proxy(address.key());
    }

    void mount(int shelf, Base base) {
        bases.put(shelf, base);
        recent.clear();
    }

    void unmount(int shelf) {
        bases.remove(shelf);
        recent.clear();
    }

    void retract(Retracted groups) {
        retracted.add(groups);
        recent.clear();
    }

    /** It cannot fail. */
    void write(Store store, Batch batch) {
        recent.follow(store, batch);
        keeper(store).write(batch);
    }

    void erase(Store store, Address address) {
        recent.forget(address);
        keeper(store).erase(address);
    }

    public byte[] read(Store store, Address address) {
        return keeper(store).read(address);
    }

    /** The group with a root in one cell, or null. */
    public @Nullable StoredGroup group(Address cell, long root) {
        return recent.holding(cell, root, () -> groups(cell, keepers.keySet())).stream()
                .filter(group -> group.entry().rootId() == root)
                .findFirst()
                .orElse(null);
    }

    /** Appends to logs that hold no groups, in one write. After a fault the bytes may be appended twice. */
    public void append(Store store, Map<Address, byte[]> tails) {
        Batch batch = new Batch();
        tails.forEach(batch::append);
        write(store, batch);
    }

    /** Replaces what lies at each address, in one write. */
    public void replace(Store store, Map<Address, byte[]> contents) {
        Batch batch = new Batch();
        contents.forEach(batch::replace);
        write(store, batch);
    }

    Keeper keeper(Store store) {
        return requireNonNull(keepers.get(store));
    }

    private boolean isRetracted(Address address, long rootId) {
        return !retracted.isEmpty()
                && retracted.stream()
                        .anyMatch(each ->
                                rootId >= each.first() && rootId < each.end() && address.shelf() < each.shelves());
    }
}
