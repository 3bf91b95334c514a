package dev.vicinity.internal.render;

import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.util.BufferUtils;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.WeakCache;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.Triangle;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.record.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the meshes of merged proxies, on any thread, and takes their memory back without waiting for the collector. */
final class FarMeshes {
    /** The mesh of what is opaque, that of blended foliage, or a node with both. */
    record Built(Spatial spatial, List<FarMesh> meshes) {
        /** For a scene node, through which the game may keep it. It is never freed. */
        Spatial lend() {
            meshes.forEach(mesh -> mesh.moveTo(BufferUtils.createByteBuffer(mesh.bytes())));
            return spatial;
        }
    }

    private record Finish(String material, boolean blended) {}

    /** Memory comes in multiples of this, so that one mesh's fits another. */
    private static final int BLOCK_BYTES = 8192;

    private static final int MOST_SPARES = 128;

    private final Assets assets;
    private final WeakCache<Finish, Material> materials = new WeakCache<>();

    /** The frame thread's, as are the spares. */
    private final Set<Built> standing = Collections.newSetFromMap(new IdentityHashMap<>());

    private final List<ByteBuffer> spares = new ArrayList<>();

    FarMeshes(Assets assets) {
        this.assets = assets;
    }

    /** Null if the component's fields hold nothing to draw. */
    @Nullable
    Built build(Table fields) {
        FarGeometry far = FarGeometry.of(fields);
        String material = Objects.requireNonNullElse(far.material(), BuiltinAssets.DEFAULT_MATERIAL);
        List<Triangle> all = far.triangles();
        List<FarMesh> meshes = new ArrayList<>(2);
        for (boolean blended : List.of(false, true)) {
            List<Triangle> triangles =
                    all.stream().filter(each -> (each.opacity() < 1) == blended).toList();
            if (!triangles.isEmpty()) {
                meshes.add(new FarMesh(triangles, materials.get(new Finish(material, blended), this::material)));
            }
        }
        if (meshes.size() < 2) {
            return meshes.isEmpty() ? null : new Built(meshes.get(0).geometry, meshes);
        }
        Node both = new Node("merged proxy");
        meshes.forEach(mesh -> both.attachChild(mesh.geometry));
        return new Built(both, meshes);
    }

    /** On the frame thread: makes it ready to be drawn, unless it is. */
    Spatial stand(Built built) {
        if (standing.add(built)) {
            built.meshes().forEach(mesh -> mesh.moveTo(take(mesh.bytes())));
        }
        return built.spatial();
    }

    /** On the frame thread, once it has left the scene for good. */
    void retire(Built built) {
        if (standing.remove(built)) {
            built.meshes().forEach(mesh -> spares.add(mesh.vacate()));
            while (spares.size() > MOST_SPARES) {
                NativeMemory.free(spares.remove(0));
            }
        }
    }

    /** Frees all but what is lent, once the world has ended. */
    void close() {
        List.copyOf(standing).forEach(this::retire);
        spares.forEach(NativeMemory::free);
        spares.clear();
    }

    private Material material(Finish finish) {
        Material material = Materials.withVertexColours(assets.lastingMaterial(finish.material()));
        if (finish.blended()) {
            material.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
            material.getAdditionalRenderState().setDepthWrite(false);
        }
        return material;
    }

    private ByteBuffer take(int bytes) {
        int capacity = (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
        for (int i = 0; i < spares.size(); i++) {
            if (spares.get(i).capacity() == capacity) {
                return spares.remove(i);
            }
        }
        return BufferUtils.createByteBuffer(capacity);
    }
}
