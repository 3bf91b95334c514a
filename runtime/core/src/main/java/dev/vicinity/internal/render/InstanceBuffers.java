package dev.vicinity.internal.render;

import com.jme3.math.ColorRGBA;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.record.Transform;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** A batch's vertex buffers. They are only made and filled when it is drawn, so what is out of view costs nothing. */
final class InstanceBuffers {
    private static final int FLOATS_PER_TRANSFORM = 16;
    private static final int FLOATS_PER_TINT = 4;
    private static final int TRANSLATION = 12;

    /** Beyond this, rounding could add up to a millimetre. */
    private static final double MOST_WEAR = 16_384;

    private static final VertexBuffer[] NONE = {};

    private final Spares spares;
    private VertexBuffer[] both = NONE;
    private VertexBuffer[] transformsAlone = NONE;
    private final Vector3d filledFrom = new Vector3d();

    /** How large the floats have been since they were all last written, summed over the jumps since. */
    private double wear;

    private int capacity;
    private int firstOutdated;
    private int endOfOutdated;
    private boolean anyTint;

    InstanceBuffers(Spares spares) {
        this.spares = spares;
    }

    boolean isPlainAndWithin(int instances) {
        return !anyTint && capacity <= instances;
    }

    void outdate(Instance instance) {
        firstOutdated = Math.min(firstOutdated, instance.slot);
        endOfOutdated = Math.max(endOfOutdated, instance.slot + 1);
        if (!anyTint && instance.tint != null) {
            anyTint = true;
            capacity = 0;
        }
    }

    VertexBuffer[] upToDate(List<Instance> instances, boolean withTints, Vector3dc origin) {
        if (!filledFrom.equals(origin)) {
            rebase(instances.size(), origin);
        }
        if (instances.size() > capacity) {
            capacity = Math.max(instances.size(), capacity + capacity / 2);
            both = new VertexBuffer[] {
                buffer(VertexBuffer.Type.InstanceData, FLOATS_PER_TRANSFORM, capacity),
                anyTint ? buffer(VertexBuffer.Type.Color, FLOATS_PER_TINT, capacity) : spares.noTint(capacity)
            };
            transformsAlone = new VertexBuffer[] {both[0]};
            firstOutdated = 0;
            endOfOutdated = instances.size();
        }
        int end = Math.min(endOfOutdated, instances.size());
        if (firstOutdated < end) {
            fill(instances, end);
        }
        firstOutdated = Integer.MAX_VALUE;
        endOfOutdated = 0;
        return withTints ? both : transformsAlone;
    }

    static VertexBuffer whites(int instances) {
        VertexBuffer whites = buffer(VertexBuffer.Type.Color, FLOATS_PER_TINT, instances);
        float[] ones = new float[instances * FLOATS_PER_TINT];
        Arrays.fill(ones, 1);
        ((FloatBuffer) whites.getData()).put(0, ones);
        return whites;
    }

    /** Shifts the floats where they lie, which is far quicker than asking each entity, for as long as that stays exact enough. */
    private void rebase(int instances, Vector3dc origin) {
        Vector3d shift = filledFrom.sub(origin, new Vector3d());
        filledFrom.set(origin);
        int count = Math.min(instances, capacity);
        FloatBuffer transforms = count == 0 ? null : (FloatBuffer) both[0].getData();
        if (transforms != null) {
            wear += shift.length() + Math.abs(transforms.get(TRANSLATION)) + Math.abs(transforms.get(TRANSLATION + 2));
        }
        if (transforms == null || wear > MOST_WEAR) {
            wear = 0;
            firstOutdated = 0;
            endOfOutdated = instances;
            return;
        }
        for (int at = TRANSLATION; at < count * FLOATS_PER_TRANSFORM; at += FLOATS_PER_TRANSFORM) {
            transforms.put(at, (float) (transforms.get(at) + shift.x));
            transforms.put(at + 1, (float) (transforms.get(at + 1) + shift.y));
            transforms.put(at + 2, (float) (transforms.get(at + 2) + shift.z));
        }
        both[0].setUpdateNeeded();
    }

    private void fill(List<Instance> instances, int end) {
        FloatBuffer transforms = (FloatBuffer) both[0].getData();
        float[] floats = new float[FLOATS_PER_TRANSFORM];
        for (int slot = firstOutdated; slot < end; slot++) {
            Instance instance = instances.get(slot);
            write(instance.entity.worldTransform(), floats);
            transforms.put(slot * FLOATS_PER_TRANSFORM, floats);
            if (anyTint) {
                ColorRGBA tint = instance.tint == null ? ColorRGBA.White : instance.tint;
                ((FloatBuffer) both[1].getData()).put(slot * FLOATS_PER_TINT, tint.toArray(floats), 0, FLOATS_PER_TINT);
            }
        }
        both[0].setUpdateNeeded();
        if (anyTint) {
            both[1].setUpdateNeeded();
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

    private static void column(float[] out, int at, double scale, double x, double y, double z, double fourth) {
        out[at] = (float) (scale * x);
        out[at + 1] = (float) (scale * y);
        out[at + 2] = (float) (scale * z);
        out[at + 3] = (float) fourth;
    }

    private static VertexBuffer buffer(VertexBuffer.Type type, int floats, int instances) {
        VertexBuffer buffer = new VertexBuffer(type);
        buffer.setInstanced(true);
        buffer.setupData(
                VertexBuffer.Usage.Dynamic,
                floats,
                VertexBuffer.Format.Float,
                BufferUtils.createFloatBuffer(instances * floats));
        return buffer;
    }
}
