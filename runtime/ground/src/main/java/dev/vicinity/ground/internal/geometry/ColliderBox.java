package dev.vicinity.ground.internal.geometry;

import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Table;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The box that a {@code Collider} fills in its entity's own space. Physics and the cells' footprints agree on it. */
public final class ColliderBox {
    /** The most that a size or an offset is along an axis, in metres. */
    public static final double LONGEST = 1e5;

    private static final List<String> AXES = List.of("x", "y", "z");

    private ColliderBox() {}

    /** Whether it starts from the box of the entity's model, and not from the 1 m cube. */
    public static boolean followsModel(Table collider) {
        return "mesh".equals(collider.get("shape")) || "bounds".equals(collider.get("shape"));
    }

    /** {@code model} is the box that it follows, if any. The fields may be unchecked: what is not valid is passed over. */
    public static Box of(Table collider, @Nullable Box model) {
        Box start = model == null || !model.size().isFinite() ? Box.unit() : model;
        Vector3d centre = start.centre().add(replaceAxes(new Vector3d(), collider.get("offset")));
        Vector3d half =
                replaceAxes(start.size(), collider.get("size")).absolute().mul(0.5);
        return new Box().enclose(centre.x, centre.y, centre.z, half.x, half.y, half.z);
    }

    private static Vector3d replaceAxes(Vector3d vector, @Nullable Object field) {
        if (field instanceof Table given) {
            for (int axis = 0; axis < AXES.size(); axis++) {
                Object named = given.get(AXES.get(axis));
                if ((named == null ? given.get(axis + 1.0) : named) instanceof Double number
                        && Math.abs(number) <= LONGEST) {
                    vector.setComponent(axis, number);
                }
            }
        }
        return vector;
    }
}
