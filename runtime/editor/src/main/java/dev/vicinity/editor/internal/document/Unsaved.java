package dev.vicinity.editor.internal.document;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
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

    /** The root of each entity in the changed groups. */
    private final Long2LongMap roots = new Long2LongOpenHashMap();

    private final Map<Key, Group> withLinks = new HashMap<>();

    Unsaved(Journal journal) {
        this.journal = journal;
    }

    @Nullable
    Change get(Key key) {
        return changes.get(key);
    }

    @Nullable
    Group holding(long id) {
        Change change = roots.containsKey(id) ? changes.get(Key.ofGroup(roots.get(id))) : null;
        return change == null ? null : (Group) change.mine();
    }

    List<Group> groups() {
        return Item.only(Group.class, changes.values().stream().map(Change::mine));
    }

    Collection<Group> groupsWithLinks() {
        return withLinks.values();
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
        if (old instanceof Group group) {
            group.ids().forEach(id -> roots.remove((long) id, group.id()));
            withLinks.remove(group.key());
        }
        Item mine = isNone(change) ? null : change.mine();
        if (mine != null) {
            byFile.computeIfAbsent(mine.file(), file -> new LinkedHashMap<>()).put(mine.key(), mine);
        }
        if (mine instanceof Group group) {
            group.ids().forEach(id -> roots.put((long) id, group.id()));
            if (group.text().contains("\"ref\"")) {
                withLinks.put(group.key(), group);
            }
        }
    }

    /** Has the folder's version count again for all. */
    void forgetAll() {
        put(all().stream().map(change -> new Change(change.key(), null, null)).toList());
    }
}
