package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.merge.Tree;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongIterators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Migrates the sides of one merge. Fields that an entity has alike on several sides are migrated once, so that they stay alike
 * whatever the game's {@code migrate} does.
 */
final class Migrator {
    private record Stored(long id, String type, Table fields) {}

    private final Versions versions;
    private final Map<Stored, Table> done = new HashMap<>();

    private final Set<Stored> spared = new HashSet<>();

    Migrator(Versions versions) {
        this.versions = versions;
    }

    /**
     * Once the saved side has been migrated: spares the other fields that the patch has left as they were baked. The player has
     * replaced or destroyed those, so nothing of them is restored.
     */
    void spareUnpatched(List<Tree> originals, List<Tree> patched) {
        if (versions.anyRaised()) {
            Set<Stored> baked = new HashSet<>();
            originals.forEach(tree -> collect(tree.root(), LongIterators.wrap(tree.ids()), baked));
            patched.forEach(tree -> collect(tree.root(), LongIterators.wrap(tree.ids()), spared));
            spared.retainAll(baked);
            spared.removeAll(done.keySet());
        }
    }

    Tree migrated(Tree tree) {
        return new Tree(tree.ids(), migrated(tree.ids(), tree.root()), tree.layer());
    }

    EntityRecord migrated(long[] ids, EntityRecord root) {
        return versions.anyRaised() ? migrated(root, LongIterators.wrap(ids)) : versions.migrated(root);
    }

    private void collect(EntityRecord record, LongIterator ids, Set<Stored> outdated) {
        long id = ids.nextLong();
        for (String type : record.components().names()) {
            if (record.components().get(type) instanceof Table fields && !versions.isCurrent(type, fields)) {
                outdated.add(new Stored(id, type, fields));
            }
        }
        record.children().forEach(child -> collect(child, ids, outdated));
    }

    private EntityRecord migrated(EntityRecord record, LongIterator ids) {
        long id = ids.nextLong();
        EntityRecord result = record;
        for (String type : record.components().names()) {
            if (record.components().get(type) instanceof Table fields
                    && !versions.isCurrent(type, fields)
                    && !spared.contains(new Stored(id, type, fields))) {
                result = result.withComponent(
                        type,
                        done.computeIfAbsent(
                                new Stored(id, type, fields),
                                unused -> versions.migrated(record.name(), type, fields)));
            }
        }
        List<EntityRecord> children = new ArrayList<>();
        record.children().forEach(child -> children.add(migrated(child, ids)));
        return children.isEmpty() ? result : result.withChildren(children);
    }
}
