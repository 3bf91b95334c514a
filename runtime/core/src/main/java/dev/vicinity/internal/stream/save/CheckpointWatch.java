package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRef;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Follows, from a checkpoint that builds on nothing, what the next ones must know besides the changes to groups. */
final class CheckpointWatch implements EntityListener, CellListener {
    /** Checkpoints read it on their own thread. */
    final Set<CellAddress> inVfs = ConcurrentHashMap.newKeySet();

    private final World world;
    private final Manifest manifest;

    /** The entities that may keep a group standing. It has more until it is next gone through. */
    private final Set<LiveEntity> holders = new LinkedHashSet<>();

    private boolean isListening;
    private boolean wasReset = true;

    CheckpointWatch(World world, Manifest manifest) {
        this.world = world;
        this.manifest = manifest;
    }

    void begin() {
        if (!isListening) {
            isListening = true;
            world.listen(this);
            manifest.listen(this);
            world.stream().forEach(this::shown);
        }
        wasReset = false;
        inVfs.clear();
    }

    boolean wasReset() {
        return wasReset;
    }

    /** The roots of the groups that are to stand as soon as they are restored. */
    List<EntityRef> standing() {
        holders.removeIf(entity -> entity.isGone() || !holds(entity));
        Set<EntityRef> roots = new LinkedHashSet<>();
        for (LiveEntity holder : holders) {
            for (LiveEntity each = holder; each != null; each = each.parent()) {
                if (each.owner instanceof Group group && !group.isDormant()) {
                    roots.add(new EntityRef(group.root.id));
                }
            }
        }
        return List.copyOf(roots);
    }

    @Override
    public void shown(LiveEntity entity) {
        if (holds(entity)) {
            holders.add(entity);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (holds(entity)) {
            holders.remove(entity);
        }
    }

    @Override
    public void reparented(LiveEntity entity) {
        shown(entity);
    }

    @Override
    public void changed(LiveEntity entity, Property property) {
        if (property == Property.Basic.REPLICATED) {
            shown(entity);
        }
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        shown(entity);
    }

    @Override
    public void reviewed(Cell cell) {}

    @Override
    public void appended(Cell cell, LogEntry entry) {
        if (cell.stored().stores().contains(Store.VFS)) {
            inVfs.add(CellAddress.of(cell));
        }
    }

    @Override
    public void resetting(Layer layer) {
        wasReset |= manifest.layers(null).contains(layer);
    }

    private static boolean holds(LiveEntity entity) {
        return entity.isMainstay() || (entity.isReplicated() && entity.parent() != null);
    }
}
