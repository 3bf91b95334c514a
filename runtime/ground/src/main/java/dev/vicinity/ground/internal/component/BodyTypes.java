package dev.vicinity.ground.internal.component;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads an entity's built-in {@code Collider}, {@code RigidBody} and {@code Character}, on any thread that owns it. */
public final class BodyTypes {
    private final Types types;
    private final Set<String> warned = new HashSet<>();

    public BodyTypes(Types types) {
        this.types = types;
    }

    public @Nullable Table collider(LiveEntity entity) {
        return fields(entity, BodyFields.COLLIDER);
    }

    /** Whether some fields are those of a built-in {@code Collider}. */
    public static boolean isCollider(Table fields) {
        return faultOf(BodyFields.COLLIDER, fields) == null;
    }

    public boolean walks(LiveEntity entity) {
        return fields(entity, BodyFields.CHARACTER) != null;
    }

    public double mass(LiveEntity entity) {
        Table fields = fields(entity, BodyFields.RIGID_BODY);
        return fields == null
                ? 0
                : (Double) requireNonNull(schema(BodyFields.RIGID_BODY).get(fields, "mass"));
    }

    public boolean moves(LiveEntity entity) {
        return walks(entity) || mass(entity) > 0;
    }

    /** The nearest of an entity and its ancestors that is a moving body. */
    public @Nullable LiveEntity carrierOf(LiveEntity entity) {
        LiveEntity carrier = entity;
        while (carrier != null && !moves(carrier)) {
            carrier = carrier.parent();
        }
        return carrier;
    }

    /** On the frame thread, and once for each type. */
    public void warnOfIgnored(LiveEntity entity) {
        for (String type : BodyFields.SCHEMAS.keySet()) {
            Table fields = entity.fields(type);
            String fault = fields == null || types.isTheGames(type) ? null : faultOf(type, fields);
            if (fault != null && warned.add(type)) {
                Log.warn("the " + type + " of " + Values.describe(entity.name()) + " is kept but ignored: " + fault);
            }
        }
    }

    /** Null unless it is of the built-in type. A file may hold a namesake of the game's own, which is yet to be defined. */
    private @Nullable Table fields(LiveEntity entity, String type) {
        Table fields = entity.isPlain() ? null : entity.fields(type);
        return fields == null || types.isTheGames(type) || faultOf(type, fields) != null ? null : fields;
    }

    private static @Nullable String faultOf(String type, Table fields) {
        try {
            schema(type).check(fields);
            return null;
        } catch (InputException e) {
            return e.getMessage();
        }
    }

    private static Schema schema(String type) {
        return requireNonNull(BodyFields.SCHEMAS.get(type));
    }
}
