package dev.vicinity.internal.pose;

import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import com.jme3.util.clone.Cloner;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A geometry whose mesh holds its morphs already blended. jME blends them in a shader, which drops negative weights
 * and needs a material made for it, and its clones share one set of weights. Copies of this share their mesh until
 * their weights change.
 */
public final class MorphedGeometry extends Geometry {
    /** Where a skinned mesh keeps each attribute that skinning changes. */
    public static final Map<VertexBuffer.Type, VertexBuffer.Type> BIND_POSE = Map.of(
            VertexBuffer.Type.Position,
            VertexBuffer.Type.BindPosePosition,
            VertexBuffer.Type.Normal,
            VertexBuffer.Type.BindPoseNormal,
            VertexBuffer.Type.Tangent,
            VertexBuffer.Type.BindPoseTangent);

    private MorphTarget unmorphed = new MorphTarget();
    private float[] weights = {};
    private float[] blended = {};
    private boolean flat;
    private boolean ownsBuffers;

    /** For jME's importer. */
    public MorphedGeometry() {}

    /**
     * @param mesh already blended by the weights
     * @param unmorphed the attributes that the mesh's targets change, as they are with no weight
     * @param flat whether the normals are those of the faces
     */
    public MorphedGeometry(String name, Mesh mesh, MorphTarget unmorphed, float[] weights, boolean flat) {
        super(name, mesh);
        this.unmorphed = unmorphed;
        this.weights = weights.clone();
        this.blended = weights.clone();
        this.flat = flat;
    }

    public MorphTarget unmorphed() {
        return unmorphed;
    }

    /** The buffers that it has made to blend into, which no other geometry has. */
    public List<VertexBuffer> ownBuffers() {
        return ownsBuffers
                ? unmorphed.getBuffers().keySet().stream()
                        .map(type -> mesh.getBuffer(beforeSkinning(type)))
                        .toList()
                : List.of();
    }

    @Override
    public float[] getMorphState() {
        return weights;
    }

    @Override
    public float getMorphState(String target) {
        int index = mesh.getMorphIndex(target);
        return index < 0 ? -1 : weights[index];
    }

    @Override
    public void setMorphState(float[] state) {
        System.arraycopy(state, 0, weights, 0, weights.length);
    }

    @Override
    public void setMorphState(String target, float weight) {
        int index = mesh.getMorphIndex(target);
        if (index >= 0) {
            weights[index] = weight;
        }
    }

    /** Never, so that a {@code MorphControl} of jME's does not blend them a second time. */
    @Override
    public boolean isDirtyMorph() {
        return false;
    }

    /** Brings the mesh up to date with the weights. */
    void blend() {
        if (Arrays.equals(weights, blended)) {
            return;
        }
        blended = weights.clone();
        if (!ownsBuffers) {
            copyBuffers();
        }
        unmorphed
                .getBuffers()
                .forEach((type, base) -> Morphs.blend(base, type, mesh.getMorphTargets(), weights, unskinned(type)));
        if (flat) {
            Morphs.flatNormals(unskinned(VertexBuffer.Type.Position), unskinned(VertexBuffer.Type.Normal));
        }
        for (VertexBuffer.Type type : unmorphed.getBuffers().keySet()) {
            if (beforeSkinning(type) != type) {
                mesh.getFloatBuffer(type)
                        .put(0, unskinned(type), 0, unskinned(type).limit());
            }
            mesh.getBuffer(type).setUpdateNeeded();
        }
        // A skinned mesh's bound is that of its pose, which its positions do not give.
        if (!mesh.isAnimated()) {
            mesh.clearCollisionData();
            updateModelBound();
        }
    }

    private void copyBuffers() {
        mesh = mesh.clone();
        for (VertexBuffer.Type type : unmorphed.getBuffers().keySet()) {
            VertexBuffer own = mesh.getBuffer(beforeSkinning(type)).clone();
            own.getData().clear();
            mesh.clearBuffer(own.getBufferType());
            mesh.setBuffer(own);
        }
        ownsBuffers = true;
    }

    private VertexBuffer.Type beforeSkinning(VertexBuffer.Type type) {
        return mesh.isAnimated() ? BIND_POSE.getOrDefault(type, type) : type;
    }

    private FloatBuffer unskinned(VertexBuffer.Type type) {
        return mesh.getFloatBuffer(beforeSkinning(type));
    }

    @Override
    public void cloneFields(Cloner cloner, Object original) {
        super.cloneFields(cloner, original);
        weights = weights.clone();
        if (ownsBuffers) {
            // The original goes on writing to them.
            copyBuffers();
        }
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        super.write(exporter);
        OutputCapsule out = exporter.getCapsule(this);
        out.write(unmorphed, "unmorphed", null);
        out.write(weights, "weights", null);
        out.write(blended, "blended", null);
        out.write(flat, "flat", false);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        super.read(importer);
        InputCapsule in = importer.getCapsule(this);
        unmorphed = (MorphTarget) in.readSavable("unmorphed", unmorphed);
        weights = in.readFloatArray("weights", weights);
        blended = in.readFloatArray("blended", blended);
        flat = in.readBoolean("flat", false);
    }
}
