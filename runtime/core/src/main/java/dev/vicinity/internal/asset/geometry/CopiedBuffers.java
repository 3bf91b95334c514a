package dev.vicinity.internal.asset.geometry;

import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.MorphTarget;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.pose.MorphedGeometry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The buffers that a copy of a model has for itself, as a skinned or a morphed one has, and shares with no other. */
public final class CopiedBuffers {
    private final Set<VertexBuffer> own = Collections.newSetFromMap(new IdentityHashMap<>(2));

    /** They make buffers as they play. What a game's control may put in any other geometry is the game's. */
    private final List<Geometry> morphed = new ArrayList<>(0);

    /** For a copy that has just been made. The model is looked at anew, since the game may have changed its meshes. */
    public CopiedBuffers(List<Geometry> copy, List<Geometry> model) {
        Set<Object> shared = buffersAndDataOf(model);
        for (Geometry geometry : copy) {
            addOwn(geometry.getMesh(), shared);
            if (geometry.getMesh().hasMorphTargets()) {
                morphed.add(geometry);
            }
        }
    }

    /** jME binds a geometry's morph targets in its mesh, so copies that shared one would show each other's. */
    public static void unshareMorphs(Geometry copy) {
        if (copy.getMesh().hasMorphTargets() && !(copy instanceof MorphedGeometry)) {
            Mesh mesh = copy.getMesh().clone();
            boundTargets(mesh).forEach(buffer -> mesh.clearBuffer(buffer.getBufferType()));
            copy.setMesh(mesh);
            copy.setFallbackMorphTarget(null);
            copy.setDirtyMorph(true);
        }
    }

    /** On the frame thread, once the copy has left the scene for good. */
    public void free() {
        for (Geometry geometry : morphed) {
            if (geometry instanceof MorphedGeometry blended) {
                own.addAll(blended.ownBuffers());
            } else {
                freeBoundTargets(geometry);
            }
        }
        morphed.clear();
        own.forEach(NativeMemory::free);
        own.clear();
    }

    private static Set<Object> buffersAndDataOf(List<Geometry> model) {
        Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Geometry geometry : model) {
            for (VertexBuffer buffer : geometry.getMesh().getBufferList()) {
                found.add(buffer);
                found.add(buffer.getData());
            }
        }
        return found;
    }

    private void addOwn(Mesh mesh, Set<Object> shared) {
        for (VertexBuffer buffer : mesh.getBufferList()) {
            if (isCopied(buffer)
                    && buffer.getData() != null
                    && !shared.contains(buffer)
                    && !shared.contains(buffer.getData())) {
                own.add(buffer);
            }
        }
    }

    /** Hardware skinning fills these two in later, for all the copies at once. */
    private static boolean isCopied(VertexBuffer buffer) {
        return switch (buffer.getBufferType()) {
            case HWBoneIndex, HWBoneWeight, BoneIndex, BoneWeight -> false;
            default -> true;
        };
    }

    /** The targets' memory is the model's, but for the one into which jME sums those that a shader has no room for. */
    private static void freeBoundTargets(Geometry geometry) {
        Mesh mesh = geometry.getMesh();
        for (VertexBuffer buffer : boundTargets(mesh)) {
            NativeMemory.dispose(buffer);
            mesh.clearBuffer(buffer.getBufferType());
        }
        MorphTarget sum = geometry.getFallbackMorphTarget();
        if (sum != null) {
            geometry.setFallbackMorphTarget(null);
            sum.getBuffers().values().forEach(NativeMemory::free);
        }
    }

    private static List<VertexBuffer> boundTargets(Mesh mesh) {
        return mesh.getBufferList().stream()
                .filter(buffer -> buffer.getBufferType().name().startsWith("MorphTarget"))
                .toList();
    }
}
