package dev.vicinity.internal.entity;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Turns a tree of existing entities into a record, or into an entry for a cell's log. */
public final class TreeEncoder {
    private final World world;
    private final RecordWriter writer = new RecordWriter();

    public TreeEncoder(World world) {
        this.world = world;
    }

    /** Copies into a tree's entities the state that their scripts and scene nodes hold. This runs the {@code store} hooks. */
    public void collect(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top)) {
            world.collect(each);
        }
    }

    /** A tree as a root in world space, whatever its parent is. */
    public static EntityRecord record(LiveEntity top) {
        return asRoot(top, new LongArrayList(), Torus.NONE, child -> true);
    }

    /** Encodes a tree as a root in world space, with only the descendants that are {@code kept}. */
    public LogEntry encode(LiveEntity top, Torus torus, Predicate<LiveEntity> kept) {
        LongArrayList ids = new LongArrayList();
        EntityRecord record = asRoot(top, ids, torus, kept);
        return writer.group(ids.toLongArray(), record);
    }

    private static EntityRecord asRoot(LiveEntity top, LongList ids, Torus torus, Predicate<LiveEntity> kept) {
        EntityRecord record = snapshot(top, ids, kept);
        if (top.parent() != null) {
            record = top.placement().asRoot(record);
        }
        return record.placed(torus.wrap(top.worldTransform()));
    }

    private static EntityRecord snapshot(LiveEntity entity, LongList ids, Predicate<LiveEntity> kept) {
        ids.add(entity.id);
        List<EntityRecord> children = new ArrayList<>(0);
        for (LiveEntity child = entity.firstChild(); child != null; child = child.nextSibling()) {
            // A rider, or a part of a proxy that was put under the tree, has another owner.
            if (child.owner == entity.owner && kept.test(child)) {
                children.add(snapshot(child, ids, kept));
            }
        }
        return new EntityRecord(entity.name(), entity.transform(), entity.components(), entity.attributes(), children);
    }
}
