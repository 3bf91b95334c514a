package dev.vicinity.internal.render;

import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.art.NativeMemory;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Draw calls and buffers that no batch uses now. Making them costs more than landing a dozen entities. */
final class Spares {
    private static final int MOST = 256;

    /** A larger buffer is freed. */
    private static final int MOST_INSTANCES = 128;

    private final Deque<InstanceBuffers> buffers = new ArrayDeque<>();

    private final Deque<InstancedPart> parts = new ArrayDeque<>();
    private @Nullable VertexBuffer whites;

    InstancedPart part() {
        return parts.isEmpty() ? new InstancedPart() : parts.pop();
    }

    InstanceBuffers buffers() {
        return buffers.isEmpty() ? new InstanceBuffers(this) : buffers.pop();
    }

    void keep(InstancedPart part) {
        if (parts.size() < MOST) {
            parts.push(part);
        } else {
            part.free();
        }
    }

    void keep(InstanceBuffers spare) {
        if (buffers.size() < MOST && spare.isWithin(MOST_INSTANCES)) {
            spare.setAside();
            buffers.push(spare);
        } else {
            spare.free();
        }
    }

    /** One buffer of white serves every batch that has no tint. */
    VertexBuffer noTint(int instances) {
        if (whites == null || whites.getNumElements() < instances) {
            whites = InstanceBuffers.resized(
                    whites, VertexBuffer.Type.Color, InstanceBuffers.FLOATS_PER_TINT, 2 * instances);
            FloatBuffer floats = (FloatBuffer) whites.getData();
            float[] ones = new float[floats.limit()];
            Arrays.fill(ones, 1);
            floats.put(0, ones);
        }
        return whites;
    }

    /** Once no batch is left. */
    void free() {
        parts.forEach(InstancedPart::free);
        parts.clear();
        buffers.forEach(InstanceBuffers::free);
        buffers.clear();
        if (whites != null) {
            NativeMemory.free(whites);
            whites = null;
        }
    }
}
