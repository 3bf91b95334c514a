package dev.vicinity.navigation.internal.agent;

import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;

/** The fields of a {@code NavAgent}. */
public final class AgentFields {
    public static final String TYPE = "NavAgent";
    static final String TARGET = "target";
    static final String SPEED = "speed";
    static final String STATE = "state";

    static final String IDLE = "idle";
    static final String WALKING = "walking";
    static final String WAITING = "waiting";
    static final String BLOCKED = "blocked";

    static final double USUAL_SPEED = 3;
    private static final double FASTEST = 1000;

    public static final Schema SCHEMA = Schema.typed(
            Table.of(SPEED, USUAL_SPEED, STATE, IDLE),
            Map.of(
                    TARGET, AgentFields::checkTarget,
                    SPEED, Checks.between(0, FASTEST),
                    STATE, Checks.oneOf("state", List.of(IDLE, WALKING, WAITING, BLOCKED))),
            fields -> {});

    private AgentFields() {}

    /** Reads axes by name or in order. An x or a z that is left out is 0, and a y is not a number, which means on the ground. */
    static Vector3d place(Table target) {
        return BodyFields.read(
                target,
                new Vector3d(0, Double.NaN, 0),
                "a number between -1e10 and 1e10",
                number -> Math.abs(number) <= Limits.COORDINATE);
    }

    /** A target that is set while the agent is away sends it on, even if it was blocked. */
    static Table afterEdit(LiveEntity entity, Table before, Table after, Table given) {
        return given.get(TARGET) == null ? Table.EMPTY : Table.of(STATE, WALKING);
    }

    /** One that is away and has no target is idle. It may have been stopped anywhere, as one that arrives there. */
    static Table withoutStaleState(Table fields) {
        return fields.get(TARGET) == null && fields.get(STATE) != null ? fields.with(STATE, IDLE) : fields;
    }

    private static void checkTarget(Object target) {
        if (target instanceof Table table) {
            var unused = place(table);
        } else if (!(target instanceof EntityRef)) {
            throw InputException.expected("an entity, or a position such as { x = 1, z = 3 }", target);
        }
    }
}
