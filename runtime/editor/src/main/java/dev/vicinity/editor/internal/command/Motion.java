package dev.vicinity.editor.internal.command;

import dev.vicinity.record.Transform;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What a handle does to each entity that is selected. The preview of a drag and its command both use it. */
public sealed interface Motion {
    /** Where an entity ends up, in the world. */
    Transform apply(Transform world, GroundHeights level);

    String verb();

    /** With {@code followsGround} each keeps its height above the terrain as it goes across that. */
    record Move(Vector3dc by, boolean followsGround) implements Motion {
        @Override
        public Transform apply(Transform world, GroundHeights level) {
            return moved(world, world.position().add(by), followsGround, level);
        }

        @Override
        public String verb() {
            return "Moved";
        }
    }

    record Turn(Vector3dc pivot, Quaterniondc by, boolean followsGround) implements Motion {
        @Override
        public Transform apply(Transform world, GroundHeights level) {
            Vector3d to = by.transform(world.position().sub(pivot)).add(pivot);
            return moved(world, to, followsGround, level).withRotation(by.mul(world.rotation(), new Quaterniond()));
        }

        @Override
        public String verb() {
            return "Turned";
        }
    }

    /** The factors go along the axes of {@code frame} for the places, and along each entity's own for its size. */
    record Scale(Vector3dc pivot, Quaterniondc frame, Vector3dc factors) implements Motion {
        @Override
        public Transform apply(Transform world, GroundHeights level) {
            Vector3d to = frame.transform(
                            frame.transformInverse(world.position().sub(pivot)).mul(factors))
                    .add(pivot);
            Vector3d size = world.scale().mul(factors);
            return world.withPosition(to.x, to.y, to.z).withScale(size.x, size.y, size.z);
        }

        @Override
        public String verb() {
            return "Scaled";
        }
    }

    private static Transform moved(Transform from, Vector3d to, boolean followsGround, GroundHeights level) {
        double rise = followsGround ? level.groundAt(to.x, to.z) - level.groundAt(from.x(), from.z()) : 0;
        return from.withPosition(to.x, to.y + (Double.isNaN(rise) ? 0 : rise), to.z);
    }
}
