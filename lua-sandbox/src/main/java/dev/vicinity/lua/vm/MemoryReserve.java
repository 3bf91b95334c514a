package dev.vicinity.lua.vm;

import org.jspecify.annotations.Nullable;

/** Memory that is given up when the heap runs out, to leave room for saying so. */
final class MemoryReserve {
    private static final int BYTES = 2 << 20;

    private byte @Nullable [] held;

    void release() {
        held = null;
    }

    /** Takes the memory, unless the heap is still nearly full. */
    void refill() {
        if (held != null) {
            return;
        }
        Runtime runtime = Runtime.getRuntime();
        if (runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() > 4L * BYTES) {
            held = new byte[BYTES];
        }
    }
}
