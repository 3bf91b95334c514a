package dev.vicinity.internal.component;

import static dev.vicinity.internal.component.Checks.COUNT;
import static dev.vicinity.internal.component.Checks.FLAG;
import static dev.vicinity.internal.component.Checks.NOT_NEGATIVE;
import static dev.vicinity.internal.component.Checks.POSITIVE;
import static dev.vicinity.internal.component.Checks.TEXT;

import dev.vicinity.internal.residency.Traits;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The built-in types of component. */
public final class Builtin {
    public static final String MODEL = "Model";
    public static final String LIGHT = "Light";
    public static final String CAMERA = "Camera";
    public static final String SOURCE = "StreamingSource";

    /** A game may define a type of its own in place of this one. */
    public static final String NEEDS = "Needs";

    /** Types with this prefix are the runtime's own notes on an entity. No game names or sees them. */
    public static final String HIDDEN = "@";

    /** A captured jME spatial, serialised in its field {@code data}. */
    public static final String SPATIAL = HIDDEN + "spatial";

    /** The node of an entity with no captured spatial, with what the game has added to it. It is stored as a {@link #SPATIAL} is. */
    public static final String ADDED = HIDDEN + "added";

    /** The far geometry of a merged proxy. */
    public static final String MERGED = HIDDEN + "merged";

    /** The layer that an imported node asks for, in its field {@code name}. */
    public static final String LAYER = HIDDEN + "layer";

    /** By type of component, the times by the world's clock at which an entity's timers are due. */
    public static final String TIMERS = HIDDEN + "timers";

    /** By type of component, the times at which an entity's were last stored while they ran. Only types that catch up have one. */
    public static final String AWAY = HIDDEN + "away";

    /** When a travelling root was at its stored place, and where the entity was that it is going to. */
    public static final String JOURNEY = HIDDEN + "journey";

    /** Marks an entity whose y is measured from the ground, until it has been put there. */
    public static final String ON_GROUND = HIDDEN + "onGround";

    /** An entity's lasting key, in its field {@code key}. */
    public static final String KEY = HIDDEN + "key";

    /** Marks the root of a copy of the prefab in its field {@code file}. A bake turns it into a note. */
    public static final String PREFAB = HIDDEN + "prefab";

    /** Marks a part of a prefab that another refers to, until the copy has ids. */
    public static final String TARGET = HIDDEN + "target";

    /** Marks a keyed root that the game has put under a parent. Its key still names it in the whole world. */
    public static final String CARRIED = HIDDEN + "carried";

    /** Marks a keyed child that the game has taken from its parent. Under a parent again, its key is a child's once more. */
    public static final String DETACHED = HIDDEN + "detached";

    /** Marks a tree that rides on a group because it has a source in another process. */
    public static final String RIDER = HIDDEN + "rider";

    private static final List<String> LIGHT_TYPES = List.of("point", "spot", "directional", "ambient");

    private static final Consumer<Object> ANGLE = Checks.number("degrees above 0 and under 180", n -> n > 0 && n < 180);
    private static final Table CAMERA_DEFAULTS = Table.of("fov", 60, "near", 0.5, "far", 10_000, "enabled", true);

    public static final Schema KEY_FIELDS = Schema.typed(Table.EMPTY, Map.of("key", TEXT), Builtin::checkKey);

    public static final Schema LIGHT_FIELDS = Schema.typed(
            Table.of("type", "point", "intensity", 1, "radius", 10, "angle", 60),
            Map.of(
                    "type",
                    Checks.oneOf("type of light", LIGHT_TYPES),
                    "color",
                    Colour::of,
                    "intensity",
                    NOT_NEGATIVE,
                    "radius",
                    POSITIVE,
                    "angle",
                    ANGLE),
            fields -> {});

    public static final Schema SOURCE_FIELDS = Schema.typed(
            Table.of("enabled", true, "capLayers", false),
            Map.ofEntries(
                    Map.entry("cellSize", POSITIVE),
                    Map.entry("budget", COUNT),
                    Map.entry("loadRadius", NOT_NEGATIVE),
                    Map.entry("unloadRadius", NOT_NEGATIVE),
                    Map.entry("enabled", FLAG),
                    Map.entry("capLayers", FLAG),
                    Map.entry("activateRadius", NOT_NEGATIVE),
                    Map.entry("deactivateRadius", NOT_NEGATIVE),
                    Map.entry("mode", Checks.oneOf("mode", List.of("include", "exclude"))),
                    Map.entry("layers", Checks.arrayOf("an array of layers' names", TEXT)),
                    Map.entry("priority", Checks.number("a number", n -> true)),
                    Map.entry("lookAhead", Checks.between(0, 600)),
                    Map.entry("shape", Checks.oneOf("shape", List.of("circle", "frustum"))),
                    Map.entry("nearRadius", NOT_NEGATIVE)),
            Builtin::checkSource);

    public static final Map<String, Schema> SCHEMAS = Map.of(
            MODEL,
            Schema.typed(Table.EMPTY, Map.of("model", TEXT, "material", TEXT, "color", Colour::of), fields -> {}),
            LIGHT,
            LIGHT_FIELDS,
            CAMERA,
            Schema.typed(
                    CAMERA_DEFAULTS,
                    Map.of("fov", ANGLE, "near", POSITIVE, "far", POSITIVE, "enabled", FLAG),
                    Builtin::checkPlanes),
            SOURCE,
            SOURCE_FIELDS);

    private Builtin() {}

    /** The key among an entity's components, or null. */
    public static @Nullable String keyIn(Table components) {
        return components.get(KEY) instanceof Table fields && fields.get("key") instanceof String key ? key : null;
    }

    /** The key that names an entity in the whole world, or null: that of a root, or of one that is carried. */
    public static @Nullable String worldKeyIn(Table components, boolean isRoot) {
        String key = keyIn(components);
        return key != null && (isRoot || components.get(CARRIED) != null) ? key : null;
    }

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
            Schema schema = type.equals(KEY) ? KEY_FIELDS : SCHEMAS.get(type);
            try {
                if (schema != null) {
                    schema.check(fields);
                }
            } catch (InputException e) {
                throw e.in(type);
            }
        }
    }

    /** A field's value, with bytes in place of the Latin-1 string that stands for them in files and exports before version 3. */
    public static Object withoutLatin1(Object type, Object field, Object value) {
        return value instanceof String text && field.equals("data") && (type.equals(SPATIAL) || type.equals(MERGED))
                ? new Blob(text.getBytes(StandardCharsets.ISO_8859_1))
                : value;
    }

    private static void checkKey(Table fields) {
        if (!(fields.get("key") instanceof String key) || key.isEmpty()) {
            throw InputException.expected("a string that is not empty", fields.get("key"))
                    .in("key");
        }
    }

    private static void checkSource(Table fields) {
        radii(fields).inOrder();
        Traits traits = Traits.of(fields);
        WorldRule.activationInOrder(traits.activation());
        if (traits.excludes() && (traits.frustum() || traits.lookAhead() > 0)) {
            throw new InputException("an excluding source keeps out a circle around itself, so it cannot "
                            + (traits.frustum() ? "be a frustum" : "look ahead"))
                    .in("mode");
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
}
