package dev.vicinity.internal.stream.patch;

import dev.vicinity.internal.component.Versions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongIterators;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Migrates the sides of one merge. Fields that an entity has alike on several sides are migrated once, so that they stay alike
 * whatever the game's {@code migrate} does.
 */
final class Migrator {
    private record Stored(long id, String type, Table fields) {}

    private final Versions versions;
    private final Map<Stored, Table> done = new HashMap<>();

    Migrator(Versions versions) {
        this.versions = versions;
    }

    EntityRecord migrated(long[] ids, EntityRecord root) {
        return versions.anyRaised() ? migrated(root, LongIterators.wrap(ids)) : versions.migrated(root);
    }

    private EntityRecord migrated(EntityRecord record, LongIterator ids) {
        long id = ids.nextLong();
        EntityRecord result = record;
        for (String type : record.components().names()) {
            if (record.components().get(type) instanceof Table fields && !versions.isCurrent(type, fields)) {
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
