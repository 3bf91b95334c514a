package dev.vicinity.internal.render;

import com.jme3.scene.VertexBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** Draw calls and buffers that no batch uses now. Making them costs more than landing a dozen entities. */
final class Spares {
    private static final int MOST = 256;

    /** A larger buffer is left to the collector. */
    private static final int MOST_INSTANCES = 128;

    private final Deque<InstancedPart> parts = new ArrayDeque<>();
    private final Deque<InstanceBuffers> buffers = new ArrayDeque<>();
    private VertexBuffer whites = InstanceBuffers.whites(1);

    InstancedPart part() {
        return parts.isEmpty() ? new InstancedPart() : parts.pop();
    }

    InstanceBuffers buffers() {
        return buffers.isEmpty() ? new InstanceBuffers(this) : buffers.pop();
    }

    void keep(InstancedPart part) {
        if (parts.size() < MOST) {
            parts.push(part);
        }
    }

    void keep(InstanceBuffers spare) {
        if (buffers.size() < MOST && spare.isPlainAndWithin(MOST_INSTANCES)) {
            buffers.push(spare);
        }
    }

    /** One buffer of white serves every batch that has no tint. */
    VertexBuffer noTint(int instances) {
        if (whites.getNumElements() < instances) {
            whites = InstanceBuffers.whites(2 * instances);
        }
        return whites;
    }
}
