package dev.vicinity.internal.component;

import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;

/** The built-in types of component. */
public final class Builtin {
    public static final String MODEL = "Model";
    public static final String LIGHT = "Light";
    public static final String CAMERA = "Camera";
    public static final String SOURCE = "StreamingSource";

    /** Types with this prefix are the runtime's own notes on an entity. No game names or sees them. */
    public static final String HIDDEN = "@";

    /** A captured jME spatial, serialised in its field {@code data}. */
    public static final String SPATIAL = HIDDEN + "spatial";

    /** The layer that an imported node asks for, in its field {@code name}. */
    public static final String LAYER = HIDDEN + "layer";

    private static final List<String> LIGHT_TYPES = List.of("point", "spot", "directional", "ambient");

    private static final Consumer<Object> TEXT = expecting("a string", String.class::isInstance);
    private static final Consumer<Object> FLAG = expecting("a boolean", Boolean.class::isInstance);
    private static final Consumer<Object> NOT_NEGATIVE = number("a number of 0 or more", n -> n >= 0);
    private static final Consumer<Object> POSITIVE = number("a number above 0", n -> n > 0);
    private static final Consumer<Object> COUNT =
            number("a whole number of 1 or more", n -> n >= 1 && n == Math.rint(n));
    private static final Consumer<Object> ANGLE = number("degrees above 0 and under 180", n -> n > 0 && n < 180);
    private static final Table CAMERA_DEFAULTS = Table.of("fov", 60, "near", 0.5, "far", 10_000, "enabled", true);

    public static final Schema LIGHT_FIELDS = Schema.typed(
            Table.of("type", "point", "intensity", 1, "radius", 10, "angle", 60),
            Map.of(
                    "type",
                    TEXT.andThen(Builtin::checkLightType),
                    "color",
                    Colour::of,
                    "intensity",
                    NOT_NEGATIVE,
                    "radius",
                    POSITIVE,
                    "angle",
                    ANGLE),
            fields -> {});

    public static final Map<String, Schema> SCHEMAS = Map.of(
            MODEL,
                    Schema.typed(
                            Table.EMPTY, Map.of("model", TEXT, "material", TEXT, "color", Colour::of), fields -> {}),
            LIGHT, LIGHT_FIELDS,
            CAMERA,
                    Schema.typed(
                            CAMERA_DEFAULTS,
                            Map.of("fov", ANGLE, "near", POSITIVE, "far", POSITIVE, "enabled", FLAG),
                            Builtin::checkPlanes),
            SOURCE,
                    Schema.typed(
                            Table.of("enabled", true, "capLayers", false),
                            Map.of(
                                    "cellSize",
                                    POSITIVE,
                                    "budget",
                                    COUNT,
                                    "loadRadius",
                                    NOT_NEGATIVE,
                                    "unloadRadius",
                                    NOT_NEGATIVE,
                                    "enabled",
                                    FLAG,
                                    "capLayers",
                                    FLAG),
                            fields -> radii(fields).inOrder()));

    private Builtin() {}

    /** The radii that a {@code StreamingSource} names. */
    public static Radii radii(Table fields) {
        return new Radii((Double) fields.get("loadRadius"), (Double) fields.get("unloadRadius"));
    }

    /** Checks components that came from a file, as far as the runtime relies on them. Other types are left as they are. */
    public static void checkStored(Table components) {
        for (int i = 0; i < components.size(); i++) {
            if (!(components.keyAt(i) instanceof String type) || !(components.valueAt(i) instanceof Table fields)) {
                throw InputException.expected("a table of fields", components.valueAt(i))
                        .in(components.keyAt(i));
            }
            Schema schema = SCHEMAS.get(type);
            try {
                if (schema != null) {
                    schema.check(fields);
                }
            } catch (InputException e) {
                throw e.in(type);
            }
        }
    }

    private static void checkLightType(Object type) {
        if (!LIGHT_TYPES.contains((String) type)) {
            throw InputException.unknown("type of light", (String) type, LIGHT_TYPES);
        }
    }

    private static void checkPlanes(Table fields) {
        double near = plane(fields, "near");
        if (plane(fields, "far") <= near) {
            throw InputException.expected("more than the near plane of " + Values.describe(near), plane(fields, "far"))
                    .in("far");
        }
    }

    private static double plane(Table fields, String name) {
        return (Double) Objects.requireNonNullElse(fields.get(name), CAMERA_DEFAULTS.get(name));
    }

    private static Consumer<Object> number(String what, DoublePredicate test) {
        return expecting(what, value -> value instanceof Double number && test.test(number));
    }

    private static Consumer<Object> expecting(String what, Predicate<Object> test) {
        return value -> {
            if (!test.test(value)) {
                throw InputException.expected(what, value);
            }
        };
    }
}
