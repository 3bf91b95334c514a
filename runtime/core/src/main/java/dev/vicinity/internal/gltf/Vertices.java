package dev.vicinity.internal.gltf;

import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.VertexBuffer.Format;
import com.jme3.scene.VertexBuffer.Usage;
import com.jme3.scene.mesh.IndexBuffer;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.gltf.data.Sizes;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/** Reads one primitive's attributes in the order that they are drawn in, which flat normals change. */
final class Vertices {
    private static final int MOST_SHORT_INDICES = 65535;

    private final AccessorReader reader;
    private final Primitive primitive;
    private final boolean reversed;

    /** Which of the file's vertices each one is; null if they are the same. */
    private final @Nullable IndexBuffer order;

    /** @param reversed whether triangles are to be wound the other way, for a skin that mirrors them */
    Vertices(AccessorReader reader, Primitive primitive, boolean reversed) {
        this.reader = reader;
        this.primitive = primitive;
        this.reversed = reversed && primitive.hasTriangles();
        this.order = primitive.getsFlatNormals() && !isInOrder() ? corners(scratch(primitive.corners())) : null;
    }

    int count() {
        return primitive.verticesMade();
    }

    boolean isRearranged() {
        return order != null;
    }

    FloatBuffer lasting(Accessor accessor, VertexBuffer.Type type) {
        int width = Primitive.width(type);
        return read(accessor, reader.allocateFloats((long) count() * width), width, type == VertexBuffer.Type.Position);
    }

    FloatBuffer scratch(Accessor accessor, int width, boolean strict) {
        return read(accessor, AccessorReader.scratch((long) count() * width), width, strict);
    }

    private FloatBuffer read(Accessor accessor, FloatBuffer out, int width, boolean strict) {
        if (order == null) {
            return reader.floats(accessor, out, width, strict);
        }
        FloatBuffer given =
                reader.floats(accessor, AccessorReader.scratch((long) accessor.count() * width), width, strict);
        for (int i = 0; i < count(); i++) {
            for (int j = 0; j < width; j++) {
                out.put(i * width + j, given.get(order.get(i) * width + j));
            }
        }
        return out;
    }

    /** Null if the vertices are drawn in order. */
    @Nullable
    VertexBuffer indices() {
        boolean inOrder = primitive.getsFlatNormals() || isInOrder();
        if (inOrder && !reversed) {
            return null;
        }
        boolean small = count() <= MOST_SHORT_INDICES;
        ByteBuffer memory = reader.allocate(primitive.corners() * (small ? Short.BYTES : Integer.BYTES));
        IndexBuffer out = IndexBuffer.wrapIndexBuffer(small ? memory.asShortBuffer() : memory.asIntBuffer());
        IndexBuffer corners = inOrder ? counting(out) : corners(out);
        for (int i = 0; reversed && i < corners.size(); i += 3) {
            int first = corners.get(i);
            corners.put(i, corners.get(i + 1));
            corners.put(i + 1, first);
        }
        return buffer(
                VertexBuffer.Type.Index, primitive.hasTriangles() ? 3 : 1, corners.getFormat(), corners.getBuffer());
    }

    static VertexBuffer buffer(VertexBuffer.Type type, int width, Format format, Buffer data) {
        VertexBuffer buffer = new VertexBuffer(type);
        buffer.setupData(Usage.Static, width, format, data);
        return buffer;
    }

    private boolean isInOrder() {
        return primitive.indices() == null && !primitive.isStripOrFan() && primitive.corners() == primitive.vertices();
    }

    private IndexBuffer corners(IndexBuffer out) {
        if (primitive.isStripOrFan()) {
            IndexBuffer listed = listed(scratch(primitive.listed()));
            boolean fan = primitive.mode() == Mesh.Mode.TriangleFan;
            for (int i = 0; i < out.size() / 3; i++) {
                // Every other triangle of a strip runs backwards.
                int back = fan ? 0 : i % 2;
                out.put(3 * i, listed.get(fan ? 0 : i));
                out.put(3 * i + 1, listed.get(i + 1 + back));
                out.put(3 * i + 2, listed.get(i + 2 - back));
            }
        } else {
            listed(out);
        }
        return out;
    }

    private IndexBuffer listed(IndexBuffer out) {
        Accessor indices = primitive.indices();
        if (indices == null) {
            return counting(out);
        }
        reader.indices(indices, primitive.vertices(), out);
        return out;
    }

    private static IndexBuffer counting(IndexBuffer out) {
        for (int i = 0; i < out.size(); i++) {
            out.put(i, i);
        }
        return out;
    }

    private static IndexBuffer scratch(long count) {
        Sizes.checkHeap("a mesh that must be rearranged", count * Integer.BYTES);
        return IndexBuffer.wrapIndexBuffer(IntBuffer.allocate(Math.toIntExact(count)));
    }
}
