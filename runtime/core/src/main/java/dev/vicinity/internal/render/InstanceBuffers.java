package dev.vicinity.internal.render;

import com.jme3.math.ColorRGBA;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.record.Transform;
import java.nio.FloatBuffer;
import java.util.List;
import org.joml.Matrix3d;

/** A batch's vertex buffers. They are only made and filled when it is drawn, so what is out of view costs nothing. */
final class InstanceBuffers {
    private static final int FLOATS_PER_TRANSFORM = 16;
    private static final int FLOATS_PER_TINT = 4;
    private static final VertexBuffer[] NONE = {};

    private VertexBuffer[] both = NONE;
    private VertexBuffer[] transformsAlone = NONE;
    private int capacity;
    private int firstOutdated;
    private int endOfOutdated;

    void outdate(int slot) {
        firstOutdated = Math.min(firstOutdated, slot);
        endOfOutdated = Math.max(endOfOutdated, slot + 1);
    }

    VertexBuffer[] upToDate(List<Instance> instances, boolean withTints) {
        if (instances.size() > capacity) {
            capacity = Math.max(instances.size(), 2 * capacity);
            both = new VertexBuffer[] {
                buffer(VertexBuffer.Type.InstanceData, FLOATS_PER_TRANSFORM),
                buffer(VertexBuffer.Type.Color, FLOATS_PER_TINT)
            };
            transformsAlone = new VertexBuffer[] {both[0]};
            firstOutdated = 0;
        }
        int end = Math.min(endOfOutdated, instances.size());
        if (firstOutdated < end) {
            FloatBuffer transforms =
                    ((FloatBuffer) both[0].getData()).clear().position(firstOutdated * FLOATS_PER_TRANSFORM);
            FloatBuffer tints = ((FloatBuffer) both[1].getData()).clear().position(firstOutdated * FLOATS_PER_TINT);
            Matrix3d axes = new Matrix3d();
            for (Instance instance : instances.subList(firstOutdated, end)) {
                write(instance.entity.worldTransform(), axes, transforms);
                ColorRGBA tint = instance.tint.equals(Colour.WHITE) ? ColorRGBA.White : Look.linear(instance.tint);
                tints.put(tint.r).put(tint.g).put(tint.b).put(tint.a);
            }
            both[0].updateData(transforms.clear());
            both[1].updateData(tints.clear());
        }
        firstOutdated = Integer.MAX_VALUE;
        endOfOutdated = 0;
        return withTints ? both : transformsAlone;
    }

    /** jME's shaders read the matrix's four columns, with the inverse rotation in their fourth numbers. */
    private static void write(Transform world, Matrix3d axes, FloatBuffer out) {
        axes.rotation(world.rotation()).scale(world.sx(), world.sy(), world.sz());
        out.put((float) axes.m00).put((float) axes.m01).put((float) axes.m02).put((float) -world.qx());
        out.put((float) axes.m10).put((float) axes.m11).put((float) axes.m12).put((float) -world.qy());
        out.put((float) axes.m20).put((float) axes.m21).put((float) axes.m22).put((float) -world.qz());
        out.put((float) world.x()).put((float) world.y()).put((float) world.z()).put((float) world.qw());
    }

    private VertexBuffer buffer(VertexBuffer.Type type, int floats) {
        VertexBuffer buffer = new VertexBuffer(type);
        buffer.setInstanced(true);
        buffer.setupData(
                VertexBuffer.Usage.Dynamic,
                floats,
                VertexBuffer.Format.Float,
                BufferUtils.createFloatBuffer(capacity * floats));
        return buffer;
    }
}
