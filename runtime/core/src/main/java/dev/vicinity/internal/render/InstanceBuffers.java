package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.math.ColorRGBA;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;
import java.nio.Buffer;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The vertex buffers of one layout of a batch, with an entry for each pose of each instance. They are only made and filled
 * when it is drawn, so what is out of view costs nothing.
 */
final class InstanceBuffers {
    static final int FLOATS_PER_TINT = 4;

    private static final int FLOATS_PER_TRANSFORM = 16;
    private static final int TRANSLATION = 12;

    /** Beyond this, rounding could add up to a millimetre. */
    private static final double MOST_WEAR = 16_384;

    private static final VertexBuffer[] NONE = {};

    private final Spares spares;
    private @Nullable VertexBuffer transforms;
    private @Nullable VertexBuffer tints;
    private VertexBuffer[] both = NONE;
    private VertexBuffer[] transformsAlone = NONE;
    private final Vector3d filledFrom = new Vector3d();

    /** How large the floats have been since they were all last written, summed over the jumps since. */
    private double wear;

    /** In entries. */
    private int capacity;

    private int firstOutdated;
    private int endOfOutdated;
    private boolean anyTint;

    InstanceBuffers(Spares spares) {
        this.spares = spares;
    }

    boolean isWithin(int entries) {
        return capacity <= entries;
    }

    void outdate(Instance instance) {
        firstOutdated = Math.min(firstOutdated, instance.slot);
        endOfOutdated = Math.max(endOfOutdated, instance.slot + 1);
        anyTint |= instance.tint != null;
    }

    VertexBuffer[] upToDate(List<Instance> instances, Parts.Layout layout, boolean withTints, Vector3dc origin) {
        int entries = instances.size() * layout.poses.size();
        boolean whole = !filledFrom.equals(origin) && !rebase(Math.min(entries, capacity), origin);
        if (entries > capacity) {
            int grown = Math.max(entries, capacity + capacity / 2);
            transforms = resized(transforms, VertexBuffer.Type.InstanceData, FLOATS_PER_TRANSFORM, grown);
            capacity = grown;
            transformsAlone = new VertexBuffer[] {transforms};
            both = NONE;
            whole = true;
        }
        if (both.length == 0 || (anyTint && tints == null)) {
            tints = anyTint ? resized(tints, VertexBuffer.Type.Color, FLOATS_PER_TINT, capacity) : null;
            both = new VertexBuffer[] {requireNonNull(transforms), tints == null ? spares.noTint(capacity) : tints};
            whole |= anyTint;
        }
        fill(instances, layout, whole ? 0 : firstOutdated, whole ? instances.size() : endOfOutdated);
        firstOutdated = Integer.MAX_VALUE;
        endOfOutdated = 0;
        return withTints ? both : transformsAlone;
    }

    /** Makes it a spare, which keeps the memory of its transforms and nothing on the graphics card. */
    void setAside() {
        freeTints();
        if (transforms != null && transforms.getId() > 0) {
            Buffer data = transforms.getData();
            transforms.updateData(FloatBuffer.allocate(0));
            NativeMemory.dispose(transforms);
            transforms = instanced(VertexBuffer.Type.InstanceData, FLOATS_PER_TRANSFORM, data);
            transformsAlone = new VertexBuffer[] {transforms};
            both = NONE;
        }
    }

    void free() {
        freeTints();
        if (transforms != null) {
            NativeMemory.free(transforms);
            transforms = null;
            capacity = 0;
        }
    }

    /** A buffer with new memory, or else a new one. Keeping the object keeps the one buffer on the graphics card. */
    static VertexBuffer resized(@Nullable VertexBuffer buffer, VertexBuffer.Type type, int floats, int entries) {
        FloatBuffer data = BufferUtils.createFloatBuffer(Math.multiplyExact(entries, floats));
        if (buffer != null) {
            Buffer outgrown = buffer.getData();
            buffer.updateData(data);
            NativeMemory.free(outgrown);
            return buffer;
        }
        return instanced(type, floats, data);
    }

    private void freeTints() {
        anyTint = false;
        if (tints != null) {
            NativeMemory.free(tints);
            tints = null;
            both = NONE;
        }
    }

    private static VertexBuffer instanced(VertexBuffer.Type type, int floats, Buffer data) {
        VertexBuffer made = new VertexBuffer(type);
        made.setInstanced(true);
        made.setupData(VertexBuffer.Usage.Dynamic, floats, VertexBuffer.Format.Float, data);
        return made;
    }

    /**
     * Shifts the floats where they lie, which is far quicker than asking each entity. Returns false instead once that is
     * no longer exact enough.
     */
    private boolean rebase(int entries, Vector3dc origin) {
        Vector3d shift = filledFrom.sub(origin, new Vector3d());
        filledFrom.set(origin);
        if (transforms == null) {
            return false;
        }
        FloatBuffer floats = (FloatBuffer) transforms.getData();
        wear += shift.length() + Math.abs(floats.get(TRANSLATION)) + Math.abs(floats.get(TRANSLATION + 2));
        if (wear > MOST_WEAR) {
            wear = 0;
            return false;
        }
        for (int at = TRANSLATION; at < entries * FLOATS_PER_TRANSFORM; at += FLOATS_PER_TRANSFORM) {
            floats.put(at, (float) (floats.get(at) + shift.x));
            floats.put(at + 1, (float) (floats.get(at + 1) + shift.y));
            floats.put(at + 2, (float) (floats.get(at + 2) + shift.z));
        }
        transforms.setUpdateNeeded();
        return true;
    }

    private void fill(List<Instance> instances, Parts.Layout layout, int first, int endOfSlots) {
        int end = Math.min(endOfSlots, instances.size());
        if (first >= end) {
            return;
        }
        FloatBuffer matrices = (FloatBuffer) requireNonNull(transforms).getData();
        float[] floats = new float[FLOATS_PER_TRANSFORM];
        int poses = layout.poses.size();
        for (int slot = first; slot < end; slot++) {
            Instance instance = instances.get(slot);
            if (layout.isAtOrigin && instance.entity.parent() == null) {
                write(instance.entity.transform(), floats);
                matrices.put(slot * FLOATS_PER_TRANSFORM, floats);
            } else {
                write(instance.entity.placement(), layout.poses, floats, matrices, slot * poses);
            }
            if (tints != null) {
                (instance.tint == null ? ColorRGBA.White : instance.tint.linear()).toArray(floats);
                for (int entry = slot * poses; entry < (slot + 1) * poses; entry++) {
                    ((FloatBuffer) tints.getData()).put(entry * FLOATS_PER_TINT, floats, 0, FLOATS_PER_TINT);
                }
            }
        }
        transforms.setUpdateNeeded();
        if (tints != null) {
            tints.setUpdateNeeded();
        }
    }

    /** jME's shaders read the matrix's four columns, with the inverse rotation in their fourth numbers. */
    private void write(Transform world, float[] out) {
        double x = world.qx();
        double y = world.qy();
        double z = world.qz();
        double w = world.qw();
        column(out, 0, world.sx(), 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), -x);
        column(out, 4, world.sy(), 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), -y);
        column(out, 8, world.sz(), 2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), -z);
        column(out, TRANSLATION, 1, world.x() - filledFrom.x, world.y() - filledFrom.y, world.z() - filledFrom.z, w);
    }

    private void write(Placement entity, List<Parts.Pose> poses, float[] floats, FloatBuffer out, int firstEntry) {
        Matrix4x3d world = entity.measuredFrom(filledFrom).matrix();
        Quaterniond rotation = entity.transform().rotation();
        Matrix4x3d matrix = new Matrix4x3d();
        Quaterniond turn = new Quaterniond();
        for (int i = 0; i < poses.size(); i++) {
            world.mul(poses.get(i).matrix(), matrix);
            rotation.mul(poses.get(i).rotation(), turn);
            column(floats, 0, 1, matrix.m00(), matrix.m01(), matrix.m02(), -turn.x);
            column(floats, 4, 1, matrix.m10(), matrix.m11(), matrix.m12(), -turn.y);
            column(floats, 8, 1, matrix.m20(), matrix.m21(), matrix.m22(), -turn.z);
            column(floats, TRANSLATION, 1, matrix.m30(), matrix.m31(), matrix.m32(), turn.w);
            out.put((firstEntry + i) * FLOATS_PER_TRANSFORM, floats);
        }
    }

    private static void column(float[] out, int at, double scale, double x, double y, double z, double fourth) {
        out[at] = (float) (scale * x);
        out[at + 1] = (float) (scale * y);
        out[at + 2] = (float) (scale * z);
        out[at + 3] = (float) fourth;
    }
}
