package dev.vicinity.internal.gltf.data;

import com.jme3.scene.mesh.IndexBuffer;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.function.IntFunction;

/** Gives the numbers of accessors for one load, and the memory to keep them in. */
public final class AccessorReader implements AutoCloseable {
    private final IntFunction<ByteBuffer> memory;
    private final long storedBytes;
    private final ViewReader views;
    private long allocated;
    private long numbersRead;

    public AccessorReader(IntFunction<ByteBuffer> memory, long storedBytes) {
        this.memory = memory;
        this.storedBytes = storedBytes;
        this.views = new ViewReader(storedBytes);
    }

    /** Memory that lasts as long as the model. */
    public ByteBuffer allocate(long bytes) {
        allocated += bytes;
        Sizes.checkDecoded("its meshes and animations", allocated, storedBytes);
        return memory.apply((int) bytes);
    }

    public FloatBuffer allocateFloats(long count) {
        return allocate(count * Float.BYTES).asFloatBuffer();
    }

    /** Heap memory for a step of the load. */
    public static FloatBuffer scratch(long floats) {
        Sizes.checkHeap("a mesh that must be rearranged", floats * Float.BYTES);
        return FloatBuffer.allocate(Math.toIntExact(floats));
    }

    public FloatBuffer scratch(Accessor accessor) {
        return floats(accessor, scratch((long) accessor.count() * accessor.width()), accessor.width(), true);
    }

    /**
     * Writes an accessor's elements {@code width} apart into zeroed memory.
     *
     * @param strict whether a number that is not finite is a fault. If not it is read as 0, since exporters leave them
     *     in the normals and texture coordinates of faces that have no area
     */
    public FloatBuffer floats(Accessor accessor, FloatBuffer out, int width, boolean strict) {
        read(accessor, (element, data, at) -> {
            for (int i = 0; i < accessor.width(); i++) {
                out.put(
                        element * width + i,
                        finite(accessor, element, data, at + i * accessor.component().bytes, strict));
            }
        });
        return out;
    }

    public void checkFinite(Accessor accessor) {
        read(accessor, (element, data, at) -> {
            for (int i = 0; i < accessor.width(); i++) {
                finite(accessor, element, data, at + i * accessor.component().bytes, true);
            }
        });
    }

    private static float finite(Accessor accessor, int element, ByteBuffer data, int at, boolean strict) {
        float number = accessor.component().number(data, at, accessor.normalized());
        if (strict && !Float.isFinite(number)) {
            throw Json.damaged(accessor.place(), "element " + element + " holds " + number);
        }
        return Float.isFinite(number) ? number : 0;
    }

    /** Writes as many indices as there is room for. */
    public void indices(Accessor accessor, int vertices, IndexBuffer out) {
        int room = out.size();
        read(accessor, (element, data, at) -> {
            long index = accessor.component().whole(data, at);
            if (index >= vertices) {
                throw Json.damaged(
                        accessor.place(), "element " + element + " names vertex " + index + " of " + vertices);
            }
            if (element < room) {
                out.put(element, (int) index);
            }
        });
    }

    private void read(Accessor accessor, ViewReader.Sink sink) {
        numbersRead += (long) accessor.count() * accessor.width();
        Sizes.checkRead(numbersRead, storedBytes);
        if (accessor.dense() != null) {
            views.read(accessor.dense(), sink);
        }
        Accessor.Sparse sparse = accessor.sparse();
        if (sparse != null) {
            Sizes.checkHeap(
                    accessor.place(), (long) Integer.BYTES * sparse.indices().count());
            int[] elements = new int[sparse.indices().count()];
            views.read(sparse.indices(), (i, data, at) -> {
                long element = sparse.indexType().whole(data, at);
                if (element >= accessor.count()) {
                    throw Json.damaged(
                            accessor.place() + ".sparse.indices",
                            "it names element " + element + " of " + accessor.count());
                }
                elements[i] = (int) element;
            });
            views.read(sparse.values(), (i, data, at) -> sink.take(elements[i], data, at));
        }
    }

    @Override
    public void close() {
        views.close();
    }
}
