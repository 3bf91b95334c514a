package dev.vicinity.internal.instancing;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.asset.geometry.Parts;
import org.jspecify.annotations.Nullable;

/** One draw call of a batch. jME only draws instances of this class, whose own bookkeeping is bypassed. */
final class InstancedPart extends InstancedGeometry {
    private static final Mesh NO_MESH = new Mesh();

    private @Nullable Batch batch;
    private int layout;
    private int poses;
    private boolean takesTint;

    InstancedPart() {
        super("instances");
    }

    /** {@code layoutIndex} is that of the part's layout in the batch's look. */
    void serve(Batch served, int layoutIndex, int poseCount, Parts.Part part) {
        batch = served;
        layout = layoutIndex;
        poses = poseCount;
        takesTint = part.takesTint();
        part.applyTo(this);
        // The scale moves no instance. By its sign jME culls the other side, in shadow passes too.
        setLocalScale(part.mirrored() == served.mirrored ? 1 : -1, 1, 1);
    }

    /** Lets go of the model, so that a spare does not keep it loaded. */
    void retire() {
        removeFromParent();
        batch = null;
        setMesh(NO_MESH);
        setMaterial(null);
        if (!localOverrides.isEmpty()) {
            clearMatParamOverrides();
            worldOverrides.clear();
        }
    }

    /** Frees the buffer that jME's bookkeeping made. */
    void free() {
        NativeMemory.free(getTransformUserInstanceData());
    }

    @Override
    public int getNumVisibleInstances() {
        return batch == null ? 0 : batch.size() * poses;
    }

    @Override
    public VertexBuffer[] getAllInstanceData() {
        return requireNonNull(batch).upToDate(layout, takesTint);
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
