package dev.vicinity.network.internal.cluster;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Nameless entities that have only the static colliders of some groups of another server's. */
final class StandIns {
    static final List<String> COLLIDERS =
            ModuleTypes.WITH_FOOTPRINT.stream().map(TypeTraits::type).toList();

    private static final List<String> BODIES =
            ModuleTypes.BODIES.stream().map(TypeTraits::type).toList();

    private record StandIn(EntityRecord record, LiveEntity entity) {}

    private final World world;
    private final Long2ObjectMap<StandIn> byRoot = new Long2ObjectOpenHashMap<>(0);

    StandIns(World world) {
        this.world = world;
    }

    /** On any thread: what stands in for each of some groups that has a static collider. */
    static Long2ObjectMap<EntityRecord> recordsOf(Collection<LogEntry> groups, Types types) {
        Long2ObjectMap<EntityRecord> records = new Long2ObjectLinkedOpenHashMap<>();
        RecordReader reader = new RecordReader();
        for (LogEntry group : groups) {
            EntityRecord record = group.isTombstone() ? null : collidersOf(reader.group(group), types);
            if (record != null) {
                records.put(group.rootId(), record);
            }
        }
        return records;
    }

    /** One whose group stands here itself is left out. */
    void show(Long2ObjectMap<EntityRecord> records) {
        byRoot.long2ObjectEntrySet().removeIf(each -> {
            boolean isOutdated =
                    !each.getValue().record.equals(records.get(each.getLongKey())) || world.has(each.getLongKey());
            if (isOutdated && !each.getValue().entity.isGone()) {
                world.destroy(each.getValue().entity, StopReason.RELEASED);
            }
            return isOutdated;
        });
        records.forEach((root, record) -> {
            if (!byRoot.containsKey(root) && !world.has(root)) {
                byRoot.put(
                        root,
                        new StandIn(
                                record,
                                world.enter(LiveEntity.build(record, Ids.from(world.ids.take(record.size()))), null)));
            }
        });
    }

    private static @Nullable EntityRecord collidersOf(EntityRecord record, Types types) {
        Table all = record.components();
        if (BODIES.stream().anyMatch(type -> all.get(type) != null && !types.isTheGames(type))) {
            return null;
        }
        Table kept = Table.EMPTY;
        for (String type : COLLIDERS) {
            kept = types.isTheGames(type) ? kept : kept.with(type, all.get(type));
        }
        List<EntityRecord> children = record.children().stream()
                .map(child -> collidersOf(child, types))
                .filter(Objects::nonNull)
                .toList();
        if (kept.isEmpty() && children.isEmpty()) {
            return null;
        }
        // A collider may take its shape from the model.
        kept = kept.isEmpty() ? kept : kept.with(Builtin.MODEL, all.get(Builtin.MODEL));
        return new EntityRecord(
                "",
                record.transform(),
                kept.with(Builtin.ON_GROUND, all.get(Builtin.ON_GROUND)),
                Table.EMPTY,
                children);
    }
}
