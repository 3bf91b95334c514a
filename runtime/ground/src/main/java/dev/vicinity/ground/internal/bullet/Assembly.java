package dev.vicinity.ground.internal.bullet;

import com.jme3.bullet.collision.shapes.CollisionShape;
import com.jme3.bullet.collision.shapes.CompoundCollisionShape;
import dev.vicinity.ground.internal.geometry.MassProperties;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.ground.internal.geometry.Pose;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3dc;

/**
 * A body's shapes, put together around their centre of mass, which Bullet takes to be a body's origin.
 *
 * @param poses of the parts, from that centre
 * @param frame that centre and the principal axes, from the entity's position and rotation
 * @param inertia of a kilogram, about those axes
 */
public record Assembly(CollisionShape whole, List<Shape> parts, List<Pose> poses, Pose frame, Vector3dc inertia) {
    /** The caller releases the parts. */
    public static Assembly of(List<PlacedForm> forms, Shapes shapes) {
        List<Shape> parts = new ArrayList<>();
        try {
            forms.forEach(placed -> parts.add(shapes.take(placed.form())));
        } catch (RuntimeException | OutOfMemoryError e) {
            parts.forEach(shapes::release);
            throw e;
        }
        if (parts.size() == 1) {
            Shape only = parts.get(0);
            return new Assembly(
                    only.bullet, parts, List.of(Pose.NONE), only.poseIn(forms.get(0)), only.mass.inertia(only.axes));
        }
        MassProperties mass = MassProperties.sum(IntStream.range(0, parts.size())
                .mapToObj(i -> parts.get(i)
                        .mass
                        .placed(forms.get(i).centre(), forms.get(i).turn()))
                .toList());
        Pose frame = new Pose(mass.centre(), mass.principalAxes());
        CompoundCollisionShape compound = new CompoundCollisionShape(parts.size());
        List<Pose> poses = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Pose pose = frame.inverse().times(parts.get(i).poseIn(forms.get(i)));
            poses.add(pose);
            compound.addChildShape(
                    parts.get(i).bullet, Pose.floats(pose.at()), pose.rotation().toRotationMatrix());
        }
        return new Assembly(compound, parts, poses, frame, mass.inertia(frame.turn()));
    }
}
