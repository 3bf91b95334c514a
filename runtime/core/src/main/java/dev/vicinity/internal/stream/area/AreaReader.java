package dev.vicinity.internal.stream.area;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.option.Store;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Reads cells on the store's worker, and keeps the last few, since neighbouring areas share them. */
final class AreaReader {
    sealed interface Source {}

    record Known(Address address, Set<Store> stores) implements Source {}

    /** A square whose page of the world file's manifest is not in memory, and so has no changes. */
    record Unlisted(Address address, LayerPages pages, Predicate<ManifestLine> isWanted) implements Source {}

    /** Unchanged cells of the world file, which only the worker can find. */
    record Distant(Supplier<List<Address>> addresses) implements Source {}

    private static final int MOST_KEPT = 32;

    private final Object2ObjectLinkedOpenHashMap<Address, Columns> cells = new Object2ObjectLinkedOpenHashMap<>();
    private final Object2ObjectLinkedOpenHashMap<Address, List<ManifestLine>> pages =
            new Object2ObjectLinkedOpenHashMap<>();
    private final RecordReader records = new RecordReader();

    List<Columns> read(List<Source> sources, Shelves shelves) {
        List<Columns> found = new ArrayList<>();
        for (Source source : sources) {
            if (source instanceof Known cell) {
                found.add(columns(cell.address, cell.stores, shelves));
            } else if (source instanceof Unlisted square && isWanted(square)) {
                found.add(columns(square.address, Set.of(), shelves));
            } else if (source instanceof Distant distant) {
                distant.addresses.get().forEach(address -> found.add(columns(address, Set.of(), shelves)));
            }
        }
        return found;
    }

    void forget(List<Address> written) {
        written.forEach(cells::remove);
    }

    private Columns columns(Address address, Set<Store> stores, Shelves shelves) {
        return recent(
                cells, address, () -> shelves.columns(address, stores, records).columns());
    }

    private boolean isWanted(Unlisted square) {
        CellKey key = square.address.key();
        CellKey page = Span.pageOf(key);
        return recent(
                        pages,
                        new Address(square.address.shelf(), page),
                        () -> square.pages.file.page(square.pages.number, page))
                .stream()
                .anyMatch(line -> line.key().equals(key) && line.groups() > 0 && square.isWanted.test(line));
    }

    private static <T> T recent(Object2ObjectLinkedOpenHashMap<Address, T> kept, Address address, Supplier<T> read) {
        T known = kept.getAndMoveToLast(address);
        if (known == null) {
            known = read.get();
            kept.put(address, known);
            if (kept.size() > MOST_KEPT) {
                kept.removeFirst();
            }
        }
        return known;
    }
}
