package dev.vicinity.internal.render;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Vector3f;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The entities of one tile that look alike: one draw call for each part of their model. */
final class InstanceBatch {
    final Tile tile;

    /** Mirrored entities have a batch of their own, since the other side of their triangles is culled. */
    final boolean mirrored;

    final List<Instance> instances = new ArrayList<>();

    private final Look look;
    private final Spares spares;
    private final List<Parts.Layout> layouts;
    private final InstancedPart[] parts;

    /** One for each layout. */
    private final InstanceBuffers[] buffers;

    private final @Nullable SortedParts sorted;

    /** It only grows, which stays close enough as long as the entities stay in the tile. */
    private final Box bounds = new Box();

    private boolean boundsRead = true;

    private InstanceBatch(Spares spares, Tile tile, Look look, boolean mirrored) {
        this.spares = spares;
        this.tile = tile;
        this.look = look;
        this.mirrored = mirrored;
        this.layouts = look.parts().instanced();
        this.sorted = look.parts().sorted().isEmpty()
                ? null
                : new SortedParts(tile, look.parts().sorted());
        this.buffers = new InstanceBuffers[layouts.size()];
        int count = 0;
        for (int i = 0; i < buffers.length; i++) {
            buffers[i] = spares.buffers();
            count += layouts.get(i).parts.size();
        }
        this.parts = new InstancedPart[count];
        for (int i = 0, made = 0; i < buffers.length; i++) {
            Parts.Layout layout = layouts.get(i);
            for (int j = 0; j < layout.parts.size(); j++, made++) {
                parts[made] = spares.part();
                parts[made].serve(this, i, layout.poses.size(), layout.parts.get(j));
                tile.node.attachChild(parts[made]);
            }
        }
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
            for (InstancedPart part : parts) {
                part.retire();
                spares.keep(part);
            }
            for (InstanceBuffers each : buffers) {
                spares.keep(each);
            }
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

    /** The instance buffers catch up when they are next drawn. */
    void followOrigin() {
        outdateBounds();
        if (sorted != null) {
            sorted.placeAll();
        }
    }

    void free() {
        for (InstancedPart part : parts) {
            part.free();
        }
        for (InstanceBuffers each : buffers) {
            each.free();
        }
    }

    BoundingBox bounds() {
        boundsRead = true;
        Vector3d centre = bounds.centre().sub(tile.origin);
        Vector3d half = bounds.size().mul(0.5);
        return new BoundingBox(
                new Vector3f((float) centre.x, (float) centre.y, (float) centre.z),
                (float) half.x,
                (float) half.y,
                (float) half.z);
    }

    VertexBuffer[] buffers(int layout, boolean withTints) {
        return buffers[layout].upToDate(instances, layouts.get(layout), withTints, tile.origin);
    }

    private void outdate(Instance instance) {
        for (InstanceBuffers each : buffers) {
            each.outdate(instance);
        }
    }

    private void outdateBounds() {
        if (boundsRead) {
            boundsRead = false;
            for (InstancedPart part : parts) {
                part.outdateBound();
            }
        }
    }
}
