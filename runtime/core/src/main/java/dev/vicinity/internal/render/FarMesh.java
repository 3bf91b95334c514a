package dev.vicinity.internal.render;

import com.jme3.bounding.BoundingBox;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.proxy.FarVertices;
import dev.vicinity.internal.shading.Materials;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import org.joml.Vector3dc;

/** One draw call of a merged proxy. Its vertices lie in the heap until it stands, since many are built that never do. */
final class FarMesh {
    private static final int POSITION_BYTES = 3 * Float.BYTES;

    /** Of a normal, and of a colour. */
    private static final int PACKED_BYTES = 4;

    final Geometry geometry = new Geometry("merged proxy");

    private final int vertices;
    private final BoundingBox bound = new BoundingBox();
    private ByteBuffer memory;

    FarMesh(FarVertices from, Material material) {
        vertices = from.count();
        memory = ByteBuffer.allocate(bytes());
        positions().put(from.positions);
        packed(0).put(from.normals);
        packed(1).put(from.colours);
        bound.setMinMax(inFloats(from.least()), inFloats(from.most()));
        geometry.setMaterial(material);
        if (Materials.isBlended(material)) {
            geometry.setQueueBucket(RenderQueue.Bucket.Transparent);
        }
    }

    int bytes() {
        return vertices * (POSITION_BYTES + 2 * PACKED_BYTES);
    }

    /** Gives the geometry its mesh, in that direct memory. */
    void moveTo(ByteBuffer direct) {
        memory = direct.put(0, memory.array());
        Mesh mesh = new Mesh();
        mesh.setBuffer(VertexBuffer.Type.Position, 3, positions());
        setPacked(mesh, VertexBuffer.Type.Normal, VertexBuffer.Format.Byte, packed(0));
        setPacked(mesh, VertexBuffer.Type.Color, VertexBuffer.Format.UnsignedByte, packed(1));
        mesh.setStatic();
        mesh.setBound(bound);
        geometry.setMesh(mesh);
    }

    /** On the frame thread: takes the mesh off the graphics card, and returns its memory. */
    ByteBuffer vacate() {
        for (VertexBuffer buffer : geometry.getMesh().getBufferList()) {
            NativeMemory.dispose(buffer);
            // Whoever has found the mesh in the scene must not reach memory that is freed.
            buffer.updateData(ByteBuffer.allocate(0));
        }
        geometry.setMesh(new Mesh());
        return memory;
    }

    private FloatBuffer positions() {
        return memory.slice(0, vertices * POSITION_BYTES)
                .order(ByteOrder.nativeOrder())
                .asFloatBuffer();
    }

    private ByteBuffer packed(int number) {
        return memory.slice(vertices * (POSITION_BYTES + number * PACKED_BYTES), vertices * PACKED_BYTES);
    }

    private static Vector3f inFloats(Vector3dc point) {
        return new Vector3f((float) point.x(), (float) point.y(), (float) point.z());
    }

    private static void setPacked(Mesh mesh, VertexBuffer.Type type, VertexBuffer.Format format, Buffer data) {
        mesh.setBuffer(type, PACKED_BYTES, format, data);
        mesh.getBuffer(type).setNormalized(true);
    }
}
