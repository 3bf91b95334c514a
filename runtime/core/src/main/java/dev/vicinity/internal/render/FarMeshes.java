package dev.vicinity.internal.render;

import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.util.BufferUtils;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.FarVertices;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.record.Table;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
    private final Map<Finish, Material> materials = new ConcurrentHashMap<>();

    /** The frame thread's, as are the spares. */
    private final Set<Built> standing = Collections.newSetFromMap(new IdentityHashMap<>());

    private final List<ByteBuffer> spares = new ArrayList<>();

    /** The proxies that there was no room to draw. */
    private final Set<Merged> waiting = new LinkedHashSet<>();

    /** Of the standing meshes and the spares. */
    private long directBytes;

    private boolean warned;

    FarMeshes(Assets assets) {
        this.assets = assets;
    }

    /** Null if the component's fields hold nothing to draw. */
    @Nullable
    Built build(Table fields, Lease lease) {
        FarGeometry far = FarGeometry.of(fields);
        String material = Objects.requireNonNullElse(far.material(), BuiltinAssets.DEFAULT_MATERIAL);
        List<FarMesh> meshes = new ArrayList<>(2);
        for (boolean blended : List.of(false, true)) {
            FarVertices vertices = far.vertices(blended);
            if (vertices.count() > 0) {
                meshes.add(new FarMesh(vertices, sharedMaterial(new Finish(material, blended), lease)));
            }
        }
        if (meshes.size() < 2) {
            return meshes.isEmpty() ? null : new Built(meshes.get(0).geometry, meshes);
        }
        Node both = new Node("merged proxy");
        meshes.forEach(mesh -> both.attachChild(mesh.geometry));
        return new Built(both, meshes);
    }

    /** On the frame thread: makes it ready to be drawn, unless it is. Returns false if it has to wait for room. */
    boolean stand(Merged proxy) {
        Built built = proxy.built;
        if (standing.contains(built)) {
            return true;
        }
        if (!fill(built)) {
            if (!warned) {
                Log.warn("some merged proxies are not drawn until there is room: "
                        + MemoryShortage.describe(assets.cache));
                warned = true;
            }
            waiting.add(proxy);
            return false;
        }
        waiting.remove(proxy);
        return true;
    }

    /** On the frame thread: gives it its direct memory. Returns false if it has that already, or there is no room. */
    boolean fill(Built built) {
        if (standing.contains(built) || !hasRoomFor(built)) {
            return false;
        }
        built.meshes().forEach(mesh -> mesh.moveTo(take(mesh.bytes())));
        standing.add(built);
        return true;
    }

    /** On the frame thread: places those that have waited, as far as there is room now. */
    void placeWaiting(Tiles tiles) {
        while (!waiting.isEmpty() && hasRoomFor(waiting.iterator().next().built)) {
            Merged first = waiting.iterator().next();
            waiting.remove(first);
            first.place(tiles);
        }
    }

    /** On the frame thread, once it has left the scene for good. */
    void retire(Merged proxy) {
        waiting.remove(proxy);
        vacate(proxy.built);
    }

    /** Frees all but what is lent, once the world has ended. */
    void close() {
        waiting.clear();
        List.copyOf(standing).forEach(this::vacate);
        keepSpares(0);
    }

    private void vacate(Built built) {
        if (standing.remove(built)) {
            built.meshes().forEach(mesh -> spares.add(mesh.vacate()));
            keepSpares(MOST_SPARES);
        }
    }

    private void keepSpares(int most) {
        while (spares.size() > most) {
            ByteBuffer oldest = spares.remove(0);
            directBytes -= oldest.capacity();
            NativeMemory.free(oldest);
        }
    }

    private boolean hasRoomFor(Built built) {
        long wanted = built.meshes().stream()
                .mapToLong(mesh -> mesh.bytes() + BLOCK_BYTES)
                .sum();
        if (assets.cache.hasRoomBeside(wanted, directBytes)) {
            return true;
        }
        keepSpares(0);
        return assets.cache.hasRoomBeside(wanted, directBytes);
    }

    /** It is made outside the map's lock, so that no thread waits for another's load. */
    private Material sharedMaterial(Finish finish, Lease lease) {
        Material known = materials.get(finish);
        if (known == null) {
            known = material(finish, lease);
            materials.put(finish, known);
        }
        return known;
    }

    private Material material(Finish finish, Lease lease) {
        Material material = Materials.withVertexColours(assets.lastingMaterial(finish.material(), lease));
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
        ByteBuffer memory = BufferUtils.createByteBuffer(capacity);
        directBytes += capacity;
        return memory;
    }
}
