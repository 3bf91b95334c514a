package dev.vicinity.internal.store;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.option.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;

/** A cell's groups, and for each one's number the store that takes its changes. */
public record StoredColumns(Columns columns, IntFunction<Store> storeOfGroup) {
    public static StoredColumns of(List<StoredGroup> groups, RecordReader reader) {
        List<StoredGroup> sorted = new ArrayList<>(groups);
        sorted.sort(Comparator.comparingLong(group -> group.entry().rootId()));
        Store[] stores = sorted.stream().map(StoredGroup::store).toArray(Store[]::new);
        return new StoredColumns(
                Columns.of(sorted.stream().map(StoredGroup::entry).toList(), reader), storeOf(stores));
    }

    private static IntFunction<Store> storeOf(Store[] stores) {
        Store first = stores.length == 0 ? Store.MEMORY : stores[0];
        return Arrays.stream(stores).allMatch(first::equals) ? group -> first : group -> stores[group];
    }
}
