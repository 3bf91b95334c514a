package dev.vicinity.internal.gltf.data;

import dev.vicinity.internal.file.Natives;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lwjgl.system.libc.LibCStdlib;
import org.lwjgl.util.meshoptimizer.MeshOptimizer;

/** The only class that needs LWJGL. What it allocates is scratch memory, which the caller frees before its load ends. */
final class Meshopt {
    private Meshopt() {}

    /** Throws a {@code LinkageError} if LWJGL or a native library is not there. */
    static void load() {
        Natives.loadInTurn(
                "the meshopt decoder", Natives.folder(), () -> MeshOptimizer.meshopt_encodeIndexSequenceBound(0, 0));
    }

    static ByteBuffer allocate(int bytes) {
        ByteBuffer memory = LibCStdlib.calloc(Math.max(bytes, 1), 1);
        if (memory == null) {
            throw new OutOfMemoryError("no room for " + bytes + " bytes of a compressed mesh");
        }
        return memory.limit(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static void free(ByteBuffer memory) {
        LibCStdlib.free(memory.clear());
    }

    /** Returns whether the bytes were well formed. */
    static boolean decode(Compressed data, ByteBuffer in, ByteBuffer out) {
        int count = data.count();
        int stride = data.stride();
        int status = switch (data.mode()) {
            case ATTRIBUTES -> MeshOptimizer.meshopt_decodeVertexBuffer(out, count, stride, in);
            case TRIANGLES -> MeshOptimizer.meshopt_decodeIndexBuffer(out, count, stride, in);
            case INDICES -> MeshOptimizer.meshopt_decodeIndexSequence(out, count, stride, in);
        };
        switch (data.filter()) {
            case OCTAHEDRAL -> MeshOptimizer.meshopt_decodeFilterOct(out, count, stride);
            case QUATERNION -> MeshOptimizer.meshopt_decodeFilterQuat(out, count, stride);
            case EXPONENTIAL -> MeshOptimizer.meshopt_decodeFilterExp(out, count, stride);
            case NONE -> {}
        }
        return status == 0;
    }
}
