package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.internal.asset.Look;
import org.jspecify.annotations.Nullable;

/** One draw call of a batch. jME only draws instances of this class, whose own bookkeeping is bypassed. */
final class InstancedPart extends InstancedGeometry {
    private static final Mesh NO_MESH = new Mesh();

    private @Nullable InstanceBatch batch;
    private boolean takesTint;

    InstancedPart() {
        super("instances");
    }

    void serve(InstanceBatch served, Look.Part part) {
        batch = served;
        takesTint = part.takesTint();
        setMesh(part.mesh());
        setMaterial(part.material());
        setQueueBucket(part.bucket());
        setShadowMode(part.shadows());
    }

    /** Lets go of the model, so that a spare does not keep it loaded. */
    void retire() {
        removeFromParent();
        batch = null;
        setMesh(NO_MESH);
        setMaterial(null);
    }

    @Override
    public int getNumVisibleInstances() {
        return batch == null ? 0 : batch.instances.size();
    }

    @Override
    public VertexBuffer[] getAllInstanceData() {
        return requireNonNull(batch).buffers(takesTint);
    }

    @Override
    protected void updateWorldBound() {
        refreshFlags &= ~RF_BOUND;
        worldBound = batch == null ? null : batch.bounds();
    }

    void outdateBound() {
        setBoundRefresh();
    }
}
