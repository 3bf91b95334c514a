package dev.vicinity.internal.instancing;

import com.jme3.util.BufferUtils;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.space.Placement;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The matrices of a run's rows, for each layout of its look. They are made off the frame thread, which only has to copy them. */
final class PreparedMatrices {
    /** Floats that were measured from further away than this, in metres, would be rounded by over a tenth of a millimetre. */
    static final double FURTHEST = 2048;

    private final List<Parts.Layout> layouts;
    private final Vector3dc measuredFrom;
    private final FloatBuffer[] floats;

    PreparedMatrices(List<Parts.Layout> layouts, Vector3dc measuredFrom, int slots) {
        this.layouts = layouts;
        this.measuredFrom = measuredFrom;
        this.floats = new FloatBuffer[layouts.size()];
        Arrays.setAll(floats, i -> FloatBuffer.allocate(floatsOf(slots, i)));
    }

    void put(int slot, Placement place) {
        for (int i = 0; i < floats.length; i++) {
            Matrices.write(place, layouts.get(i), measuredFrom, floats[i].array(), floatsOf(slot, i));
        }
    }

    void resize(int slots) {
        Arrays.setAll(floats, i -> FloatBuffer.wrap(Arrays.copyOf(floats[i].array(), floatsOf(slots, i))));
    }

    /** For a run with a batch to itself, which can then take the memory over. Until it does, that must be {@linkplain #free freed}. */
    void moveToDirectMemory(int slots) {
        Arrays.setAll(
                floats,
                i -> BufferUtils.createFloatBuffer(floatsOf(slots, i))
                        .put(0, floats[i].array(), 0, floatsOf(slots, i)));
    }

    /** Gives empty buffers its direct memory for all their entries. Returns false if it has none. */
    boolean handOver(InstanceBuffers[] buffers, Vector3dc origin) {
        if (floats.length == 0 || !floats[0].isDirect()) {
            return false;
        }
        for (int i = 0; i < floats.length; i++) {
            buffers[i].takeOver(floats[i]);
            shift(buffers[i], 0, floats[i].capacity() / Matrices.FLOATS, origin);
        }
        return true;
    }

    /** Copies the slots from {@code first} to before {@code end} to the instances from {@code at} on. */
    void copy(int first, int end, InstanceBuffers[] buffers, int at, Vector3dc origin) {
        for (int i = 0; i < floats.length; i++) {
            int poses = layouts.get(i).poses.size();
            buffers[i].putMatrices(at * poses, floats[i], first * poses, (end - first) * poses);
            shift(buffers[i], at * poses, (end - first) * poses, origin);
        }
    }

    void free() {
        for (FloatBuffer each : floats) {
            NativeMemory.free(each);
        }
    }

    private void shift(InstanceBuffers buffers, int entry, int count, Vector3dc origin) {
        if (!measuredFrom.equals(origin)) {
            buffers.shift(entry, count, measuredFrom.sub(origin, new Vector3d()));
        }
    }

    private int floatsOf(int slots, int layout) {
        return Math.multiplyExact(slots, layouts.get(layout).poses.size() * Matrices.FLOATS);
    }
}
