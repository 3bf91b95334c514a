package dev.vicinity.ground.internal.body;

import static java.util.Objects.requireNonNull;

import com.jme3.bullet.collision.PhysicsCollisionListener;
import dev.vicinity.ground.internal.bullet.Assembly;
import dev.vicinity.ground.internal.bullet.ShapedBody;
import dev.vicinity.ground.internal.bullet.Shapes;
import dev.vicinity.ground.internal.bullet.Space;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Tells which bodies lie in volumes that are in nothing's way. It asks Bullet about one pair at a time, so sleep plays no part. */
public final class Overlaps {
    /** Runs none of the game's code. */
    public interface Watcher {
        /** A body has come, gone or moved. */
        void changed(LiveEntity body);

        /** A tick has taken a body further than it is thick. {@code way} leads back to where it was. */
        void leapt(LiveEntity body, Vector3dc way);
    }

    /** A shape at its entity's place. Bullet is only given it once a body comes near. */
    public final class Volume {
        private final PlacedForm form;
        private Transform place;
        private @Nullable Assembly assembly;
        private @Nullable ShapedBody probe;

        private Volume(PlacedForm form, Transform place) {
            this.form = form;
            this.place = place;
        }

        public Vector3dc centre() {
            return form.poseUnder(place).at();
        }

        public double radius() {
            return form.form().half().length();
        }

        /** Whether a body is in it by more than {@code depth} metres, or would be if it lay further along by {@code way}. */
        public boolean holds(LiveEntity entity, Vector3dc way, double depth) {
            Body body = roster.bodies.get(entity);
            if (body == null || space.between(body.centre, centre()).distance(way) > radius() + body.radius) {
                return false;
            }
            if (assembly == null) {
                assembly = Assembly.of(List.of(form), shapes);
            }
            if (probe == null) {
                probe = new ShapedBody(entity, assembly.whole(), assembly.parts(), 0, radius());
                probe.setUserObject(null);
            }
            Pose pose = new Pose(place.position(), place.rotation()).times(assembly.frame());
            probe.place(
                    body.inScene(space.between(body.centre, pose.at()).sub(way).add(body.centre)), pose.rotation());
            boolean[] found = {false};
            PhysicsCollisionListener listener = contact -> found[0] |= contact.getDistance1() <= -depth;
            space.bullet.pairTest(probe, body.rigid, listener);
            return found[0];
        }

        /** Whether a body went through it on a straight way, which leads back from where the body is. */
        public boolean wasCrossedBy(LiveEntity entity, Vector3dc way, double depth) {
            Vector3d size = form.form().size();
            double stride = requireNonNull(roster.bodies.get(entity)).thinnest + size.get(size.minComponent()) / 2;
            int samples = (int) Math.min(Math.ceil(way.length() / stride), MOST_SAMPLES);
            return IntStream.range(0, samples)
                    .anyMatch(i -> holds(entity, way.mul((double) i / samples, new Vector3d()), depth));
        }

        public void free() {
            if (probe != null) {
                space.retire(probe);
            }
            if (assembly != null) {
                assembly.parts().forEach(shapes::release);
            }
            probe = null;
            assembly = null;
        }
    }

    private static final int MOST_SAMPLES = 256;

    private final Space space;
    private final Roster roster;
    private final Shapes shapes;
    private @Nullable Watcher watcher;

    Overlaps(Space space, Roster roster) {
        this.space = space;
        this.roster = roster;
        this.shapes = roster.shapes;
    }

    public void watch(Watcher newWatcher) {
        watcher = newWatcher;
        roster.grid.watch(body -> newWatcher.changed(body.entity));
    }

    /** For an entity and the fields of a collider, as they are now. The volume that it had is used again, or freed. */
    public Volume volume(LiveEntity entity, Table fields, @Nullable Volume before) {
        PlacedForm form = shapes.place(entity, fields, entity);
        if (before != null && before.form.isLike(form)) {
            before.place = entity.worldTransform();
            return before;
        } else if (before != null) {
            before.free();
        }
        return new Volume(form, entity.worldTransform());
    }

    /** The bodies that may be in a volume. */
    public List<LiveEntity> near(Volume volume) {
        return roster.grid.near(volume.centre(), volume.radius()).stream()
                .map(body -> body.entity)
                .toList();
    }

    /** Null for an entity that is no body. */
    public @Nullable Box boxOf(LiveEntity entity) {
        Body body = roster.bodies.get(entity);
        return body == null ? null : Box.around(body.centre, body.radius);
    }

    void afterTick(List<Body> moved) {
        for (int i = 0; watcher != null && i < moved.size(); i++) {
            Body body = moved.get(i);
            if (body.centre.distance(body.before.at()) > body.thinnest) {
                watcher.leapt(body.entity, space.between(body.centre, body.before.at()));
            }
        }
    }
}
