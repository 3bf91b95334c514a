package dev.vicinity.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongIterators;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Trees, taken apart into their entities. */
public final class Forest {
    private final Long2ObjectMap<FlatEntity> entities = new Long2ObjectLinkedOpenHashMap<>();
    private final Long2ObjectMap<LongList> children = new Long2ObjectOpenHashMap<>();

    public void add(Tree tree) {
        add(tree.root(), FlatEntity.NO_PARENT, tree.layer(), LongIterators.wrap(tree.ids()));
    }

    /** Adds another forest's entity and its descendants, but for those that this one has. Their keys are left out: a player removes none. */
    public void addMissing(long id, Forest other) {
        FlatEntity entity = other.get(id);
        if (entity != null && !has(id)) {
            put(new FlatEntity(id, entity.parent(), KeyMerge.withoutKey(entity.own()), entity.layer()));
            other.childrenOf(id).forEach((long child) -> addMissing(child, other));
        }
    }

    public boolean has(long id) {
        return entities.containsKey(id);
    }

    /** In the order in which they were added. */
    public LongSet ids() {
        return entities.keySet();
    }

    @Nullable
    FlatEntity get(long id) {
        return entities.get(id);
    }

    FlatEntity require(long id) {
        return requireNonNull(entities.get(id));
    }

    /** For an entity that keeps its parent. */
    void replace(FlatEntity entity) {
        entities.put(entity.id(), entity);
    }

    LongList childrenOf(long id) {
        return children.getOrDefault(id, LongList.of());
    }

    Placement placementOf(long id) {
        FlatEntity entity = require(id);
        Transform local = entity.own().transform();
        return entity.isRoot()
                ? Placement.of(local)
                : placementOf(entity.parent()).child(local);
    }

    long rootOf(long id) {
        FlatEntity entity = require(id);
        return entity.isRoot() ? id : rootOf(entity.parent());
    }

    private void add(EntityRecord record, long parent, String layer, LongIterator ids) {
        long id = ids.nextLong();
        if (has(id)) {
            throw new DamagedDataException("two entities have one id");
        }
        put(new FlatEntity(id, parent, record.children().isEmpty() ? record : record.withChildren(List.of()), layer));
        record.children().forEach(child -> add(child, id, layer, ids));
    }

    private void put(FlatEntity entity) {
        entities.put(entity.id(), entity);
        if (!entity.isRoot()) {
            children.computeIfAbsent(entity.parent(), (long unused) -> new LongArrayList(2))
                    .add(entity.id());
        }
    }
}
