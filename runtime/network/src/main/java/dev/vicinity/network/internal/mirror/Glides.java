package dev.vicinity.network.internal.mirror;

import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.record.Transform;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Moves entities to their new places over a few frames, so that twenty ticks a second look like steady motion. */
public final class Glides implements EntityListener {
    /** A longer move, in metres, is a jump. */
    private static final double LONGEST = 32;

    private static final class Glide {
        final Transform from;
        final Transform to;
        double share;

        Glide(Transform from, Transform to) {
            this.from = from;
            this.to = to;
        }
    }

    private final World world;
    private final Manifest manifest;
    private final Map<LiveEntity, Glide> glides = new LinkedHashMap<>();
    private double seconds = 0.1;

    public Glides(World world, Manifest manifest) {
        this.world = world;
        this.manifest = manifest;
    }

    /** A glide lasts two ticks, so that one which is late leaves no pause. */
    public void setTick(double tickSeconds) {
        seconds = 2 * tickSeconds;
    }

    public void advance(double dt) {
        glides.entrySet().removeIf(each -> {
            Glide glide = each.getValue();
            glide.share += dt / seconds;
            if (!each.getKey().isGone()) {
                world.setTransform(
                        each.getKey(), glide.share >= 1 ? glide.to : between(glide.from, glide.to, glide.share));
            }
            return glide.share >= 1 || each.getKey().isGone();
        });
    }

    /** What is released on its way is stored where the server has it. */
    @Override
    public void storing(LiveEntity entity) {
        Glide glide = glides.isEmpty() ? null : glides.get(entity);
        if (glide != null) {
            jump(entity, glide.to);
        }
    }

    void begin(LiveEntity entity, Transform to) {
        Transform at = entity.transform();
        Torus torus = entity.parent() == null ? manifest.torus() : Torus.NONE;
        double x = at.x() + torus.shiftX(at.x(), to.x());
        double z = at.z() + torus.shiftZ(at.z(), to.z());
        if (at.equals(to) || Vector3d.distance(x, at.y(), z, to.x(), to.y(), to.z()) > LONGEST) {
            jump(entity, to);
        } else {
            glides.put(entity, new Glide(at.withPosition(x, at.y(), z), to));
        }
    }

    void jump(LiveEntity entity, Transform to) {
        glides.remove(entity);
        world.setTransform(entity, to);
    }

    private static Transform between(Transform from, Transform to, double share) {
        Vector3d at = from.position().lerp(to.position(), share);
        Quaterniond turn = from.rotation().equals(to.rotation())
                ? to.rotation()
                : from.rotation().nlerp(to.rotation(), share);
        Vector3d size = from.scale().lerp(to.scale(), share);
        return new Transform(at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, size.x, size.y, size.z);
    }
}
