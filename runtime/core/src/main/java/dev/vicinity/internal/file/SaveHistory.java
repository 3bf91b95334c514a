package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a save's run knew, by which a later release tells what is new to the save.
 *
 * @param states the state of each layer in the world file, by name
 * @param types the types of component that were defined
 * @param removed for the game's own entities, the types that have been taken off them
 */
public record SaveHistory(Map<String, LayerState> states, List<String> types, Map<EntityRef, List<String>> removed) {
    /** Null for a save of a version that has none. */
    public static @Nullable SaveHistory of(ContentSource save) {
        byte[] bytes = save.section(Section.HISTORY);
        if (bytes.length == 0) {
            return null;
        }
        Entries entries = new Entries(RecordReader.table(bytes));
        Map<String, LayerState> states = new HashMap<>();
        for (LayerState state : LayerState.values()) {
            entries.list(nameOf(state), String.class).forEach(layer -> states.put(layer, state));
        }
        Map<EntityRef, List<String>> removed = new HashMap<>();
        for (Table each : entries.list("removed", Table.class)) {
            removed.put(
                    new Entries(each).get("entity", EntityRef.class), new Entries(each).list("types", String.class));
        }
        return new SaveHistory(states, entries.list("types", String.class), removed);
    }

    public byte[] encode() {
        Table table = Table.of(
                "types",
                types,
                "removed",
                removed.entrySet().stream()
                        .map(each -> Table.of("entity", each.getKey(), "types", each.getValue()))
                        .toList());
        for (LayerState state : LayerState.values()) {
            table = table.with(
                    nameOf(state),
                    states.keySet().stream()
                            .filter(layer -> states.get(layer) == state)
                            .sorted()
                            .toList());
        }
        return RecordWriter.table(table);
    }

    private static String nameOf(LayerState state) {
        return state.name().toLowerCase(Locale.ROOT);
    }
}
