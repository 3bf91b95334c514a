package dev.vicinity.internal.render;

import com.jme3.scene.VertexBuffer;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.internal.asset.Look;

/** One draw call of a batch. jME only draws instances of this class, whose own bookkeeping is bypassed. */
final class InstancedPart extends InstancedGeometry {
    private final InstanceBatch batch;
    private final boolean takesTint;

    InstancedPart(InstanceBatch batch, Look.Part part) {
        super("instances");
        this.batch = batch;
        this.takesTint = part.takesTint();
        setMesh(part.mesh());
        setMaterial(part.material());
        setQueueBucket(part.bucket());
        setShadowMode(part.shadows());
    }

    @Override
    public int getNumVisibleInstances() {
        return batch.instances.size();
    }

    @Override
    public VertexBuffer[] getAllInstanceData() {
        return batch.buffers(takesTint);
    }

    @Override
    protected void updateWorldBound() {
        refreshFlags &= ~RF_BOUND;
        worldBound = batch.bounds();
    }

    void outdateBound() {
        setBoundRefresh();
    }
}
