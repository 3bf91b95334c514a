package dev.vicinity.editor.document;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The changes that the folder does not have yet. Each is in the journal before it counts. */
final class Unsaved {
    /** @param base what the folder had when the item was first changed */
    record Change(
            Key key, Item.@Nullable Version base, @Nullable Item mine) {}

    private final Journal journal;
    private final Map<Key, Change> changes = new LinkedHashMap<>();
    private final Map<String, Map<Key, Item>> byFile = new HashMap<>();

    Unsaved(Journal journal) {
        this.journal = journal;
    }

    @Nullable
    Change get(Key key) {
        return changes.get(key);
    }

    List<Change> all() {
        return List.copyOf(changes.values());
    }

    int count() {
        return changes.size();
    }

    Collection<Item> in(String file) {
        return byFile.getOrDefault(file, Map.of()).values();
    }

    /** Those that a save writes, in order of name. */
    Set<String> files() {
        Set<String> files = new TreeSet<>(byFile.keySet());
        changes.values().stream().map(Change::base).filter(Objects::nonNull).forEach(base -> files.add(base.file()));
        return files;
    }

    /** All or none. A change that leaves its item as the folder has it is forgotten. */
    void put(List<Change> some) {
        journal.write(some);
        some.forEach(this::put);
    }

    static boolean isNone(Change change) {
        return Objects.equals(change.base(), Item.versionOf(change.mine()));
    }

    /** For a change that is in the journal already. */
    void put(Change change) {
        Change before = isNone(change) ? changes.remove(change.key()) : changes.put(change.key(), change);
        Item old = before == null ? null : before.mine();
        if (old != null) {

            byFile.computeIfPresent(
                    old.file(), (file, items) -> items.remove(old.key()) != null && items.isEmpty() ? null : items);
        }
        Item mine = change.mine();
        if (mine != null && !isNone(change)) {
            byFile.computeIfAbsent(mine.file(), file -> new LinkedHashMap<>()).put(mine.key(), mine);
        }
    }

    /** Has the folder's version count again for all. */
    void forgetAll() {
        put(all().stream().map(change -> new Change(change.key(), null, null)).toList());
    }
}
