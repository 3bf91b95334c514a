package dev.vicinity.internal.instancing;

import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.art.NativeMemory;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Draw calls and direct memory that no batch uses now. Making them costs more than landing a cell. */
public final class Spares {
    private static final int MOST_PARTS = 256;
    private static final int MOST_FLOATS = 1 << 18;
    private static final int LEAST_FLOATS = 16;

    /** Sizes of memory lie an eighth to a fifteenth apart, so that little of one is unused and a freed one soon fits again. */
    private static final int BITS_OF_A_SIZE = 4;

    /** Memory that is kept serves for a size this many steps below its own. */
    private static final int MOST_STEPS_TOO_LARGE = 3;

    private static final Comparator<Deque<FloatBuffer>> BY_FLOATS = Comparator.comparingInt(
            kept -> kept.isEmpty() ? 0 : kept.size() * kept.peek().capacity());

    private final Deque<InstancedPart> parts = new ArrayDeque<>();
    private final Int2ObjectMap<Deque<FloatBuffer>> memoryBySize = new Int2ObjectOpenHashMap<>();
    final LongConsumer onUpload;
    private int floatsKept;
    private @Nullable VertexBuffer whites;
    private volatile boolean anyDrawn;

    /** {@code onUpload} is told the size in bytes of each buffer that is about to be sent to the graphics card. */
    public Spares(LongConsumer onUpload) {
        this.onUpload = onUpload;
    }

    /** Once no batch is left. */
    public void free() {
        parts.forEach(InstancedPart::free);
        parts.clear();
        memoryBySize.values().forEach(kept -> kept.forEach(NativeMemory::free));
        memoryBySize.clear();
        floatsKept = 0;
        if (whites != null) {
            NativeMemory.free(whites);
            whites = null;
        }
    }

    /** On any thread: whether a batch has ever been drawn, so that filling buffers is worth preparing. */
    boolean anyDrawn() {
        return anyDrawn;
    }

    void noteDrawn() {
        if (!anyDrawn) {
            anyDrawn = true;
        }
    }

    InstancedPart part() {
        return parts.isEmpty() ? new InstancedPart() : parts.pop();
    }

    void keep(InstancedPart part) {
        part.retire();
        if (parts.size() < MOST_PARTS) {
            parts.push(part);
        } else {
            part.free();
        }
    }

    /** Direct memory for at least that many floats, with any content. */
    FloatBuffer floats(int count) {
        int wanted = Math.max(count, LEAST_FLOATS);
        int unit = Integer.highestOneBit(wanted) >> (BITS_OF_A_SIZE - 1);
        int size = Math.addExact(wanted, unit - 1) / unit * unit;
        for (int step = 0; size < MOST_FLOATS && step <= MOST_STEPS_TOO_LARGE; step++) {
            Deque<FloatBuffer> kept = memoryBySize.get(size + step * unit);
            if (kept != null && !kept.isEmpty()) {
                floatsKept -= kept.peek().capacity();
                return kept.pop().clear();
            }
        }
        return BufferUtils.createFloatBuffer(size);
    }

    void keep(FloatBuffer memory) {
        int size = memory.capacity();

        // Sizes that nothing asks for any more would otherwise keep out those in use.
        while (floatsKept > 0 && floatsKept + size > MOST_FLOATS) {
            FloatBuffer surplus =
                    Collections.max(memoryBySize.values(), BY_FLOATS).removeLast();
            floatsKept -= surplus.capacity();
            NativeMemory.free(surplus);
        }
        memoryBySize.computeIfAbsent(size, unused -> new ArrayDeque<>()).push(memory);
        floatsKept += size;
    }

    /** One buffer of white serves every batch that has no tint. */
    VertexBuffer whites(int entries) {
        if (whites == null || whites.getNumElements() < entries) {
            float[] ones = new float[2 * Math.max(entries, 1) * InstanceBuffers.FLOATS_PER_TINT];
            Arrays.fill(ones, 1);
            Buffer outgrown = whites == null ? null : whites.getData();
            whites = InstanceBuffers.filled(
                    whites,
                    VertexBuffer.Type.Color,
                    InstanceBuffers.FLOATS_PER_TINT,
                    BufferUtils.createFloatBuffer(ones));
            if (outgrown != null) {
                NativeMemory.free(outgrown);
            }
        }
        return whites;
    }
}
