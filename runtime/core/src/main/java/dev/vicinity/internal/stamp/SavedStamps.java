package dev.vicinity.internal.stamp;

import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a save holds of its run's stamps, by id: those that the level made and the world file lacks, and all changes since. */
public final class SavedStamps {
    private final Map<String, StoredStamp> level;
    private final Map<String, StampChange> changes;

    SavedStamps(Map<String, StoredStamp> level, Map<String, StampChange> changes) {
        this.level = level;
        this.changes = changes;
    }

    /** It throws a {@link DamagedDataException} for what no run could have saved. */
    public static SavedStamps decode(byte[] block) {
        SavedStamps saved = new SavedStamps(new HashMap<>(), new HashMap<>());
        StampCodec.forEach(block, entry -> {
            if (entry.get("removed") instanceof String id) {
                saved.changes.put(id, StampChange.REMOVED);
                return;
            }
            StoredStamp stamp = StampTables.stored(entry.valueAt(0));
            if (entry.get("level") != null) {
                saved.level.put(stamp.id(), stamp);
            } else {
                saved.changes.put(stamp.id(), new StampChange(stamp, entry.get("changed") != null));
            }
        });
        return saved;
    }

    /** Empty if there is nothing to save. */
    byte[] encode() {
        List<Table> entries = new ArrayList<>();
        new TreeMap<>(level).values().forEach(stamp -> entries.add(Table.of("level", StampTables.table(stamp))));
        new TreeMap<>(changes)
                .forEach((id, change) -> entries.add(
                        change.stamp() == null
                                ? Table.of("removed", id)
                                : Table.of(change.isOfFile() ? "changed" : "own", StampTables.table(change.stamp()))));
        return StampCodec.join(entries);
    }

    /** Whether the game has done anything to the stamps of its world file and its level. */
    public boolean hasChanges() {
        return !changes.isEmpty();
    }

    Map<String, StoredStamp> level() {
        return level;
    }

    Map<String, StampChange> changes() {
        return changes;
    }

    boolean knows(String id) {
        return level.containsKey(id) || changes.containsKey(id);
    }
}
