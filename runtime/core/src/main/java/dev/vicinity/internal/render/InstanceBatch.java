package dev.vicinity.internal.render;

import com.jme3.bounding.BoundingBox;
import com.jme3.math.Vector3f;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;

/** The entities of one tile that look alike: one draw call for each part of their model. */
final class InstanceBatch {
    final Tile tile;
    final List<Instance> instances = new ArrayList<>();

    private final Look look;
    private final Spares spares;
    private final InstancedPart[] parts;
    private final InstanceBuffers buffers;

    /** It only grows, which stays close enough as long as the entities stay in the tile. */
    private final Box bounds = new Box();

    private boolean boundsRead = true;

    private InstanceBatch(Spares spares, Tile tile, Look look) {
        this.spares = spares;
        this.buffers = spares.buffers();
        this.tile = tile;
        this.look = look;
        this.parts = new InstancedPart[look.parts().size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = spares.part();
            parts[i].serve(this, look.parts().get(i));
            tile.node.attachChild(parts[i]);
        }
    }

    static InstanceBatch of(Spares spares, Tile tile, Look look) {
        InstanceBatch batch = tile.batches.get(look);
        if (batch == null) {
            batch = new InstanceBatch(spares, tile, look);
            tile.batches.put(look, batch);
        }
        return batch;
    }

    void add(Instance instance) {
        instance.slot = instances.size();
        instances.add(instance);
    }

    void remove(Instance instance) {
        Instance last = instances.remove(instances.size() - 1);
        if (last != instance) {
            last.slot = instance.slot;
            instances.set(last.slot, last);
            buffers.outdate(last);
        }
        if (instances.isEmpty()) {
            tile.batches.remove(look);
            for (InstancedPart part : parts) {
                part.retire();
                spares.keep(part);
            }
            spares.keep(buffers);
        }
    }

    void moved(Instance instance, Transform world) {
        buffers.outdate(instance);
        double reach =
                look.radius() * Math.max(Math.abs(world.sx()), Math.max(Math.abs(world.sy()), Math.abs(world.sz())));
        bounds.enclose(world.x(), world.y(), world.z(), reach, reach, reach);
        outdateBounds();
    }

    void outdateBounds() {
        if (boundsRead) {
            boundsRead = false;
            for (InstancedPart part : parts) {
                part.outdateBound();
            }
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

    VertexBuffer[] buffers(boolean withTints) {
        return buffers.upToDate(instances, withTints, tile.origin);
    }
}
