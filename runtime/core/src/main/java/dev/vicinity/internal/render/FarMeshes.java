package dev.vicinity.internal.render;

import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.WeakCache;
import dev.vicinity.internal.proxy.Blend;
import dev.vicinity.internal.proxy.FarGeometry;
import dev.vicinity.internal.proxy.Triangle;
import dev.vicinity.record.Table;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Builds the meshes of merged proxies, on any thread, and takes their memory back without waiting for the collector. */
final class FarMeshes {
    /** A geometry, and the memory in which all its buffers lie. */
    record Built(Geometry geometry, ByteBuffer memory) {}

    private static final int POSITION_BYTES = 3 * Float.BYTES;

    /** Of a normal, and of a colour. */
    private static final int PACKED_BYTES = 4;

    /** Memory comes in multiples of this, so that one mesh's fits another. */
    private static final int BLOCK_BYTES = 8192;

    private static final int MOST_SPARES = 128;

    private final Assets assets;
    private final WeakCache<String, Material> materials = new WeakCache<>();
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
        ByteBuffer memory = take(vertices * (POSITION_BYTES + 2 * PACKED_BYTES));
        FloatBuffer positions = memory.slice(0, vertices * POSITION_BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
        ByteBuffer normals = memory.slice(vertices * POSITION_BYTES, vertices * PACKED_BYTES);
        ByteBuffer colours = memory.slice(vertices * (POSITION_BYTES + PACKED_BYTES), vertices * PACKED_BYTES);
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
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, positions.flip());
        setPacked(mesh, VertexBuffer.Type.Normal, VertexBuffer.Format.Byte, normals.flip());
        setPacked(mesh, VertexBuffer.Type.Color, VertexBuffer.Format.UnsignedByte, colours.flip());
        mesh.setStatic();
        mesh.updateBound();
        Geometry geometry = new Geometry("merged proxy", mesh);
        geometry.setMaterial(materials.get(
                Objects.requireNonNullElse(far.material(), BuiltinAssets.DEFAULT_MATERIAL),
                name -> Look.withVertexColours(assets.lastingMaterial(name))));
        return new Built(geometry, memory);
    }

    /** On the frame thread, once the geometry has left the scene. */
    synchronized void retire(Built built) {
        built.geometry().getMesh().getBufferList().forEach(VertexBuffer::dispose);
        built.geometry().setMesh(new Mesh());
        if (spares.size() == MOST_SPARES) {
            spares.remove(0);
        }
        spares.add(built.memory());
    }

    private synchronized ByteBuffer take(int bytes) {
        int capacity = (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
        for (int i = 0; i < spares.size(); i++) {
            if (spares.get(i).capacity() == capacity) {
                return spares.remove(i);
            }
        }
        return BufferUtils.createByteBuffer(capacity);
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
