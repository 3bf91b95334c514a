package dev.vicinity.internal.render;

import com.jme3.bounding.BoundingBox;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.WeakCache;
import dev.vicinity.internal.proxy.Blend;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.Triangle;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.record.Table;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Builds the meshes of merged proxies, on any thread, and takes their memory back without waiting for the collector. */
final class FarMeshes {
    /** A mesh, whose vertices lie in the heap until it stands, since many are built that never do. */
    final class Built {
        private final Geometry geometry;
        private final BoundingBox bound;
        private ByteBuffer memory;

        private Built(Geometry geometry, BoundingBox bound, ByteBuffer vertices) {
            this.geometry = geometry;
            this.bound = bound;
            this.memory = vertices;
        }

        /** On the frame thread, for the scene. */
        Geometry geometry() {
            if (!memory.isDirect()) {
                moveTo(take(memory.capacity()));
                standing.add(this);
            }
            return geometry;
        }

        /** For a scene node, through which the game may keep it. It is never freed. */
        Geometry lend() {
            moveTo(BufferUtils.createByteBuffer(memory.capacity()));
            return geometry;
        }

        private void moveTo(ByteBuffer direct) {
            int vertices = memory.capacity() / VERTEX_BYTES;
            memory = direct.put(0, memory.array());
            Mesh mesh = new Mesh();
            mesh.setBuffer(VertexBuffer.Type.Position, 3, positions(memory, vertices));
            setPacked(mesh, VertexBuffer.Type.Normal, VertexBuffer.Format.Byte, normals(memory, vertices));
            setPacked(mesh, VertexBuffer.Type.Color, VertexBuffer.Format.UnsignedByte, colours(memory, vertices));
            mesh.setStatic();
            mesh.setBound(bound);
            geometry.setMesh(mesh);
        }
    }

    private static final int POSITION_BYTES = 3 * Float.BYTES;

    /** Of a normal, and of a colour. */
    private static final int PACKED_BYTES = 4;

    private static final int VERTEX_BYTES = POSITION_BYTES + 2 * PACKED_BYTES;

    /** Memory comes in multiples of this, so that one mesh's fits another. */
    private static final int BLOCK_BYTES = 8192;

    private static final int MOST_SPARES = 128;

    private final Assets assets;
    private final WeakCache<String, Material> materials = new WeakCache<>();

    /** The frame thread's, as are the spares. */
    private final Set<Built> standing = new HashSet<>();

    private final List<ByteBuffer> spares = new ArrayList<>();

    FarMeshes(Assets assets) {
        this.assets = assets;
    }

    /** Null if the component's fields hold nothing to draw. */
    @Nullable
    Built build(Table fields) {
        FarGeometry far = FarGeometry.of(fields);
        List<Triangle> triangles = far.triangles();
        if (triangles.isEmpty()) {
            return null;
        }
        int vertices = 3 * triangles.size();
        ByteBuffer memory = ByteBuffer.allocate(vertices * VERTEX_BYTES);
        FloatBuffer positions = positions(memory, vertices);
        ByteBuffer normals = normals(memory, vertices);
        ByteBuffer colours = colours(memory, vertices);
        for (Triangle triangle : triangles) {
            Vector3d normal = triangle.b()
                    .sub(triangle.a(), new Vector3d())
                    .cross(triangle.c().sub(triangle.a(), new Vector3d()))
                    .normalize(Byte.MAX_VALUE);
            Vector3d colour = Blend.linear(triangle.colour()).mul(255);
            for (Vector3dc corner : List.of(triangle.a(), triangle.b(), triangle.c())) {
                positions.put((float) corner.x()).put((float) corner.y()).put((float) corner.z());
                put(normals, normal, 0);
                put(colours, colour, 255);
            }
        }
        BoundingBox bound = new BoundingBox();
        bound.computeFromPoints(positions.flip());
        Geometry geometry = new Geometry("merged proxy");
        geometry.setMaterial(materials.get(
                Objects.requireNonNullElse(far.material(), BuiltinAssets.DEFAULT_MATERIAL),
                name -> Materials.withVertexColours(assets.lastingMaterial(name))));
        return new Built(geometry, bound, memory);
    }

    /** On the frame thread, once the geometry has left the scene. */
    void retire(Built built) {
        if (!standing.remove(built)) {
            return;
        }
        for (VertexBuffer buffer : built.geometry.getMesh().getBufferList()) {
            NativeMemory.dispose(buffer);
            // Whoever has found the mesh in the scene must not reach memory that is freed.
            buffer.updateData(ByteBuffer.allocate(0));
        }
        built.geometry.setMesh(new Mesh());
        if (spares.size() == MOST_SPARES) {
            NativeMemory.free(spares.remove(0));
        }
        spares.add(built.memory);
    }

    /** Frees all but what is lent, once the world has ended. */
    void close() {
        List.copyOf(standing).forEach(this::retire);
        spares.forEach(NativeMemory::free);
        spares.clear();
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

    private static FloatBuffer positions(ByteBuffer memory, int vertices) {
        return memory.slice(0, vertices * POSITION_BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
    }

    private static ByteBuffer normals(ByteBuffer memory, int vertices) {
        return memory.slice(vertices * POSITION_BYTES, vertices * PACKED_BYTES);
    }

    private static ByteBuffer colours(ByteBuffer memory, int vertices) {
        return memory.slice(vertices * (POSITION_BYTES + PACKED_BYTES), vertices * PACKED_BYTES);
    }

    private static void put(ByteBuffer out, Vector3d three, int fourth) {
        out.put((byte) Math.round(three.x)).put((byte) Math.round(three.y));
        out.put((byte) Math.round(three.z)).put((byte) fourth);
    }

    private static void setPacked(Mesh mesh, VertexBuffer.Type type, VertexBuffer.Format format, Buffer data) {
        mesh.setBuffer(type, PACKED_BYTES, format, data);
        mesh.getBuffer(type).setNormalized(true);
    }
}
