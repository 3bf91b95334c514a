package dev.vicinity.internal.render;

import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.instancing.Batch;
import dev.vicinity.internal.instancing.InstanceBuffers;
import dev.vicinity.internal.instancing.Matrices;
import dev.vicinity.internal.instancing.Spares;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities of one tile that look alike, and are not drawn as rows. */
final class InstanceBatch extends Batch {
    private static final int USUAL_ENTRIES = 128;

    final Tile tile;
    private final List<Instance> instances = new ArrayList<>();
    private final Look look;
    private final @Nullable SortedParts sorted;

    /** It only grows, which stays close enough as long as the entities stay in the tile. */
    private final Box bounds = new Box();

    private int firstOutdated = Integer.MAX_VALUE;
    private int endOfOutdated;

    private InstanceBatch(Spares spares, Tile tile, Look look, boolean mirrored) {
        super(spares, tile.node, tile.origin, look, mirrored, USUAL_ENTRIES);
        this.tile = tile;
        this.look = look;
        this.sorted = look.parts().sorted().isEmpty()
                ? null
                : new SortedParts(tile, look.parts().sorted());
    }

    static InstanceBatch of(Spares spares, Tile tile, Look look, boolean mirrored) {
        InstanceBatch batch = tile.batches(mirrored).get(look);
        if (batch == null) {
            batch = new InstanceBatch(spares, tile, look, mirrored);
            tile.batches(mirrored).put(look, batch);
        }
        return batch;
    }

    void add(Instance instance) {
        instance.slot = instances.size();
        instances.add(instance);
        if (sorted != null) {
            sorted.add(instance);
        }
    }

    void remove(Instance instance) {
        if (sorted != null) {
            sorted.remove(instance);
        }
        Instance last = instances.remove(instances.size() - 1);
        if (last != instance) {
            last.slot = instance.slot;
            instances.set(last.slot, last);
            outdate(last);
        }
        if (instances.isEmpty()) {
            tile.batches(mirrored).remove(look);
            retire();
        }
    }

    /** {@code stretch} is the most that the entity's place lengthens anything. */
    void moved(Instance instance, Transform world, double stretch) {
        outdate(instance);
        double reach = look.radius() * stretch;
        bounds.enclose(world.x(), world.y(), world.z(), reach, reach, reach);
        outdateBounds();
        if (sorted != null) {
            sorted.place(instance);
        }
    }

    boolean drawsOnlyProxies() {
        return instances.stream().allMatch(instance -> instance.entity.isInProxy());
    }

    /** The instance buffers catch up when they are next drawn. */
    void originMoved() {
        outdateBounds();
        if (sorted != null) {
            sorted.placeAll();
        }
    }

    @Override
    protected int size() {
        return instances.size();
    }

    @Override
    protected Box box() {
        return bounds;
    }

    @Override
    protected void fill() {
        if (!followOrigin()) {
            firstOutdated = 0;
            endOfOutdated = size();
        }
        for (int i = 0; i < buffers.length; i++) {
            buffers[i].resize(Math.multiplyExact(size(), layouts.get(i).poses.size()));
            if (firstOutdated < endOfOutdated) {
                fill(buffers[i], layouts.get(i));
            }
        }
        firstOutdated = Integer.MAX_VALUE;
        endOfOutdated = 0;
    }

    private void fill(InstanceBuffers into, Parts.Layout layout) {
        int poses = layout.poses.size();
        float[] floats = new float[poses * Matrices.FLOATS];
        for (int slot = firstOutdated; slot < Math.min(endOfOutdated, size()); slot++) {
            Instance instance = instances.get(slot);
            Matrices.write(instance.entity.placement(), layout, origin, floats, 0);
            into.putMatrices(slot * poses, floats, 0, poses);
            into.putTint(slot * poses, poses, instance.tint == null ? null : instance.tint.linear());
        }
    }

    private void outdate(Instance instance) {
        firstOutdated = Math.min(firstOutdated, instance.slot);
        endOfOutdated = Math.max(endOfOutdated, instance.slot + 1);
    }
}
