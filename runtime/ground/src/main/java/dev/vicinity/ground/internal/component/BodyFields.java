package dev.vicinity.ground.internal.component;

import com.jme3.math.Vector3f;
import dev.vicinity.ground.internal.geometry.ColliderBox;
import dev.vicinity.ground.internal.geometry.Pose;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The component types of bodies, and the vectors in their fields. */
public final class BodyFields {
    public static final String CHARACTER = "Character";
    public static final String RIGID_BODY = "RigidBody";
    public static final String COLLIDER = "Collider";

    /** In metres, or radians, a second. */
    static final double FASTEST = 1e5;

    private static final List<String> AXES = List.of("x", "y", "z");
    private static final Table ZERO = table(0, 0, 0);

    public static final Map<String, Schema> SCHEMAS = Map.of(
            COLLIDER,
            Schema.typed(
                    Table.of("shape", "box", "offset", ZERO),
                    Map.of(
                            "shape",
                            Checks.oneOf("shape", List.of("box", "sphere", "capsule", "bounds", "mesh")),
                            "size",
                            BodyFields::checkSize,
                            "offset",
                            BodyFields::vector),
                    fields -> {}),
            RIGID_BODY,
            Schema.typed(
                    Table.of("mass", 1, "velocity", ZERO, "angularVelocity", ZERO),
                    Map.of(
                            "mass",
                                    Checks.number(
                                            "0, or a number from 1e-6 to 1e12",
                                            n -> n == 0 || (n >= 1e-6 && n <= 1e12)),
                            "velocity", BodyFields::vector,
                            "angularVelocity", BodyFields::vector),
                    fields -> {}),
            CHARACTER,
            Schema.typed(
                    Table.of(
                            "speed",
                            5,
                            "jumpSpeed",
                            5,
                            "stepHeight",
                            0.35,
                            "grounded",
                            false,
                            "direction",
                            ZERO,
                            "velocity",
                            ZERO),
                    Map.of(
                            "speed",
                            Checks.between(0, FASTEST),
                            "jumpSpeed",
                            Checks.between(0, FASTEST),
                            "stepHeight",
                            Checks.between(0, ColliderBox.LONGEST),
                            "grounded",
                            Checks.FLAG,
                            "direction",
                            BodyFields::vector,
                            "velocity",
                            BodyFields::vector),
                    fields -> {}));

    private BodyFields() {}

    public static Table table(double x, double y, double z) {
        return Table.of("x", x, "y", y, "z", z);
    }

    /** Reads axes by name or in order. One that is left out is 0. */
    public static Vector3d vector(@Nullable Object value) {
        return read(value, new Vector3d(), "a number between -1e5 and 1e5", number -> Math.abs(number) <= FASTEST);
    }

    private static void checkSize(Object value) {
        read(
                value,
                new Vector3d(),
                "a number above 0, up to 1e5",
                number -> number > 0 && number <= ColliderBox.LONGEST);
    }

    /** Reads axes by name or in order into a vector, which keeps those that are left out. */
    public static Vector3d read(@Nullable Object value, Vector3d vector, String expected, DoublePredicate isValid) {
        if (!(value instanceof Table table)) {
            throw InputException.expected("a vector such as { x = 1, y = 2, z = 3 }", value);
        }

        for (int i = 0; i < table.size(); i++) {
            Object key = table.keyAt(i);
            int axis = key instanceof String name
                    ? AXES.indexOf(name)
                    : List.of(1.0, 2.0, 3.0).indexOf(key);
            if (axis < 0) {
                throw InputException.unknown("field", key instanceof String name ? name : Values.describe(key), AXES);
            }
            if (!(table.valueAt(i) instanceof Double number && isValid.test(number))) {
                throw InputException.expected(expected, table.valueAt(i)).in(AXES.get(axis));
            }
            vector.setComponent(axis, number);
        }
        return vector;
    }

    public static Table table(Vector3f floats) {
        return table(limited(floats.x), limited(floats.y), limited(floats.z));
    }

    public static Vector3f floats(@Nullable Object value) {
        return Pose.floats(vector(value));
    }

    /** Whether an entity has a component of one of these names, whoever defined it. */
    public static boolean hasAny(LiveEntity entity) {
        return !entity.isPlain()
                && (entity.fields(COLLIDER) != null
                        || entity.fields(RIGID_BODY) != null
                        || entity.fields(CHARACTER) != null);
    }

    private static double limited(float speed) {
        return Float.isNaN(speed) ? 0 : Math.max(-FASTEST, Math.min(speed, FASTEST));
    }
}
